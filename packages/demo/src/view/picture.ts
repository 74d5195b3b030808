import type { Area, Point } from '@bt-ecs/sim'
import { WebGLRenderer } from 'pixi.js'
import 'pixi.js/events'
import { type Frame, nearestTo, positionOf } from '../protocol/frame.ts'
import { floorAt, type StageInfo } from '../protocol/stage.ts'
import { Camera } from './camera.ts'
import { Marks } from './marks/marks.ts'
import type { Notes } from './marks/moment.ts'
import { People } from './people/people.ts'
import { cellPainter } from './scenery/paint-cells.ts'
import { townPainters } from './scenery/paint-town.ts'
import { TOWN } from './scenery/palette.ts'
import { TileLayer } from './scenery/tiles.ts'

/** Milliseconds of a frame that may go on painting tiles. */
const PAINT_BUDGET = 6
/** CSS pixels within which a click finds someone. */
const PICK_REACH = 32

/** Device pixels to a CSS pixel. More than two would cost more than they show. */
const screenResolution = () => Math.min(devicePixelRatio, 2)

/** The town and its people on screen. It holds no state of the crowd's beyond the latest frame. */
export class Picture {
  readonly camera: Camera
  /** The lower of the two canvases, which takes the pointer. */
  readonly canvas: HTMLCanvasElement
  /** An entity, or 0. */
  selected = 0
  /** Whether the latest frame has been drawn, with every tile sharp. */
  isComplete = false
  /** How far people are drawn from the latest frame's start to its end. */
  alpha = 1
  readonly #holder: HTMLElement
  readonly #renderer: WebGLRenderer
  readonly #pen = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D
  readonly #people: People
  #layers: TileLayer[] = []
  #marks: Marks | undefined
  #frame: Frame | undefined
  #notes: Notes = {}
  #floors: readonly Area[] = [{ x: 0, y: 0, width: 1, height: 1 }]
  #floor = 0
  /** What was last drawn, so that a still picture is not drawn again. */
  #drawn = ''
  /** The view that showed the whole map. For as long as the camera stays there, it is fitted to a new size. */
  #wholeView = ''

  static async create(holder: HTMLElement): Promise<Picture> {
    const canvas = document.createElement('canvas')
    const context = canvas.getContext('webgl2', { alpha: false, antialias: false, stencil: true })
    if (!context) throw new Error('It needs WebGL 2, which this browser lacks or has turned off.')
    const renderer = new WebGLRenderer()
    // Of Pixi's extensions only events are wanted. Accessibility would add a hidden button to the page.
    await renderer.init({ canvas, context, background: TOWN.meadow, skipExtensionImports: true })
    return new Picture(holder, renderer)
  }

