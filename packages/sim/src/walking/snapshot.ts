import { rescue } from './rescue.ts'
import { MAX_PERIOD } from './schedule.ts'
import type { State } from './state.ts'
import { followMap, redoWalls } from './step.ts'
import type { WalkingSnapshot } from './types.ts'
import { columnNames, copyWalkers } from './walkers.ts'

export function save(state: State): WalkingSnapshot {
  followMap(state)
  const { walkers, grid, stepSeconds, steps } = state
  const length = walkers.period.findLastIndex((period) => period !== 0) + 1
  for (let id = 0; id < length; id++) {
    if (walkers.period[id] !== 0 && !state.walls.isOnMap(walkers.x[id], walkers.y[id])) rescue(state, id)
  }
  return {
    version: 1,
    stepSeconds,
    steps,
    ids: grid.list(state.count),
    walkers: copyWalkers(walkers, length),
  }
}

export function load(state: State, snapshot: WalkingSnapshot): void {
  const problem = findProblem(state, snapshot)
  if (problem) throw new RangeError(`Cannot load the walking snapshot: ${problem}.`)
  const { ids, walkers } = snapshot
  // An empty grid first: those who were here before are not to be rescued from the restored map's doors.
  state.grid.clear()
  redoWalls(state)
  state.adopt(walkers)
  state.steps = snapshot.steps
  state.count = ids.length
  for (const id of ids.toReversed())
    state.grid.insert(id, state.squares.squareAt(walkers.x[id], walkers.y[id]))
}

function findProblem(state: State, snapshot: WalkingSnapshot): string | undefined {
  if (snapshot?.version !== 1) return `its version is ${snapshot?.version}, and this release reads version 1`
  const { stepSeconds, steps, ids, walkers } = snapshot
  if (stepSeconds !== state.stepSeconds) return `its steps last ${stepSeconds} s, not ${state.stepSeconds} s`
  if (!Number.isSafeInteger(steps) || steps < 0) return `steps is ${steps}`
  if (!(ids instanceof Int32Array)) return 'ids is not an Int32Array'
  for (const name of columnNames(state.walkers)) {
    const type = state.walkers[name].constructor
    if (!(walkers?.[name] instanceof type)) return `walkers.${name} is not a ${type.name}`
    if (walkers[name].length !== walkers.wantX.length) return `walkers.${name} differs in length`
  }
  const unlisted = walkers.period.slice()
  for (const id of ids) {
    if (!unlisted[id]) return `person ${id} is listed twice or has no state`
    if (walkers.period[id] > MAX_PERIOD || walkers.slot[id] >= MAX_PERIOD)
      return `person ${id} has no valid turn`
    if (!state.walls.isOnMap(walkers.x[id], walkers.y[id])) return `person ${id} is off the map`
    unlisted[id] = 0
  }
  const missing = unlisted.findIndex((period) => period !== 0)
  return missing < 0 ? undefined : `person ${missing} is missing from ids`
}
