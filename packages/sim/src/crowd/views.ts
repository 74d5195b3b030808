import { type Activities, companionsOf, exitsOf, guardsOf, moodsOf, placesOf } from '../modules/index.ts'
import type { BodyColumns, CrowdSystem } from '../system/index.ts'
import type { Walkers } from '../walking/index.ts'
import { townsfolkOf } from './roles.ts'

/**
 * A column for each field, indexed by a person's id. Read them; change people through inputs. The arrays
 * are replaced as the crowd grows and on a restore, so do not keep them.
 */
export interface People
  extends Readonly<Pick<Walkers, (typeof OF_WALKERS)[number]>>,
    Pick<BodyColumns, (typeof OF_BODIES)[number]> {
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

const OF_WALKERS = ['x', 'y', 'vx', 'vy', 'headingX', 'headingY'] as const
const OF_BODIES = ['entity', 'serial', 'tier', 'speed', 'move', 'aimX', 'aimY'] as const

/** The bitECS component that every person has. Its columns are indexed by entity, and replaced as they grow. */
export interface PersonComponent {
  /** The index into `crowd.people`, or 0 for an entity that is no person. */
  readonly id: Int32Array
  /** The position in metres, as of the person's latest move. Writing one puts them there in the next step. */
  readonly x: Float32Array
  readonly y: Float32Array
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

/** Gives `view` some fields of another object, as they are whenever they are read. */
function show<T extends object>(view: object, source: T, ...names: (keyof T)[]): void {
  for (const name of names) Object.defineProperty(view, name, { get: () => source[name], enumerable: true })
}

/** The columns of the system and of its modules, side by side. */
export function peopleOf(crowd: CrowdSystem): People {
  const people = {}
  show(people, crowd.bodies.walkers, ...OF_WALKERS)
  show(people, crowd.bodies.columns, ...OF_BODIES)
  show(people, townsfolkOf(crowd), 'role')
  show(people, (crowd.modules.activities as Activities).columns, 'activity')
  show(people, moodsOf(crowd).columns, 'mood', 'fear', 'nerve')
  show(people, guardsOf(crowd).columns, 'health', 'team')
  show(people, companionsOf(crowd).columns, 'leader')
  show(people, placesOf(crowd).columns, 'place')
  return people as People
}

/** Every body is a person, so one component serves for both. */
export function personOf({ Body, position }: CrowdSystem): PersonComponent {
  show(Body, position, 'x', 'y')
  return Object.defineProperty(Body, 'id', { get: () => Body.row, enumerable: true }) as never
}

export function tallyOf(crowd: CrowdSystem): Tally {
  const tally = {
    get spawned() {
      return crowd.bodies.added
    },
  }
  show(tally, exitsOf(crowd).tally, 'arrived', 'left')
  show(tally, crowd.moves.failed, 'unreachable', 'blocked')
  return tally as Tally
}
