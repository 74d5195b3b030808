import type { Area } from '../map/index.ts'
import type {
  AccompanyInput,
  AdmitInput,
  EnlistInput,
  PlaceInput,
  PossessInput,
  PulseInput,
} from '../modules/index.ts'
import type { GamePoint, ScheduleInput, SystemInput } from '../system/index.ts'

/** Adds people: at a `position`, spread over an `area`, or else over the largest connected part of the map. */
export interface SpawnInput {
  readonly type: 'spawn'
  /** Default 1. */
  readonly count?: number
  /** One person stands exactly here, and several stand around it. */
  readonly position?: GamePoint
  readonly area?: Area & GamePoint
  /** Default `'civilian'`. A player has no tree, and is moved by `move` inputs. */
  readonly role?: 'civilian' | 'guard' | 'player'
  /** The name of the tree to run. Default: that of the role. */
  readonly tree?: string
  /** Free walking speed in m/s, up to 10. Default: drawn from a normal distribution, 1.34 ± 0.26. */
  readonly speed?: number
  /** The body's, from 0.1 to 2 m. Default 0.2. */
  readonly radius?: number
  /** From 0 to 1. Default: drawn evenly. */
  readonly nerve?: number
  /** Civilians with a goal walk there and leave. */
  readonly goal?: GamePoint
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

/** Sends a player towards a point, until they are there or are sent elsewhere. */
export interface MoveInput {
  readonly type: 'move'
  readonly id: number
  readonly to: GamePoint
  /** In m/s. Default 10, the most. */
  readonly speed?: number
  /** Whether to find a way round walls. Default false: straight there, as far as walls allow. */
  readonly route?: boolean
}

/** Changes a person. What is left out stays as it is. */
export interface SetInput {
  readonly type: 'set'
  readonly id: number
  /** Puts them there at once. It must be open ground. */
  readonly position?: GamePoint
  /** From 0 to 100. */
  readonly health?: number
  /** From 0 to 255. Guards are team 1, so they hunt a player who is put in team 2. */
  readonly team?: number
  /** The name of a tree to start afresh. */
  readonly tree?: string
}

type Immediate =
  | SpawnInput
  | RemoveInput
  | PulseInput
  | Exclude<SystemInput, ScheduleInput>
  | PlaceInput
  | MoveInput
  | PossessInput
  | SetInput
  | AdmitInput
  | AccompanyInput
  | EnlistInput

/** Everything that a game can do to a ready-made crowd, as plain data. Positions are metres. */
export type Input = Immediate | ScheduleInput<Immediate>

/** An input for a module of the game's, or one of the stock kinds that holds the game's own: a pulse or a schedule. */
export interface OwnInput<Type extends string> {
  readonly type: Exclude<Type, Exclude<Input['type'], 'pulse' | 'schedule'>>
  readonly [field: string]: unknown
}
