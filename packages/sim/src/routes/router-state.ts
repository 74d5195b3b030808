import type { Area } from '../map/index.ts'
import type { Job } from './planning/planner.ts'
import type { SchedulerState } from './planning/scheduler.ts'
import type { TravellersState } from './requests/travellers.ts'
import type { RouterOptions } from './types.ts'

/** A saved router: plain objects, finite numbers and typed arrays. Only `version` is meant to be read. */
export interface RouterState {
  readonly version: 1
  readonly cells: number
  readonly options: RouterOptions
  readonly updates: number
  readonly areas: readonly (readonly Area[])[]
  readonly people: TravellersState
  readonly queue: Int32Array
  readonly distantQueue: Int32Array
  readonly lenders: Int32Array
  readonly charts: Int32Array
  readonly demand: Int32Array
  readonly fields: Float64Array
  readonly job: Job
  readonly scheduler: SchedulerState
}
