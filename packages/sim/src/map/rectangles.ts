import { type CellBox, forEachCell, type Layers, type MapSize } from './cells.ts'
import { Ground, isAgainst } from './ground.ts'

/** Cells along a block's side. An edit redoes only the blocks that it touches. */
const BLOCK = 64
export const LONGEST_SIDE = 32
/** Large rectangles are placed first, so that a ragged wall leaves crumbs beside it, not long slivers. */
const LEAST_SIDES = [16, 8, 4, 2, 1]
const TAKEN = 0
/** A spare column and row, always taken, stop every scan at the block's edge. */
const STRIDE = BLOCK + 1

/** Cost, direction and panic-only ground in one number, never 0. Plain ground is 1. */
export const terrainOf = (map: Layers, cell: number) =>
  map.cost[cell] | (map.direction[cell] << 8) | (map.ground[cell] === Ground.PanicOnly ? PANIC_TERRAIN : 0)
export const PANIC_TERRAIN = 1 << 13

const blocksAcross = ({ width }: MapSize) => Math.ceil(width / BLOCK)
export const blockCountOf = (map: MapSize) => blocksAcross(map) * Math.ceil(map.height / BLOCK)
export const blockAt = (map: MapSize, column: number, row: number) =>
  Math.floor(row / BLOCK) * blocksAcross(map) + Math.floor(column / BLOCK)

export function boxOfBlock(map: MapSize, block: number): CellBox {
  const [left, top] = [(block % blocksAcross(map)) * BLOCK, Math.floor(block / blocksAcross(map)) * BLOCK]
  return { left, top, right: left + BLOCK, bottom: top + BLOCK }
}

/** The blocks in which a map has changed after a revision. */
export function blocksChanged(
  map: MapSize & { changesSince(revision: number): CellBox[] },
  revision: number,
): number[] {
  const blocks = new Set<number>()
  for (const { left, top, right } of map.changesSince(revision))
    for (let block = blockAt(map, left, top); block <= blockAt(map, right - 1, top); block++)
      blocks.add(block)
  return [...blocks]
}

/** Covers the walkable cells of a block with rectangles of one terrain each. */
export class Rectangles {
  readonly #map: Layers
  readonly #doorCells = new Map<number, number[]>()
  readonly #terrain = new Uint16Array(STRIDE * STRIDE)
  readonly #square = new Uint8Array(STRIDE * STRIDE)

  constructor(map: Layers, doors: readonly CellBox[]) {
    this.#map = map
    for (const door of doors) {
      forEachCell(door, map.width, (cell) => {
        const [column, row] = [cell % map.width, Math.floor(cell / map.width)]
        const cells = this.#doorCells.get(blockAt(map, column, row)) ?? []
        cells.push((row % BLOCK) * STRIDE + (column % BLOCK))
        this.#doorCells.set(blockAt(map, column, row), cells)
      })
    }
  }

  /** The same cells always give the same list. The doors are not in it. */
  cover(block: number): CellBox[] {
    const terrain = this.#terrain
    const square = this.#square
    const { left, top } = boxOfBlock(this.#map, block)
    this.#readTerrain(left, top)
    for (const at of this.#doorCells.get(block) ?? []) terrain[at] = TAKEN
    const boxes: CellBox[] = []
    for (const least of LEAST_SIDES) {
      this.#measureSquares()
      for (let at = 0; at < BLOCK * STRIDE; at++) {
        if (square[at] < least || terrain[at] === TAKEN || terrain[at + least - 1] === TAKEN) continue
        const x = left + (at % STRIDE)
        const y = top + Math.floor(at / STRIDE)
        const { width, height } = this.#take(at)
        boxes.push({ left: x, top: y, right: x + width, bottom: y + height })
      }
    }
    return boxes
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
