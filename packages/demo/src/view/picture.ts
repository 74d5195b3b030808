import type { Point } from '@bt-ecs/sim'
import { WebGLRenderer } from 'pixi.js'
import { type Frame, nearestTo, positionOf } from '../shared/frame.ts'
import type { Stage } from '../shared/stage.ts'
import { Camera } from './camera.ts'
import { Marks } from './marks/marks.ts'
import type { Pen } from './pen.ts'
import { People } from './people/people.ts'
import { TileLayer } from './tiles.ts'
import { cellPainter } from './town/paint-cells.ts'
import { townPainters } from './town/paint-town.ts'
import { TOWN } from './town/palette.ts'

/** Milliseconds of a frame that may go on painting tiles. */
const PAINT_BUDGET = 6
/** CSS pixels within which a click finds someone. */
const PICK_REACH = 32

/** The town and its people on screen. It holds no state of the crowd's beyond the latest frame. */
export class Picture {
  readonly camera: Camera
  /** An entity, or 0. */
  selected = 0
  /** Whether the latest frame has been drawn, with every tile sharp. */
  isComplete = false
  /** How far people are drawn from the latest frame's start to its end. */
  alpha = 1
  readonly #holder: HTMLElement
  readonly #renderer: WebGLRenderer
  readonly #pen = document.createElement('canvas').getContext('2d') as Pen
  readonly #people = new People()
  #layers: TileLayer[] = []
  #marks: Marks | undefined
  #frame: Frame | undefined
  #mapSize = { width: 1, height: 1 }
  /** What was last drawn, so that a still picture is not drawn again. */
  #drawn = ''

  static async create(holder: HTMLElement): Promise<Picture> {
    const renderer = new WebGLRenderer()
    // The accessibility system would put a hidden button of its own into the page's tab order.
    await renderer.init({ background: TOWN.meadow, accessibilityOptions: { activateOnTab: false } })
    if (renderer.context.webGLVersion < 2) throw new Error('This page needs WebGL 2.')
    return new Picture(holder, renderer)
  }

  private constructor(holder: HTMLElement, renderer: WebGLRenderer) {
    this.#holder = holder
    this.#renderer = renderer
    this.camera = new Camera(renderer.events)
    holder.append(renderer.canvas, this.#pen.canvas)
    renderer.events.cursorStyles.default = 'inherit'
    renderer.canvas.addEventListener('webglcontextrestored', () => this.#invalidate())
    new ResizeObserver(() => this.#resize()).observe(holder)
  }

  setStage(stage: Stage): void {
    const { grid, scenery } = stage
    this.#mapSize = { width: grid.width * grid.cellSize, height: grid.height * grid.cellSize }
    const side = Math.max(this.#mapSize.width, this.#mapSize.height)
    const painters = scenery.length ? Object.values(townPainters(scenery)) : [cellPainter(grid)]
    for (const layer of this.#layers) layer.destroy()
    this.#layers = painters.map((painter) => new TileLayer(painter, side))
    const [ground, ...overhead] = this.#layers
    for (const layer of overhead) layer.alpha = 0.88
    this.camera.viewport.addChild(ground, this.#people.mesh, ...overhead)
    this.#marks = new Marks(this.#pen, stage)
    this.#frame = undefined
    this.light(new Int32Array(0))
  }

  show(frame: Frame): void {
    this.#frame = frame
    this.#people.show(frame)
    this.#marks?.show(frame)
    this.#invalidate()
  }

  /** Lights these entities up, and dims the rest. */
  light(entities: Int32Array): void {
    this.#people.light(entities)
    this.#invalidate()
  }

  /** Leaves a margin for the tools, where there is room for one. */
  showAll(): void {
    const { width, height } = this.#mapSize
    const margin = this.#holder.clientWidth > 560 ? 0.09 : 0.01
    const [x, y] = [-margin * width, -margin * height]
    // The panels may have changed size since the observer last reported.
    this.#resize()
    this.camera.frame({ x, y, width: width - 2 * x, height: height - 2 * y })
  }

  /** The entity drawn at a point of the map, or 0. */
  pick(at: Point): number {
    return this.#frame
      ? nearestTo(this.#frame, this.alpha, at, Math.max(PICK_REACH / this.camera.zoom, 0.6))
      : 0
  }

  /** Where an entity is drawn. */
  locate(entity: number): Point | undefined {
    return this.#frame && entity ? positionOf(this.#frame, entity, this.alpha) : undefined
  }

  draw(alpha: number, elapsed: number): void {
    const { camera } = this
    this.alpha = alpha
    camera.update(elapsed)
    const { view, zoom } = camera
    const state = [alpha, view.x, view.y, zoom, this.selected].join()
    if (!this.#frame || (state === this.#drawn && this.isComplete) || this.#renderer.context.isLost) return
    this.#drawn = state
    const { resolution } = this.#renderer
    const deadline = performance.now() + PAINT_BUDGET
    this.isComplete = !this.#layers
      .map((layer) => layer.cover(view, zoom * resolution, deadline))
      .includes(false)
    this.#people.prepare(alpha, zoom, resolution)
    this.#renderer.render(camera.viewport)
    this.#marks?.draw(this.#frame, alpha, view, zoom, this.selected)
  }

  #invalidate(): void {
    this.isComplete = false
  }

  #resize(): void {
    const [width, height] = [this.#holder.clientWidth || 1, this.#holder.clientHeight || 1]
    this.#renderer.resize(width, height, Math.min(devicePixelRatio, 2))
    this.#pen.canvas.width = this.#renderer.canvas.width
    this.#pen.canvas.height = this.#renderer.canvas.height
    this.camera.resize(width, height, this.#mapSize)
    this.#invalidate()
    // Resizing clears a canvas, and the next animation frame would come a blink too late.
    this.draw(this.alpha, 0)
  }
}
