import { markBottlenecks } from './bottlenecks.ts'
import type { CheapModel } from './cheap-model.ts'
import type { FullModel } from './full-model.ts'
import { rescue, rescueFromBox } from './rescue.ts'
import { MAX_PERIOD } from './schedule.ts'
import type { State } from './state.ts'
import { Stance } from './walkers.ts'

/** With this many people in the 6 by 6 m around them, someone at a bottleneck is in a queue. */
const QUEUE = 12

/** One step. The phases that take a range read old state and write only their own people's new state. */
export function step(state: State, full: FullModel, cheap: CheapModel): void {
  followMap(state)
  listDue(state)
  chooseModels(state)
  state.lineup.sort(state.walkers)
  state.lineup.gather(state.walkers, 0, state.lineup.count)
  state.bands.fill(state.lineup)
  full.moveRange(0, state.lineup.count)
  cheap.moveRange(0, state.striderCount)
  fileMoves(state)
}

/** Catches up with doors that have opened or closed. */
export function followMap(state: State): void {
  if (state.walls.isStale) redoWalls(state)
}

export function redoWalls(state: State): void {
  const changes = state.walls.findChanges()
  for (const box of changes) rescueFromBox(state, box)
  state.walls.update(changes)
  for (const box of changes) markBottlenecks(state.bottlenecks, state.grid, state.walls.map, box)
}

export function listDue(state: State): number {
  if (state.dueCount < 0) state.dueCount = state.schedule.list(state.slot, state.due)
  return state.dueCount
}

/**
 * Splits the people who are due between the two models. What a door lets through is decided by the few
 * people at the head of its queue, so those move in full however distant they are.
 */
function chooseModels(state: State): void {
  const { walkers, walls, grid, bottlenecks, due, dueCount, lineup, striders } = state
  const nextSlot = (state.slot + 1) % MAX_PERIOD
  let inFull = 0
  let striding = 0
  for (let i = 0; i < dueCount; i++) {
    const id = due[i]
    walkers.slot[id] = nextSlot
    if (!walls.isOpen(walkers.x[id], walkers.y[id]) && !rescue(state, id)) continue
    if (walkers.period[id] === 1 || walkers.stance[id] === Stance.Player) {
      lineup.chosen[inFull++] = id
      continue
    }
    const square = grid.squareOf(id)
    if (bottlenecks[square] === 1 && grid.countAround(square) >= QUEUE) lineup.chosen[inFull++] = id
    else striders[striding++] = id
  }
  lineup.count = inFull
  state.striderCount = striding
}

/** Enters the new positions in the grid and the next moves in the schedule. */
function fileMoves(state: State): void {
  const { grid, schedule, due, dueCount } = state
  const { x, y, slot } = state.walkers
  schedule.clear(state.slot)
  for (let i = 0; i < dueCount; i++) {
    const id = due[i]
    grid.move(id, grid.squareAt(x[id], y[id]))

    schedule.book(id, slot[id])
  }
  state.steps++
  state.dueCount = -1
}
