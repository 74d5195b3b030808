import type { CellMap } from '../../map/cell-map.ts'
import { type CellBox, forEachCell, widen } from '../../map/cells.ts'
import { Ground } from '../../map/ground.ts'

/** For each blocked cell that may be crossed, the open cell that the fewest steps over such cells lead to. */
export class WaysOut {
  /** By cell: 1 more than that open cell, or 0. */
  readonly #exits: Int32Array

  constructor(map: CellMap, canCross: (x: number, y: number) => boolean, changes: readonly CellBox[]) {
    const { width, ground, cellSize } = map
    const exits = new Int32Array(ground.length)
    const flood: number[] = []
    const spread = (from: number, exit: number) => {
      const column = from % width
      const row = (from - column) / width
      for (const [dx, dy] of SIDES) {
        const cell = from + dx + dy * width
        const isCrossed = canCross((column + dx + 0.5) * cellSize, (row + dy + 0.5) * cellSize)
        if (!isCrossed || ground[cell] < Ground.Wall || exits[cell] !== 0) continue
        exits[cell] = exit
        flood.push(cell)
      }
    }
    for (const box of changes)
      forEachCell(widen(box, 1, map), width, (cell) => ground[cell] < Ground.Wall && spread(cell, cell + 1))
    for (const cell of flood) spread(cell, exits[cell])
    this.#exits = exits
  }

  /** The open cell, or -1 if there is none. */
  from(cell: number): number {
    return this.#exits[cell] - 1
  }
}

const SIDES = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
] as const
