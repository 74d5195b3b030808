import type { Area } from '../../map/index.ts'
import type { CrowdInput } from '../module.ts'
import type { GamePoint } from '../space.ts'

/** Sets the points that LOD distances are measured from. With none, everyone is at full detail. */
export interface FocusInput {
  readonly type: 'focus'
  readonly points: readonly GamePoint[]
}

/** Opens or closes a door, given by its name or its index in `map.features.doors`. */
export interface DoorInput {
  readonly type: 'door'
  readonly door: string | number
  readonly open: boolean
}

/** Draws wall over an area, or erases it. Anyone under new wall steps out to the nearest open ground. */
export interface WallInput {
  readonly type: 'wall'
  readonly area: Area
  /** Default true. */
  readonly solid?: boolean
}

/** Holds an input back until the crowd's clock has reached `at` seconds. Snapshots keep it. */
export interface ScheduleInput<I = AnyInput> {
  readonly type: 'schedule'
  readonly at: number
  readonly input: I
}

/** The inputs that a crowd takes with no module. */
export type SystemInput = FocusInput | DoorInput | WallInput | ScheduleInput

/** One of those, or one of a module's. */
export type AnyInput = CrowdInput | (CrowdInput & { readonly [field: string]: unknown })
