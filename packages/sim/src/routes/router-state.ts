import { checkArea } from '../map/cells.ts'
import type { Area } from '../map/index.ts'
import { MOST_AREAS } from './ground/goals.ts'
import { areJams, type Jam } from './planning/jams.ts'
import { type Job, NOBODY } from './planning/job.ts'
import type { Planner } from './planning/planner.ts'
import { EVERYWHERE, type SchedulerState } from './planning/scheduler.ts'
import type { Requests } from './requests/requests.ts'
import type { TravellersState } from './requests/travellers.ts'
import type { RouterOptions } from './types.ts'

/** A saved router: plain objects, finite numbers and typed arrays. Only `version` is meant to be read. */
export interface RouterState extends RoutesState {
  /** `load` also takes version 1, in which everyone has the usual size. */
  readonly version: 2
  readonly cells: number
  readonly options: RouterOptions
  /** By id: the size and kind of someone's body, and that of their latest request. */
  readonly profiles: Int32Array
  readonly requestedProfiles: Int32Array
  readonly others: readonly {
    readonly profile: number
    readonly idle: number
    readonly routes: RoutesState
  }[]
}

/** The requests and routes of one profile. */
export interface RoutesState {
  readonly updates: number
  readonly seconds: number
  readonly areas: readonly (readonly Area[])[]
  readonly people: TravellersState
  readonly queue: Int32Array
  readonly distantQueue: Int32Array
  readonly lenders: Int32Array
  readonly charts: Int32Array
  readonly demand: Int32Array
  readonly fields: Float64Array
  readonly jams: readonly Jam[]
  readonly job: Job
  readonly scheduler: SchedulerState
}

/** Brings a state of an earlier version up to date. Anything else is left for the checks. */
export function migrate(state: RouterState): RouterState {
  if ((state?.version as number) !== 1) return state
  const none = new Int32Array(0)
  const key = state.people?.key instanceof Int32Array ? state.people.key : none
  const people = {
    ...state.people,
    asked: key.map((each) => each >> 1),
    setbacks: new Uint8Array(key.length),
    patientUntil: new Float64Array(key.length),
    reportAt: new Float64Array(key.length),
    waryUntil: new Float64Array(key.length),
  }
  return {
    ...state,
    version: 2,
    seconds: 0,
    jams: [],
    people,
    scheduler: { ...state.scheduler, changed: EVERYWHERE },
    profiles: none,
    requestedProfiles: none,
    others: [],
  }
}

export const isWhole = (value: number, least: number, most = Number.MAX_SAFE_INTEGER) =>
  Number.isInteger(value) && value >= least && value <= most

/** The name of a part of a state that would lead outside the map or the router's columns, if there is one. */
export function findDamage(
  state: RoutesState,
  cells: number,
  { people, demand }: Requests,
  planner: Planner,
): string | undefined {
  const { areas, job, scheduler } = state
  if (!people.fits(state.people)) return 'people'
  if (
    !Array.isArray(areas) ||
    !areas.every((goal) => Array.isArray(goal) && isWhole(goal.length, 1, MOST_AREAS))
  )
    return 'areas'
  for (const area of areas.flat()) checkArea(area, 'An area of the router state')
  const count = state.people.legCounts.length
  const isId = (id: number) => isWhole(id, 0, count - 1)
  const isKey = (key: number) => isWhole(key, 2, 2 * (cells + areas.length) + 1)
  const isKeyOrNone = (key: number) => key === 0 || isKey(key)
  const isList = (list: unknown, test: (item: number) => boolean) =>
    list instanceof Int32Array && list.every(test)
  const isRound = (round: SchedulerState['checking']) =>
    isWhole(round?.next, 0, count) && isWhole(round.left, 0, count)
  const isSound = {
    updates: isWhole(state.updates, 0),
    seconds: Number.isFinite(state.seconds) && state.seconds >= 0,
    people: isList(state.people.key, isKeyOrNone) && isList(state.people.stageEnd, (end) => end <= cells),
    queue: isList(state.queue, isId),
    distantQueue: isList(state.distantQueue, isId),
    lenders:
      isList(state.lenders, (id) => id === NOBODY || isId(id)) &&
      state.lenders.length === planner.stages.lenders.length,
    charts: isList(state.charts, isKey),
    demand: state.demand instanceof Int32Array && state.demand.length === demand.wants.length,
    fields: planner.cache.fits(state.fields, isKey),
    jams: areJams(state.jams),
    job:
      isKeyOrNone(job?.key) &&
      isKeyOrNone(job.goal) &&
      (job.id === NOBODY || isId(job.id)) &&
      [job.size, job.reach, job.settled, job.beyond, job.restarts].every((value) => value >= 0),
    scheduler:
      isRound(scheduler?.checking) &&
      isRound(scheduler.improving) &&
      Object.keys(EVERYWHERE).every((side) => isWhole(scheduler.changed?.[side as 'top'], 0)) &&
      Array.isArray(scheduler.surveys) &&
      scheduler.surveys.every(isKey),
  }
  return Object.entries(isSound).find(([, isPartSound]) => !isPartSound)?.[0]
}
