import type { CellMap } from '../../map/cell-map.ts'
import { type CellBox, widen } from '../../map/cells.ts'
import { Ground } from '../../map/ground.ts'
import { SQUARE } from '../measures.ts'
import type { Squares } from './squares.ts'

/** A gap between walls of at most this many metres is a bottleneck. */
const WIDEST_GAP = 4
/** Metres before and behind a gap that belong to it. */
const APPROACH = 2

/** Marks the squares of the grid that are in or near a narrow gap, redoing those that a changed box affects. */
export function markBottlenecks(squares: Squares, map: CellMap, changed: CellBox): void {
  const { width, height, cellSize, ground } = map
  const paint = (box: CellBox, isBottleneck: boolean) => {
    const first = squares.squareAt(box.left * cellSize, box.top * cellSize)
    const across = squares.squareAt((box.right - 0.5) * cellSize, box.top * cellSize) - first
    const last = squares.squareAt(box.left * cellSize, (box.bottom - 0.5) * cellSize)
    for (let start = first; start <= last; start += squares.columns)
      for (let square = start; square <= start + across; square++) squares.setBottleneck(square, isBottleneck)
  }
  const widest = Math.floor(WIDEST_GAP / cellSize)
  const approach = Math.ceil(APPROACH / cellSize)
  const influence = widest + approach + Math.ceil(SQUARE / cellSize) + 1
  paint(widen(changed, influence, map), false)

  // Every gap that could have marked a cleared square lies wholly inside this box.
  const { left, top, right, bottom } = widen(changed, 2 * influence, map)
  const blocked = (x: number, y: number) =>
    x === width || y === height || ground[y * width + x] >= Ground.Wall
  const unknown = -widest - 1
  const openSinceRow = new Int32Array(right - left + 1).fill(top === 0 ? 0 : unknown)
  for (let y = top; y <= bottom; y++) {
    let openSince = left === 0 ? 0 : unknown
    for (let x = left; x <= right; x++) {
      if (!blocked(x, y)) continue
      const since = openSinceRow[x - left]
      if (x > openSince && x - openSince <= widest) {
        paint(widen({ left: openSince, top: y, right: x, bottom: y + 1 }, approach, map), true)
      }
      if (y > since && y - since <= widest) {
        paint(widen({ left: x, top: since, right: x + 1, bottom: y }, approach, map), true)
      }
      openSince = x + 1
      openSinceRow[x - left] = y + 1
    }
  }
}
