import type { Area } from '../../map/index.ts'
import type { Formation } from '../groups/formations.ts'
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

/** Cuts a door through whatever wall is in an area. The input `door` then takes its name. */
export interface AddDoorInput {
  readonly type: 'addDoor'
  readonly name: string
  readonly area: Area & GamePoint
  /** Default true. */
  readonly open?: boolean
}

/** Takes a door away, the map's own too, and leaves its doorway open. */
export interface RemoveDoorInput {
  readonly type: 'removeDoor'
  readonly door: string | number
}

/** An obstacle's shape, centred on its position: a disc, an upright rectangle, or the corners of a polygon. */
export type ObstacleShape =
  | { readonly radius: number }
  | { readonly width: number; readonly height: number }
  | { readonly points: readonly GamePoint[] }

/** What `crowd.addObstacle` applies. */
export interface ObstacleInput {
  readonly type: 'obstacle'
  readonly entity: number
  readonly shape: ObstacleShape
  /** Default: where the game's position columns have it. */
  readonly position?: GamePoint
}

/** What `crowd.moveGroup` takes beside the goal. */
export interface GroupOptions {
  /** Default `'block'`. */
  readonly formation?: Formation
  /** Between neighbours' centres. Default: the widest body's width, and 0.6 m. */
  readonly spacing?: number
  /** Default: that of the slowest. */
  readonly speed?: number
}

/** What `crowd.moveGroup` applies. It has a point `to`, or a `leader`. */
export interface GroupInput extends GroupOptions {
  readonly type: 'moveGroup'
  readonly entities: readonly number[]
  readonly to?: GamePoint
  readonly leader?: number
}

/** Draws wall over an area, or erases it. Anyone under new wall steps out to the nearest open ground. */
export interface WallInput {
  readonly type: 'wall'
  readonly area: Area & GamePoint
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
export type SystemInput =
  | FocusInput
  | DoorInput
  | AddDoorInput
  | RemoveDoorInput
  | WallInput
  | ObstacleInput
  | GroupInput
  | ScheduleInput

/** One of those, or one of a module's. */
export type AnyInput = CrowdInput | (CrowdInput & { readonly [field: string]: unknown })
