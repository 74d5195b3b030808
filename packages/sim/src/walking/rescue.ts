import type { CellMap } from '../map/cell-map.ts'
import { type CellBox, forEachCell, widen } from '../map/cells.ts'
import { Ground } from '../map/ground.ts'
import type { Point } from '../map/index.ts'
import { BODY_RADIUS, SQUARE } from './measures.ts'
import type { State } from './state.ts'

/** The most cells searched for one person's way out. Those who are buried deeper share one flood. */
const MOST_CELLS = 1024

/** Moves everyone under a new wall or a closed door to the nearest open ground. Call it before `clearanceUpdater.update`. */
export function rescueFromChanges(state: State, changes: readonly CellBox[]): void {
  const { map, walkers, walls } = state
  let waysOut: WaysOut | undefined
  let lastResort: WaysOut | undefined
  // The way out leads over ground that was open until now, so not through a wall that stood before.
  const wasOpen = (x: number, y: number) => walls.isOpen(x, y)
  for (const box of changes) {
    for (const id of listAround(state, box)) {
      const cell = map.cellAt(walkers.x[id], walkers.y[id])
      const isBuried = map.ground[cell] >= Ground.Wall && wasOpen(walkers.x[id], walkers.y[id])
      if (!isBuried || moveToOpenGround(state, id, wasOpen)) continue
      waysOut ??= new WaysOut(map, wasOpen, changes)
      // Only if their whole room has been filled in.
      if (waysOut.from(cell) < 0)
        lastResort ??= new WaysOut(map, (x, y) => walls.isOnMap(x, y), [
          { left: 0, top: 0, right: map.width, bottom: map.height },
        ])
      const exit = waysOut.from(cell) < 0 ? (lastResort as WaysOut).from(cell) : waysOut.from(cell)
      if (exit < 0) continue
      const { x, y } = nearestIn(state, exit, walkers.x[id], walkers.y[id])
      put(state, id, x, y)
    }
  }
}

function listAround({ map: { cellSize }, walkers, grid, found }: State, box: CellBox): Int32Array {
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
  return found.subarray(0, count).sort()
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

/** Returns whether there was open ground within reach. */
function moveToOpenGround(state: State, id: number, canCross: (x: number, y: number) => boolean): boolean {
  const { width, height, cellSize, ground } = state.map
  const from = { x: state.walkers.x[id], y: state.walkers.y[id] }
  const reached = new Set([state.map.cellAt(from.x, from.y)])
  let best = from
  let closest = Infinity
  for (const cell of reached) {
    const column = cell % width
    const row = (cell - column) / width
    const { x, y } = nearestIn(state, cell, from.x, from.y)
    const squared = (x - from.x) * (x - from.x) + (y - from.y) * (y - from.y)
    if (squared >= closest) continue
    if (ground[cell] < Ground.Wall) {
      if (!state.allowsPush(id, { x, y })) continue
      closest = squared
      best = { x, y }
    } else if (reached.size < MOST_CELLS && canCross((column + 0.5) * cellSize, (row + 0.5) * cellSize)) {
      if (column > 0) reached.add(cell - 1)
      if (column < width - 1) reached.add(cell + 1)
      if (row > 0) reached.add(cell - width)
      if (row < height - 1) reached.add(cell + width)
    }
  }
  put(state, id, best.x, best.y)
  return closest < Infinity
}

/** The point of a cell that is nearest to a position, and a shoulder's width inside it. */
function nearestIn({ map: { width, cellSize } }: State, cell: number, x: number, y: number): Point {
  const margin = Math.min(BODY_RADIUS, cellSize / 2)
  const within = (value: number, line: number) =>
    Math.max(line * cellSize + margin, Math.min((line + 1) * cellSize - margin, value))
  return { x: within(x, cell % width), y: within(y, Math.floor(cell / width)) }
}

function put(state: State, id: number, x: number, y: number): void {
  state.put(id, x, y)
  state.walkers.vx[id] = state.walkers.vy[id] = 0
}

/** For each blocked cell that may be crossed, the open cell that the fewest steps over such cells lead to. */
class WaysOut {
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
