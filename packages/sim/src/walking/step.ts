import { markBottlenecks } from './ground/bottlenecks.ts'
import { rescue, rescueFromChanges } from './rescue.ts'
import { safeGirth } from './sizes.ts'
import type { State } from './state.ts'
import { cutSlabs, fillStrips } from './strips.ts'
import { Mark, Orders, Phase, RUN } from './tasks.ts'

const { Lost: LOST, Refile: REFILE } = Mark

/** Moves everyone who is due. Threads share the three middle phases. */
export function step(state: State): void {
  state.pool?.check()
  followMap(state)
  const runs = Math.ceil(listDue(state) / RUN)
  share(state, Phase.Choose, runs)
  const slabs = sortIntoSlabs(state)
  share(state, Phase.EvenSlabs, (slabs + 1) >> 1)
  share(state, Phase.OddSlabs, slabs >> 1)
  file(state)
}

/** Catches up with doors that have opened or closed. */
export function followMap(state: State): void {
  if (state.clearanceUpdater.isStale) redoWalls(state)
}

export function redoWalls(state: State): void {
  const changes = state.clearanceUpdater.findChanges()
  rescueFromChanges(state, changes)
  state.clearanceUpdater.update(changes)
  for (const box of changes) markBottlenecks(state.squares, state.map, box)
}

export function listDue(state: State): number {
  if (state.dueCount < 0) state.dueCount = state.schedule.list(state.slot, state.due)
  return state.dueCount
}

/** Has a phase's tasks done, by whichever threads there are. */
function share({ shared, pool, mover, steps, dueCount, hasSizes }: State, phase: Phase, tasks: number): void {
  shared.orders[Orders.Phase] = phase
  shared.orders[Orders.Steps] = steps
  shared.orders[Orders.Due] = dueCount
  shared.orders[Orders.HasSizes] = +hasSizes
  if (pool) pool.run(tasks, mover)
  else for (let task = 0; task < tasks; task++) mover.do(task)
}

/** Sorts those who move in full into strips, and returns how many slabs these make. */
function sortIntoSlabs(state: State): number {
  const { due, dueCount } = state
  const { strips, marks } = state.shared
  fillStrips(strips, due, marks, dueCount)
  state.fullCount = strips.starts[strips.starts.length - 1]
  state.shared.orders[Orders.MostGirth] = state.hasSizes ? findMostGirth(state) : 0
  return cutSlabs(strips)
}

function findMostGirth({ shared, walkers, fullCount, largestRadius }: State): number {
  const { ids } = shared.strips
  const limit = safeGirth(largestRadius)
  let most = 0
  for (let i = 0; i < fullCount && most < limit; i++) {
    const girth = safeGirth(walkers.radius[ids[i]])
    if (girth > most) most = girth
  }
  return Math.ceil(100 * most) | 0
}

/** Enters the new positions in the grid and the next moves in the schedule. */
function file(state: State): void {
  const { grid, squares, schedule, due, dueCount } = state
  const { marks } = state.shared
  const { x, y, slot } = state.walkers
  const next = schedule.postpone(state.slot)
  for (let i = 0; i < dueCount; i++) {
    const id = due[i]
    const mark = marks[id]
    if (mark === LOST) rescue(state, id)
    else if (mark === REFILE) {
      grid.move(id, squares.squareAt(x[id], y[id]))
      schedule.cancel(id, next)
      schedule.book(id, slot[id])
    }
  }
  state.steps++
  state.dueCount = -1
}