  private constructor(holder: HTMLElement, renderer: WebGLRenderer) {
    this.#holder = holder
    this.#renderer = renderer
    const { gl } = renderer
    this.#people = new People(gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE)[1])
    this.canvas = renderer.canvas
    this.camera = new Camera(renderer.events)
    holder.append(renderer.canvas, this.#pen.canvas)
    renderer.events.cursorStyles.default = 'inherit'
    renderer.canvas.addEventListener('webglcontextrestored', () => this.#invalidate())
    new ResizeObserver(() => this.#refit()).observe(holder)
  }

  setStage(stage: StageInfo): void {
    const { grid, scenery } = stage
    const side = Math.max(grid.width, grid.height) * grid.cellSize
    this.#floors = stage.floors
    this.#floor = floorAt(stage.floors, stage.centre)
    const painters = scenery.length ? Object.values(townPainters(scenery)) : [cellPainter(stage)]
    for (const layer of this.#layers) layer.destroy()
    this.#layers = painters.map((painter) => new TileLayer(painter, side))
    const [ground, ...overhead] = this.#layers
    for (const layer of overhead) layer.alpha = 0.88
    this.camera.viewport.addChild(ground, this.#people.mesh, ...overhead)
    this.#marks = new Marks(this.#pen, stage)
    this.#frame = undefined
    this.#notes = {}
    this.light(new Int32Array(0))
  }

  show(frame: Frame): void {
    this.#frame = frame
    this.#people.show(frame)
    this.#marks?.show(frame)
    this.#invalidate()
  }

  /** The one floor that is shown. The others lie above and below it in the map, and are covered. */
  get floor(): number {
    return this.#floor
  }

  set floor(floor: number) {
    const wasWhole = this.#isWhole
    this.#floor = floor
    this.camera.moveInto(this.#floors[floor])
    if (wasWhole) this.#wholeView = JSON.stringify(this.camera.view)
    this.#invalidate()
  }

  /** Whether a point of the map is on the floor that is shown. Beside a flat map, any point is. */
  shows({ y }: Point): boolean {
    const floor = this.#floors[this.#floor]
    return this.#floors.length === 1 || (y >= floor.y && y < floor.y + floor.height)
  }

  get #isWhole(): boolean {
    return JSON.stringify(this.camera.view) === this.#wholeView
  }

  get notes(): Notes {
    return this.#notes
  }

  note(notes: Notes): void {
    this.#notes = { ...this.#notes, ...notes }
    this.#invalidate()
  }

  /** Lights these entities up, and dims the rest. */
  light(entities: Int32Array): void {
    this.#people.light(entities)
    this.#invalidate()
  }

  /** Fits the map into the part of the picture that no control covers, which the styles give as scroll padding. */
  showAll(): void {
    // The panels may have changed size since the observer last reported.
    this.#resize()
    const { y, width, height } = this.#floors[this.#floor]
    const { clientWidth, clientHeight } = this.#holder
    const style = getComputedStyle(this.#holder)
    const [top, right, bottom, left] = ['top', 'right', 'bottom', 'left'].map((side) =>
      Number.parseFloat(style.getPropertyValue(`scroll-padding-${side}`)),
    )
    const fit = Math.min((clientWidth - left - right) / width, (clientHeight - top - bottom) / height)
    const zoom = Math.max(fit, 0.01)
    const centre = { x: (width + (right - left) / zoom) / 2, y: y + (height + (bottom - top) / zoom) / 2 }
    this.camera.jumpTo(centre, zoom)
    this.#wholeView = JSON.stringify(this.camera.view)
  }

  /** The entity drawn at a point of the map, or 0. */
  pick(at: Point): number {
    return this.#frame
      ? nearestTo(
          this.#frame,
          this.alpha,
          at,
          Math.max(PICK_REACH / this.camera.zoom, 0.6),
          this.#floors[this.#floor],
        )
      : 0
  }

  /** Where an entity is drawn. */
  locate(entity: number): Point | undefined {
    return this.#frame && entity ? positionOf(this.#frame, entity, this.alpha) : undefined
  }

  draw(alpha: number, elapsed: number): void {
    const { camera } = this
    this.alpha = alpha
    // A window that is moved to another screen changes its resolution, and no element its size.
    if (this.#renderer.resolution !== screenResolution()) this.#resize()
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
    this.#marks?.draw({
      frame: this.#frame,
      alpha,
      view,
      zoom,
      selected: this.selected,
      notes: this.#notes,
      floor: this.#floor,
    })
  }

  #invalidate(): void {
    this.isComplete = false
  }

  #refit(): void {
    if (this.#isWhole) this.showAll()
    else this.#resize()
    // Resizing clears a canvas, and the next animation frame would come a blink too late.
    this.draw(this.alpha, 0)
  }

  #resize(): void {
    const [width, height] = [this.#holder.clientWidth || 1, this.#holder.clientHeight || 1]
    this.#renderer.resize(width, height, screenResolution())
    this.#pen.canvas.width = this.#renderer.canvas.width
    this.#pen.canvas.height = this.#renderer.canvas.height
    this.camera.resize(width, height, this.#floors[this.#floor])
    this.#invalidate()
  }
}
