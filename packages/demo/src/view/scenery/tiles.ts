import type { Area } from '@bt-ecs/sim'
import { CanvasSource, Container, Rectangle, Sprite, Texture } from 'pixi.js'
import { createPen, type Pen } from '../pen.ts'

/** Gives the way to paint an area at some pixels to a metre, or nothing if the area is empty. */
export type Painter = (area: Area) => ((pen: Pen, scale: number) => void) | undefined

const PIXELS = 512
/** Tiles that are kept beyond those in sight. */
const SPARE = 24
/** The most that a tile is stretched before the next level takes over. */
const MOST_STRETCH = 1.2

const idOf = (level: number, column: number, row: number) => `${level} ${column} ${row}`

/**
 * Scenery as a pyramid of tiles, painted as they come into sight, so that it is sharp at any zoom and costs a
 * frame only a few sprites. Until a tile is painted, a part of a coarser one stands in.
 */
export class TileLayer extends Container {
  /** Null for an empty tile. The least recently shown come first. */
  readonly #tiles = new Map<string, CanvasSource | null>()
  readonly #painter: Painter
  readonly #metres: number
  #shown = ''

  /** `metres` is the side of a square that holds the whole map. */
  constructor(painter: Painter, metres: number) {
    super()
    this.#painter = painter
    this.#metres = metres
    this.#paint(0, 0, 0)
  }

  /** Covers the view, painting tiles until `deadline` and at least one. Returns true once none is missing. */
  cover(view: Area, pixelsPerMetre: number, deadline: number): boolean {
    const level = Math.max(Math.ceil(Math.log2((this.#metres * pixelsPerMetre) / (PIXELS * MOST_STRETCH))), 0)
    const side = this.#metres / 2 ** level
    const [left, right, top, bottom] = [view.x, view.x + view.width, view.y, view.y + view.height].map(
      (metres) => Math.min(Math.max(Math.floor(metres / side), 0), 2 ** level - 1),
    )
    const wanted = [level, left, right, top, bottom].join()
    if (wanted === this.#shown) return true

    this.#clear()
    let [painted, missing] = [0, 0]
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (!this.#tiles.has(idOf(level, column, row))) {
          if (painted++ === 0 || performance.now() < deadline) this.#paint(level, column, row)
          else missing++
        }
        this.#show(level, column, row, side)
      }
    }
    this.#evict((right - left + 1) * (bottom - top + 1) + SPARE)
    this.#shown = missing ? '' : wanted
    return !missing
  }

  override destroy(): void {
    this.#clear()
    for (const source of this.#tiles.values()) source?.destroy()
    super.destroy()
  }

  #clear(): void {
    for (const sprite of this.removeChildren()) sprite.destroy({ texture: true })
  }

  #paint(level: number, column: number, row: number): void {
    const side = this.#metres / 2 ** level
    const paint = this.#painter({ x: column * side, y: row * side, width: side, height: side })
    this.#tiles.set(idOf(level, column, row), null)
    if (!paint) return
    const pen = createPen(PIXELS, PIXELS)
    const scale = PIXELS / side
    pen.setTransform(scale, 0, 0, scale, -column * PIXELS, -row * PIXELS)
    pen.lineJoin = 'round'
    paint(pen, scale)
    this.#tiles.set(idOf(level, column, row), new CanvasSource({ resource: pen.canvas }))
  }

  #show(level: number, column: number, row: number, side: number): void {
    let up = 0
    while (!this.#tiles.has(idOf(level - up, column >> up, row >> up))) up++
    const id = idOf(level - up, column >> up, row >> up)
    const source = this.#tiles.get(id) ?? null
    this.#tiles.delete(id)
    this.#tiles.set(id, source)
    if (!source) return
    const part = PIXELS / 2 ** up
    const frame = new Rectangle((column * part) % PIXELS, (row * part) % PIXELS, part, part)
    const texture = new Texture({ source, frame })
    this.addChild(new Sprite({ texture, x: column * side, y: row * side, width: side, height: side }))
  }

  #evict(limit: number): void {
    for (const [id, source] of this.#tiles) {
      if (this.#tiles.size <= limit) return
      if (id === idOf(0, 0, 0)) continue
      source?.destroy()
      this.#tiles.delete(id)
    }
  }
}
