import type { Area, Point } from '../../map/index.ts'

/** Adds people: at a `position`, spread over an `area`, or else over the largest connected part of the map. */
export interface SpawnInput {
  readonly type: 'spawn'
  /** Default 1. */
  readonly count?: number
  /** One person stands exactly here, and several stand around it. */
  readonly position?: Point
  readonly area?: Area
  /** Default `'civilian'`. A player has no tree, and is moved by `move` inputs. */
  readonly role?: 'civilian' | 'guard' | 'player'
  /** The name of the tree to run. Default: that of the role. */
  readonly tree?: string
  /** Free walking speed in m/s, up to 10. Default: drawn from a normal distribution, 1.34 ± 0.26. */
  readonly speed?: number
  /** From 0 to 1. Default: drawn evenly. */
  readonly nerve?: number
  /** Civilians with a goal walk there and leave. */
  readonly goal?: Point
  /** Metres from the goal that count as being there. Default 0.5. */
  readonly goalRadius?: number
  /** The chance that a civilian with no goal joins a neighbour's group. Default 0.4. */
  readonly together?: number
  /** From 0 to 255. Default 1 for guards, and 0 for others. */
  readonly team?: number
  /** From 0 to 65,535. Squad n patrols the map's route n, counting round. Default 0. */
  readonly squad?: number
}

/** Takes people out of the crowd, and their entities out of the world. */
export interface RemoveInput {
  readonly type: 'remove'
  readonly ids: readonly number[]
}

/** Something that happens to everyone in a circle, or in a slice of one. It reaches them in the next step. */
export interface PulseInput {
  readonly type: 'pulse'
  readonly kind: 'attract' | 'avoid' | 'alert' | 'scare' | 'prone'
  readonly position: Point
  /** Metres. Default 15. */
  readonly radius?: number
  /** The full width of the slice, in degrees. Default 360. */
  readonly angle?: number
  /** Where the slice points, in degrees clockwise from east. Default 0. */
  readonly direction?: number
  /** How long it lasts, also for those who come by later. Default: attract 30, avoid 10, prone 5, others 0. */
  readonly seconds?: number
}

/** Sets the points that LOD distances are measured from. With none, everyone is at full detail. */
export interface FocusInput {
  readonly type: 'focus'
  readonly points: readonly Point[]
}

/** Sends a player towards a point, until they are there or are sent elsewhere. */
export interface MoveInput {
  readonly type: 'move'
  readonly id: number
  readonly to: Point
  /** In m/s. Default 10, the most. */
  readonly speed?: number
  /** Whether to find a way round walls. Default false: straight there, as far as walls allow. */
  readonly route?: boolean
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

/** Promotes a civilian to the `npc` tree until they are released, or releases them. */
export interface PossessInput {
  readonly type: 'possess' | 'release'
  readonly id: number
}

/** Changes a person. What is left out stays as it is. */
export interface SetInput {
  readonly type: 'set'
  readonly id: number
  /** Puts them there at once. It must be open ground. */
  readonly position?: Point
  /** From 0 to 100. */
  readonly health?: number
  /** From 0 to 255. Guards are team 1, so they hunt a player who is put in team 2. */
  readonly team?: number
  /** The name of a tree to start afresh. */
  readonly tree?: string
}

/** Lets newcomers in at the map's spawns. While it does, civilians also go home now and then. */
export interface AdmitInput {
  readonly type: 'admit'
  /** The most who enter in a second. 0 ends the coming and going. */
  readonly perSecond: number
  /** Nobody enters while the crowd is this large. */
  readonly upTo: number
}

/** Holds an input back until the crowd's clock has reached `at` seconds. Snapshots keep it. */
export interface ScheduleInput {
  readonly type: 'schedule'
  readonly at: number
  readonly input: Exclude<Input, ScheduleInput>
}

/** Everything that a game can do to a crowd, as plain data. Positions are metres. */
export type Input =
  | SpawnInput
  | RemoveInput
  | PulseInput
  | FocusInput
  | MoveInput
  | DoorInput
  | WallInput
  | PossessInput
  | SetInput
  | AdmitInput
  | ScheduleInput

/** An input, and how many steps had ended when it was made. */
export interface TimedInput {
  readonly step: number
  readonly input: Input
}
