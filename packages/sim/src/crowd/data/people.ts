import { resized } from '../../math/columns.ts'
import type { Walkers } from '../../walking/index.ts'

/** What kind of person someone is. An `Npc` is a civilian who is possessed. */
export const Role = { Civilian: 0, Npc: 1, Guard: 2, Player: 3 } as const
export type Role = (typeof Role)[keyof typeof Role]

/** How frightened someone is. */
export const Mood = { Calm: 0, Alert: 1, Scared: 2 } as const
export type Mood = (typeof Mood)[keyof typeof Mood]

/** What someone is seen to be doing, for colours and animation. */
export const Activity = {
  Idle: 0,
  Stroll: 1,
  Follow: 2,
  Browse: 3,
  Queue: 4,
  Sit: 5,
  Watch: 6,
  Travel: 7,
  Leave: 8,
  Stare: 9,
  Avoid: 10,
  Flee: 11,
  Prone: 12,
  Patrol: 13,
  Investigate: 14,
  Chase: 15,
  Search: 16,
  Fight: 17,
  Recover: 18,
} as const
export type Activity = (typeof Activity)[keyof typeof Activity]

/** How someone's latest move stands. Those from `Unreachable` up are failures. */
export const Move = { None: 0, Going: 1, Following: 2, Arrived: 3, Unreachable: 4, Blocked: 5 } as const
export type Move = (typeof Move)[keyof typeof Move]

/** What a pulse has left someone wanting to do. A higher one displaces a lower. */
export const Urge = { None: 0, Attract: 1, Avoid: 2, Prone: 3, Investigate: 4 } as const

/**
 * A column for each field, indexed by a person's id. Read them; change people through inputs. The arrays
 * are replaced as the crowd grows and on a restore, so do not keep them.
 */
export interface People extends Readonly<Pick<Walkers, 'x' | 'y' | 'vx' | 'vy' | 'headingX' | 'headingY'>> {
  /** The bitECS entity, or 0 where the id is not in use. */
  readonly entity: Int32Array
  /** Counts from 1 in order of spawning and, unlike an id, is never reused. 0 where the id is not in use. */
  readonly serial: Int32Array
  /** A `Role`. */
  readonly role: Uint8Array
  /** An `Activity`. */
  readonly activity: Uint8Array
  /** A `Mood`, which follows `fear`. */
  readonly mood: Uint8Array
  /** From 0 to 1. Alert from 0.15, scared from 0.5. */
  readonly fear: Float32Array
  /** The LOD tier, 0 being the nearest. */
  readonly tier: Uint8Array
  /** A `Move`. */
  readonly move: Uint8Array
  /** Where the latest move to a point was bound, in metres. */
  readonly aimX: Float32Array
  readonly aimY: Float32Array
  /** Free walking speed in m/s. */
  readonly speed: Float32Array
  /** From 0 to 1. The higher, the slower to take fright and the quicker to calm down. */
  readonly nerve: Float32Array
  /** From 0 to 100. */
  readonly health: Float32Array
  /** People of different teams are enemies, but team 0 is nobody's. */
  readonly team: Uint8Array
  /** The id of whom this person walks with, or 0. */
  readonly leader: Int32Array
  /** 1 more than the index in `map.features.places` of where a spot is reserved, or 0. */
  readonly place: Int32Array
}

/** The columns that are saved and hashed. */
export function createColumns(capacity: number) {
  const bytes = () => new Uint8Array(capacity)
  const ints = () => new Int32Array(capacity)
  const floats = () => new Float32Array(capacity)
  return {
    serial: ints(),
    role: bytes(),
    activity: bytes(),
    mood: bytes(),
    fear: floats(),
    tier: bytes(),
    speed: floats(),
    nerve: floats(),
    health: floats(),
    team: bytes(),
    /** The index of the tree to return to after possession. */
    tree: bytes(),

    move: bytes(),
    aimX: floats(),
    aimY: floats(),
    aimRadius: floats(),
    /** The fewest metres that were left of the move, and the step at which they were. */
    closest: floats(),
    closestAt: ints(),
    /** The tangent of the turn away from the route, round a knot of people. */
    swerve: floats(),
    /** The router's number for the goal that the person has stopped at, or 0. */
    settledAt: ints(),

    /** Where a traveller is bound. A radius of 0 means nowhere. */
    goalX: floats(),
    goalY: floats(),
    goalRadius: floats(),

    leader: ints(),
    leaderSerial: ints(),
    /** The person's position in their group's formation. */
    rank: bytes(),

    place: ints(),
    spot: ints(),
    /** 1 more than the index in the exits' tally at which the person is counted, or 0. */
    exitBand: ints(),

    urge: bytes(),
    urgeUntil: ints(),
    /** Where the urge or the fear came from, and how far it reached. */
    sourceX: floats(),
    sourceY: floats(),
    sourceRadius: floats(),
  }
}

export type SavedColumns = ReturnType<typeof createColumns>
export type Columns = SavedColumns & Omit<People, 'entity'> & { entity: Int32Array }

export const columnNames = () => Object.keys(createColumns(0)) as (keyof SavedColumns)[]

export function copyColumns(from: SavedColumns, length: number): SavedColumns {
  return Object.fromEntries(columnNames().map((name) => [name, resized(from[name], length)])) as SavedColumns
}

/** The walking system's columns that are shown as part of `People`. */
export const bodyOf = ({ x, y, vx, vy, headingX, headingY }: Walkers) => ({
  x,
  y,
  vx,
  vy,
  headingX,
  headingY,
})

/** The bitECS component that every person has. Its columns are indexed by entity, and replaced as they grow. */
export class PersonComponent {
  /** The index into `crowd.people`, or 0 for an entity that is no person. */
  id = new Int32Array(0)
  /** The position in metres, as of the person's latest move. */
  x = new Float32Array(0)
  y = new Float32Array(0)
}
