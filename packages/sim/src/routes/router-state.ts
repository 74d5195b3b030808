import * as v from 'valibot'
import { checkArea } from '../map/cells.ts'
import type { Area } from '../map/index.ts'
import { between, check, like, listOf, part, whole } from '../schemas.ts'
import { MOST_AREAS } from './goals/goals.ts'
import { JAM_NUMBERS, type Jam, MOST_JAMS } from './jams/jams.ts'
import type { Planner } from './planning/planner.ts'
import { EVERYWHERE, type SchedulerState } from './planning/scheduler.ts'
import type { Requests } from './requests/requests.ts'
import type { RouteTableState } from './requests/route-table.ts'
import { type Job, NOBODY } from './search/job.ts'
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
  readonly people: RouteTableState
  readonly queue: Int32Array
  readonly distantQueue: Int32Array
  readonly lenders: Int32Array
  /** The goals that have a coarse field. */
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

export const WHAT = 'The router state'

export const natural = whole(0, Number.MAX_SAFE_INTEGER)
const finite = between(-Number.MAX_VALUE, Number.MAX_VALUE)

/** Whole numbers in an `Int32Array`, each of which passes a test. */
export const integers = (test: (value: number) => boolean) =>
  v.custom<Int32Array>(
    (list) => list instanceof Int32Array && list.every(test),
    'must be an Int32Array whose numbers are in range',
  )

const fitting = <T>(fits: (part: T) => boolean) => v.custom((part) => fits(part as T), 'must fit this router')

const alike = <T extends v.GenericSchema>(schema: T, ...names: string[]) =>
  part(v.entriesFromList(names, schema))

/** Throws if a state would lead outside the map or the router's columns. */
export function checkRoutes(
  state: RoutesState,
  cells: number,
  { people, demand }: Requests,
  planner: Planner,
): void {
  const areas = listOf(
    v.pipe(
      listOf(part({})),
      v.minLength(1, 'must have an area'),
      v.maxLength(MOST_AREAS, `must have up to ${MOST_AREAS} areas`),
    ),
  )
  check(part({ people: fitting((table: RouteTableState) => people.fits(table)), areas }), state, WHAT)
  for (const area of state.areas.flat()) checkArea(area, 'An area of the router state')

  const count = state.people.legCounts.length
  const lastKey = 2 * (cells + state.areas.length) + 1
  const isKey = (key: number) => Number.isInteger(key) && key >= 2 && key <= lastKey
  const keyOrNone = fitting((key: number) => key === 0 || isKey(key))
  const queue = integers((id) => id >= 0 && id < count)
  const round = alike(whole(0, count), 'next', 'left')
  const jam = alike(finite, ...JAM_NUMBERS)
  const schema = part({
    updates: natural,
    seconds: between(0, Number.MAX_VALUE),
    people: part({
      key: integers((key) => key === 0 || isKey(key)),
      stageEnd: integers((end) => end <= cells),
    }),
    queue,
    distantQueue: queue,
    lenders: v.pipe(
      like(planner.stages.lenders),
      integers((id) => id >= NOBODY && id < count),
    ),
    charts: integers(isKey),
    demand: like(demand.tallies),
    fields: fitting((fields: Float64Array) => planner.cache.fits(fields, isKey)),
    jams: v.pipe(
      listOf(
        v.pipe(
          jam,
          v.check(({ from, to, people }) => to > from && people >= 0, 'must be a jam'),
        ),
      ),
      v.maxLength(MOST_JAMS, `must be up to ${MOST_JAMS}`),
    ),
    job: part({
      ...alike(between(0, Infinity), 'size', 'reach', 'settled', 'beyond', 'restarts').entries,
      key: keyOrNone,
      goal: keyOrNone,
      id: whole(NOBODY, count - 1),
    }),
    scheduler: part({
      checking: round,
      improving: round,
      changed: alike(natural, ...Object.keys(EVERYWHERE)),
      surveys: listOf(whole(2, lastKey)),
    }),
  })
  check(schema, state, WHAT)
}
