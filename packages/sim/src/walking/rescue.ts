import { Ground } from '../map/cell-map.ts'
import type { CellBox } from '../map/cells.ts'
import { BODY_RADIUS, SQUARE } from './measures.ts'
import type { State } from './state.ts'

/** The most cells searched for a way out. Someone buried deeper stays put until the ground opens again. */
const MOST_CELLS = 4096

/** Moves everyone on whom a door has closed to the nearest open ground. Call it before `survey.update`. */
export function rescueFromBox(state: State, box: CellBox): void {
  const { map, walkers, grid, walls, found } = state
  const { cellSize, ground } = map
  const across = (box.right - box.left) * cellSize
  const down = (box.bottom - box.top) * cellSize
  const radius = Math.sqrt(across * across + down * down) / 2 + cellSize
  const count = grid.near(
    walkers,
    box.left * cellSize + across / 2,
    box.top * cellSize + down / 2,
    radius,
    found,
  )
  for (const id of found.subarray(0, count).sort()) {
    const cell = map.cellAt(walkers.x[id], walkers.y[id])
    // The way out leads over ground that was open until now, so never through a wall that stood before.
    if (ground[cell] >= Ground.Wall) moveToOpenGround(state, id, (x, y) => walls.isOpen(x, y))
  }
}

/** Mends a position that is off open ground. The buried stay where they are. */
export function rescue(state: State, id: number): void {
  const { walkers, grid, walls } = state
  const { width, height, cellSize } = state.map
  const square = grid.squareOf[id]
  const x = walkers.x[id]
  const y = walkers.y[id]
  if (walls.isOnMap(x, y) && state.squares.squareAt(x, y) === square) return
  // The position was overwritten, and all that is left of the true one is its square.
  walkers.x[id] = Math.min(((square % state.squares.columns) - 0.5) * SQUARE, (width - 0.5) * cellSize)
  walkers.y[id] = Math.min(
    (Math.floor(square / state.squares.columns) - 0.5) * SQUARE,
    (height - 0.5) * cellSize,
  )
  moveToOpenGround(state, id, () => true)
}

function moveToOpenGround(state: State, id: number, canCross: (x: number, y: number) => boolean): void {
  const { walkers, grid } = state
  const { width, height, cellSize, ground } = state.map
  const x = walkers.x[id]
  const y = walkers.y[id]
  const margin = Math.min(BODY_RADIUS, cellSize / 2)
  const within = (value: number, line: number) =>
    Math.max(line * cellSize + margin, Math.min((line + 1) * cellSize - margin, value))
  const reached = new Set([state.map.cellAt(x, y)])
  let closest = Infinity
  for (const cell of reached) {
    const column = cell % width
    const row = (cell - column) / width
    const dx = within(x, column) - x
    const dy = within(y, row) - y
    if (dx * dx + dy * dy >= closest) continue
    if (ground[cell] < Ground.Wall) {
      closest = dx * dx + dy * dy
      walkers.x[id] = x + dx
      walkers.y[id] = y + dy
    } else if (reached.size < MOST_CELLS && canCross((column + 0.5) * cellSize, (row + 0.5) * cellSize)) {
      if (column > 0) reached.add(cell - 1)
      if (column < width - 1) reached.add(cell + 1)
      if (row > 0) reached.add(cell - width)
      if (row < height - 1) reached.add(cell + width)
    }
  }
  walkers.vx[id] = walkers.vy[id] = 0
  grid.move(id, state.squares.squareAt(walkers.x[id], walkers.y[id]))
}
