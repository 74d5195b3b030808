import { activitiesOf, companionsOf, exitsOf, guardsOf, moodsOf, placesOf } from '../modules/index.ts'
import type { BodyColumns, CrowdSystem } from '../system/index.ts'
import type { Walkers } from '../walking/index.ts'
import { peopleColumnsOf } from './roles.ts'

/**
 * A column for each field, indexed by a person's id. Read them; change people through inputs. The arrays
 * are replaced as the crowd grows and on a restore, so do not keep them.
 */
export interface People
  extends Readonly<Pick<Walkers, 'x' | 'y' | 'vx' | 'vy' | 'headingX' | 'headingY'>>,
    Pick<BodyColumns, 'entity' | 'serial' | 'tier' | 'speed' | 'move' | 'aimX' | 'aimY'> {
  /** A `Role`. */
  readonly role: Uint8Array
  /** An `Activity`. */
  readonly activity: Uint8Array
  /** A `Mood`, which follows `fear`. */
  readonly mood: Uint8Array
  /** From 0 to 1. Alert from 0.15, scared from 0.5. */
  readonly fear: Float32Array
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

/** The bitECS component that every person has. Its columns are indexed by entity, and replaced as they grow. */
export interface PersonComponent {
  /** The index into `crowd.people`, or 0 for an entity that is no person. */
  readonly id: Int32Array
  /** The position in metres, as of the person's latest move. To put someone elsewhere, use the input `set`. */
  readonly x: Readonly<Float32Array>
  readonly y: Readonly<Float32Array>
}

/** Running totals since the crowd was made. */
export interface Tally {
  readonly spawned: number
  /** People who reached the goal that they were spawned with. */
  readonly arrived: number
  /** People who went out by an exit. */
  readonly left: number
  /** Moves that failed for want of a way. */
  readonly unreachable: number
  /** Moves that failed for want of progress. */
  readonly blocked: number
}

/** The columns of the system and of its modules side by side, as they are now. */
export function peopleOf(crowd: CrowdSystem): People {
  const { x, y, vx, vy, headingX, headingY } = crowd.bodies.walkers
  const { entity, serial, tier, speed, move, aimX, aimY } = crowd.bodies.columns
  const { mood, fear, nerve } = moodsOf(crowd).columns
  return {
    ...{ x, y, vx, vy, headingX, headingY },
    ...{ entity, serial, tier, speed, move, aimX, aimY },
    ...{ mood, fear, nerve },
    ...guardsOf(crowd).columns,
    role: peopleColumnsOf(crowd).role,
    activity: activitiesOf(crowd),
    leader: companionsOf(crowd).columns.leader,
    place: placesOf(crowd).columns.place,
  }
}

/** Every body is a person, so one component serves for both. */
export const personOf = ({ Body, position }: CrowdSystem) =>
  Object.defineProperties(Body, {
    id: { get: () => Body.row, enumerable: true },
    x: { get: () => position.x, enumerable: true },
    y: { get: () => position.y, enumerable: true },
  }) as unknown as PersonComponent

export function tallyOf(crowd: CrowdSystem): Tally {
  const { tally } = exitsOf(crowd)
  const { failed } = crowd.moves
  return {
    get spawned() {
      return crowd.bodies.added
    },
    get arrived() {
      return tally.arrived
    },
    get left() {
      return tally.left
    },
    get unreachable() {
      return failed.unreachable
    },
    get blocked() {
      return failed.blocked
    },
  }
}
