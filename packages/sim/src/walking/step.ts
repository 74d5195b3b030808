import { markBottlenecks } from './bottlenecks.ts'
import { rescue, rescueFromBox } from './rescue.ts'
import { MAX_PERIOD } from './schedule.ts'
import type { State } from './state.ts'
import { fillStrips, stripAt } from './strips.ts'
import { Count, cutSlabs, STRIDERS_PER_TASK } from './tasks.ts'
import { Stance } from './walkers.ts'

/** With this many people in the 6 by 6 m around them, someone at a bottleneck is in a queue. */
const QUEUE = 12

export function step(state: State): void {
  state.pool?.check()
  followMap(state)
  listDue(state)
  chooseModels(state)
  if (state.fullCount > state.shared.strips.ids.length) state.growStrips()
  fillStrips(state.shared.strips, state.walkers, state.found, state.fullCount)
  moveEveryone(state)
  fileMoves(state)
}

/** Catches up with doors that have opened or closed. */
export function followMap(state: State): void {
  if (state.survey.isStale) redoWalls(state)
}

export function redoWalls(state: State): void {
  const changes = state.survey.findChanges()
  for (const box of changes) rescueFromBox(state, box)
  state.survey.update(changes)
  for (const box of changes) markBottlenecks(state.bottlenecks, state.squares, state.map, box)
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
  const { walls, grid, squares, due, dueCount, found: chosen } = state
  const { x, y, wantSpeed, stance, period, slot } = state.walkers
  const { striders } = state.shared
  const stripCounts = state.shared.strips.starts.fill(0)
  const nextSlot = (state.slot + 1) % MAX_PERIOD
  let inFull = 0
  let striding = 0
  for (let i = 0; i < dueCount; i++) {
    const id = due[i]
    slot[id] = nextSlot
    const isNear = period[id] === 1 || stance[id] === Stance.Player
    // Half of a great crowd stands still, and is spared the looks at the map, each a miss of the cache.
    const isAtRest = !isNear && !(wantSpeed[id] > 0) && squares.squareAt(x[id], y[id]) === grid.squareOf(id)
    if (!isAtRest && !walls.isOpen(x[id], y[id]) && !rescue(state, id)) continue
    if (isNear || (!isAtRest && isInQueue(state, squares.squareAt(x[id], y[id])))) {
      chosen[inFull++] = id
      stripCounts[stripAt(y[id])]++
    } else striders[striding++] = id
  }
  state.fullCount = inFull
  state.striderCount = striding
}

const isInQueue = ({ bottlenecks, squares }: State, square: number) =>
  bottlenecks[square] === 1 && squares.countAround(square) >= QUEUE

/** Each task reads old state and writes only its own people's new state, so any thread may take it. */
function moveEveryone({ shared, pool, mover, steps, striderCount }: State): void {
  const { tasks, strips } = shared
  const slabs = cutSlabs(tasks, strips.starts, 1 + (pool?.present ?? 0))
  tasks.counts[Count.Steps] = steps
  tasks.counts[Count.Slabs] = slabs
  tasks.counts[Count.Striders] = striderCount
  const count = slabs + Math.ceil(striderCount / STRIDERS_PER_TASK)
  if (pool) pool.run(count, mover)
  else for (let task = 0; task < count; task++) mover.do(task)
}

/** Enters the new positions in the grid and the next moves in the schedule. */
function fileMoves(state: State): void {
  const { grid, squares, schedule, due, dueCount } = state
  const { x, y, slot } = state.walkers
  schedule.clear(state.slot)
  for (let i = 0; i < dueCount; i++) {
    const id = due[i]
    grid.move(id, squares.squareAt(x[id], y[id]))
    schedule.book(id, slot[id])
  }
  state.steps++
  state.dueCount = -1
}
