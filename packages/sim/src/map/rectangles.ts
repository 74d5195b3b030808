import { type CellMap, Ground, isAgainst } from './cell-map.ts'
import { type CellBox, forEachCell } from './cells.ts'

/** Cells along a block's side. An edit redoes only the blocks that it touches. */
const BLOCK = 64
const LONGEST_SIDE = 32
/** Large rectangles are placed first, so that a ragged wall leaves crumbs beside it, not long slivers. */
const LEAST_SIDES = [16, 8, 4, 2, 1]
const TAKEN = 0
/** A spare column and row, always taken, stop every scan at the block's edge. */
const STRIDE = BLOCK + 1

type Cells = Pick<CellMap, 'width' | 'height' | 'ground' | 'cost' | 'direction'>

/** Cost, direction and panic-only ground in one number, never 0. Plain ground is 1. */
export const terrainOf = (map: Cells, cell: number) =>
  map.cost[cell] | (map.direction[cell] << 8) | (map.ground[cell] === Ground.PanicOnly ? PANIC_TERRAIN : 0)
export const PANIC_TERRAIN = 1 << 13

/** Covers the walkable cells with rectangles of one terrain each. A door is a rectangle, open or not. */
export class Rectangles {
  readonly #map: Cells
  readonly #doors: readonly CellBox[]
  readonly #doorCells = new Map<number, number[]>()
  readonly #across: number
  readonly #blocks: (Uint16Array | undefined)[]
  readonly #terrain = new Uint16Array(STRIDE * STRIDE)
  readonly #square = new Uint8Array(STRIDE * STRIDE)

  constructor(map: Cells, doors: readonly CellBox[]) {
    this.#map = map
    this.#doors = doors
    this.#across = Math.ceil(map.width / BLOCK)
    this.#blocks = Array.from({ length: this.#across * Math.ceil(map.height / BLOCK) })
    for (const door of doors) {
      forEachCell(door, map.width, (cell) => {
        const cells = this.#doorCells.get(this.#blockOf(cell)) ?? []
        cells.push((Math.floor(cell / map.width) % BLOCK) * STRIDE + ((cell % map.width) % BLOCK))
        this.#doorCells.set(this.#blockOf(cell), cells)
      })
    }
  }

  markChanged(cell: number): void {
    this.#blocks[this.#blockOf(cell)] = undefined
  }

  /** Left, top, right and bottom of each rectangle. The same cells always give the same list. */
  all(): Uint16Array {
    const parts = this.#blocks.map((block, index) => (this.#blocks[index] = block ?? this.#cover(index)))
    parts.push(
      Uint16Array.from(this.#doors.flatMap((door) => [door.left, door.top, door.right, door.bottom])),
    )
    const bounds = new Uint16Array(parts.reduce((sum, part) => sum + part.length, 0))
    let end = 0
    for (const part of parts) {
      bounds.set(part, end)
      end += part.length
    }
    return bounds
  }

  #blockOf(cell: number): number {
    const { width } = this.#map
    return Math.floor(cell / width / BLOCK) * this.#across + Math.floor((cell % width) / BLOCK)
  }

  #cover(block: number): Uint16Array {
    const terrain = this.#terrain
    const square = this.#square
    const left = (block % this.#across) * BLOCK
    const top = Math.floor(block / this.#across) * BLOCK
    this.#readTerrain(left, top)
    for (const at of this.#doorCells.get(block) ?? []) terrain[at] = TAKEN
    const bounds: number[] = []
    for (const least of LEAST_SIDES) {
      this.#measureSquares()
      for (let at = 0; at < BLOCK * STRIDE; at++) {
        if (square[at] < least || terrain[at] === TAKEN || terrain[at + least - 1] === TAKEN) continue
        const x = left + (at % STRIDE)
        const y = top + Math.floor(at / STRIDE)
        const { width, height } = this.#take(at)
        bounds.push(x, y, x + width, y + height)
      }
    }
    return Uint16Array.from(bounds)
  }

  #readTerrain(left: number, top: number): void {
    const map = this.#map
    const terrain = this.#terrain
    terrain.fill(TAKEN)
    for (let y = 0; y < Math.min(BLOCK, map.height - top); y++) {
      for (let x = 0; x < Math.min(BLOCK, map.width - left); x++) {
        const cell = (top + y) * map.width + left + x
        if (map.ground[cell] < Ground.Wall) terrain[y * STRIDE + x] = terrainOf(map, cell)
      }
    }
  }

  /** For each cell, the side of the largest free square of one terrain that has it at the top left. */
  #measureSquares(): void {
    const terrain = this.#terrain
    const square = this.#square
    for (let at = BLOCK * STRIDE - 2; at >= 0; at--) {
      const own = terrain[at]
      const below = at + STRIDE
      if (own === TAKEN) square[at] = 0
      else if (terrain[at + 1] !== own || terrain[below] !== own || terrain[below + 1] !== own) square[at] = 1
      else square[at] = 1 + Math.min(square[at + 1], square[below], square[below + 1])
    }
  }

  /** Grows a rectangle right and down from a cell as far as it will go, and marks it taken. */
  #take(at: number): { width: number; height: number } {
    const own = this.#terrain[at]
    let width = 1
    let height = 1
    // One-way ground is cut into slices, so that every step against it crosses a portal.
    let wider = !isAgainst(own >> 8, 1, 0) && !isAgainst(own >> 8, -1, 0)
    let taller = !isAgainst(own >> 8, 0, 1) && !isAgainst(own >> 8, 0, -1)
    while (wider || taller) {
      wider &&= width < LONGEST_SIDE && this.#isRun(at + width, STRIDE, height, own)
      if (wider) width++
      taller &&= height < LONGEST_SIDE && this.#isRun(at + height * STRIDE, 1, width, own)
      if (taller) height++
    }
    for (let y = 0; y < height; y++) this.#terrain.fill(TAKEN, at + y * STRIDE, at + y * STRIDE + width)
    return { width, height }
  }

  #isRun(start: number, step: number, length: number, terrain: number): boolean {
    for (let i = 0; i < length; i++) if (this.#terrain[start + i * step] !== terrain) return false
    return true
  }
}
