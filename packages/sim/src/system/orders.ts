import * as v from 'valibot'
import { Stance } from '../walking/index.ts'
import { between, check, fields, flag, floor, isPoint, oneOf, point } from './checks.ts'
import type { Pace } from './moving/moves.ts'
import type { Parts } from './parts.ts'
import type { GamePoint } from './space.ts'

/** What `crowd.add` and `crowd.set` take, in the game's units. What is left out stays as it is. */
export interface BodyTraits {
  /** From 0.1 to 2 m. Default 0.2 m. */
  readonly radius?: number
  /** The free walking speed, up to 10 m/s. A move that is under way takes it on. Default 1.34 m/s. */
  readonly speed?: number
  /** How it answers to those around it. Default `Stance.Free`. */
  readonly stance?: Stance
  /** One of the crowd's `kinds`, or `null` for none, which is the default. */
  readonly kind?: string | null
  /** Puts it on that floor at once. Default: that of `position`. */
  readonly floor?: number
  /** Puts it there at once. Default: where the game's position columns have it. */
  readonly position?: GamePoint
}

/** What `crowd.moveTo` takes beside the goal, in the game's units. */
export interface MoveOptions {
  /** How near counts as there. Default 0.5 m. */
  readonly within?: number
  /** The speed of this move, up to 10 m/s. Default: the body's own, at its `pace`. */
  readonly speed?: number
  /** Default `'walk'`. */
  readonly pace?: Pace
  /** If the goal is unreachable, leads as near as possible before it fails. Default false. */
  readonly partial?: boolean
  /** For a player: goes straight there as far as walls allow, and is `Following` until stopped. `speed` then lasts. */
  readonly straight?: boolean
}

/** Metres from a goal that count as there, by default. */
export const GOAL_RADIUS = 0.5
const TOP_SPEED = 10
const MOVE_OPTIONS = ['within', 'speed', 'pace', 'partial', 'straight']

/** Checks what the game asks of its entities, in its own units, and has it done. */
export class Orders {
  readonly #parts: Parts
  readonly #traits
  readonly #move

  constructor(parts: Parts) {
    const { space, router } = parts
    const speed = v.optional(between(0, space.units(TOP_SPEED)))
    this.#parts = parts
    this.#traits = fields({
      radius: v.optional(between(space.units(0.1), space.units(2))),
      speed,
      stance: v.optional(v.picklist(Object.values(Stance), 'must be a Stance')),
      kind: v.optional(
        v.picklist([...router.kinds, null as never], `must be null or one of the kinds [${router.kinds}]`),
      ),
      floor,
      position: v.optional(point),
    })
    this.#move = fields({
      within: v.optional(between(0, Infinity)),
      speed,
      pace: v.optional(oneOf('walk', 'hurry', 'run')),
      partial: v.optional(flag),
      straight: v.optional(flag),
    })
  }

  /** A checked copy. For a new body, it has the position too. */
  checkTraits(eid: number, traits: BodyTraits, isNew: boolean): BodyTraits {
    const { ai, rows, positions, members, bodies } = this.#parts
    if (isNew) ai.entities.checkUsable(eid, 'add')
    if (isNew && rows.of(eid) !== 0)
      throw new RangeError(`entity ${eid} has a body already: change it with set`)
    if (isNew && this.#parts.obstacles.has(eid))
      throw new RangeError(`entity ${eid} is an obstacle, so it cannot have a body`)
    if (isNew) positions.makeRoom(eid)
    else bodies.rowFor(eid)
    const copy = check(this.#traits, traits, `entity ${eid}`)
    const at = copy.position ?? (isNew || copy.floor !== undefined ? positions.read(eid) : undefined)
    const position = at && (copy.floor === undefined ? at : { ...at, floor: copy.floor })
    if (position) members.standingPoint(eid, position)
    return { ...copy, position }
  }

  add(eid: number, { position, ...rest }: BodyTraits): void {
    const { members } = this.#parts
    members.add(eid, members.standingPoint(eid, position as GamePoint), (row) => this.#change(row, rest))
  }

  set(eid: number, traits: BodyTraits): void {
    const { members, rows } = this.#parts
    const row = rows.of(eid)
    this.#change(row, traits)
    if (traits.position) members.place(row, members.standingPoint(eid, traits.position))
  }

  /** Leaves call this, so it allocates nothing until something is wrong. */
  checkMove(eid: number, goal: GamePoint, options: MoveOptions): number {
    const { bodies, space, ai } = this.#parts
    ai.entities.checkWorld()
    const row = bodies.rowFor(eid)
    if (!isPoint(goal)) check(point, goal, `the goal of entity ${eid}`)
    if (typeof options !== 'object' || !options) check(this.#move, options, `the move of entity ${eid}`)
    const { within = 0, speed = 0, pace = 'walk', partial = false, straight = false } = options
    let isPlain = within >= 0 && speed >= 0 && space.metres(speed) <= TOP_SPEED
    isPlain &&= typeof within === 'number' && typeof speed === 'number'
    isPlain &&= typeof partial === 'boolean' && typeof straight === 'boolean'
    isPlain &&= pace === 'walk' || pace === 'hurry' || pace === 'run'
    for (const name in options) isPlain &&= MOVE_OPTIONS.includes(name)
    if (!isPlain) check(this.#move, options, `the move of entity ${eid}`)
    if (straight && bodies.columns.stance[row] !== Stance.Player)
      throw new RangeError(`entity ${eid} cannot go straight: only a body with Stance.Player can`)
    return row
  }

  moveTo(
    row: number,
    goal: GamePoint,
    { within, speed, pace = 'walk', partial, straight }: MoveOptions,
  ): void {
    const { moves, space, bodies, ai } = this.#parts
    // A leaf may be asleep on the move that this replaces.
    if (moves.isUnderWay(row) && ai.has(bodies.columns.entity[row])) ai.endSleep(bodies.columns.entity[row])
    if (straight) moves.follow(row, space.toward(goal, bodies.walkers.y[row]))
    else
      moves.toPoint(row, space.toMap(goal), within === undefined ? GOAL_RADIUS : space.metres(within), pace)
    if (speed !== undefined && straight) moves.setSpeed(row, space.metres(speed))
    else if (speed !== undefined) bodies.walkers.wantSpeed[row] = space.metres(speed)
    if (partial) moves.allowPartial(row)
  }

  stop(eid: number): void {
    const { rows, moves } = this.#parts
    const row = rows.of(eid)
    if (row === 0) return
    // A leaf may be asleep, waiting for the move that this ends.
    if (moves.isUnderWay(row)) moves.wake(row)
    moves.halt(row)
  }

  face(eid: number, toward: GamePoint): void {
    const { bodies, space } = this.#parts
    if (!isPoint(toward)) check(point, toward, `the point that entity ${eid} faces`)
    const row = bodies.rowFor(eid)
    bodies.turnTo(row, space.toward(toward, bodies.walkers.y[row]))
  }

  #change(row: number, { radius, speed, stance, kind }: BodyTraits): void {
    const { members, moves, space } = this.#parts
    if (radius !== undefined) members.setRadius(row, Math.max(0.1, Math.min(space.metres(radius), 2)))
    if (kind !== undefined) members.setKind(row, kind)
    if (speed !== undefined) moves.setSpeed(row, space.metres(speed))
    if (stance !== undefined) members.setStance(row, stance)
  }
}
