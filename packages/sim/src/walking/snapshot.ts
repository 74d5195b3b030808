import { BODY_RADIUS, isBodyRadius } from '../map/body-size.ts'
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
    version: 2,
    stepSeconds,
    steps,
    ids: grid.list(state.count),
    walkers: copyWalkers(walkers, length),
  }
}

/** Version 1 had no radii. */
function migrate(snapshot: WalkingSnapshot): WalkingSnapshot {
  if ((snapshot?.version as number) !== 1) return snapshot
  const length = snapshot.walkers?.x instanceof Float32Array ? snapshot.walkers.x.length : 0
  const radius = new Float32Array(length).fill(BODY_RADIUS)
  return { ...snapshot, version: 2, walkers: { ...snapshot.walkers, radius } }
}

export function load(state: State, stored: WalkingSnapshot): void {
  const snapshot = migrate(stored)
  const problem = findProblem(state, snapshot)
  if (problem) throw new RangeError(`Cannot load the walking snapshot: ${problem}.`)
  const { ids, walkers } = snapshot
  // An empty grid first: those who were here before are not to be rescued from the restored map's doors.
  state.grid.clear()
  redoWalls(state)
  state.adopt(walkers)
  state.steps = snapshot.steps
  state.count = ids.length
  for (const id of ids.toReversed()) {
    state.grid.insert(id, state.squares.squareAt(walkers.x[id], walkers.y[id]))
    state.grid.setWatcher(id, walkers.period[id] === 1)
    state.setRadius(id, walkers.radius[id])
  }
}

function findProblem(state: State, snapshot: WalkingSnapshot): string | undefined {
  if (snapshot?.version !== 2) return `its version is ${snapshot?.version}, and this release reads up to 2`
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
    if (!isBodyRadius(walkers.radius[id])) return `person ${id} has a radius of ${walkers.radius[id]}`
    unlisted[id] = 0
  }
  const missing = unlisted.findIndex((period) => period !== 0)
  return missing < 0 ? undefined : `person ${missing} is missing from ids`
}
