import * as v from 'valibot'
import {
  BEAT,
  type Bodies,
  type Columns,
  type CrowdModule,
  type CrowdSystem,
  checks,
  type ModuleHooks,
  Move,
  missingModule,
  type SavedModule,
} from '../../system/index.ts'
import { Activity, activities, activitiesOf, metresOf } from '../basics/index.ts'
import { keepFormation, MOST_COMPANIONS } from './formation.ts'

/** What `companions` takes. */
export interface CompanionOptions {
  /** The distance beyond which a companion needs a route to their leader. Default 6 m. */
  readonly outOfStep?: number
  /** The distance beyond which they give their leader up. Default 40 m. */
  readonly lost?: number
}

/** Makes one entity the companion of another, who has up to three. Their tree's `follow` then keeps them company. */
export interface AccompanyInput {
  readonly type: 'accompany'
  readonly entity: number
  readonly leader: number
}

const COLUMNS = {
  /** The row of whom this person walks with, or 0, and that one's serial. */
  leader: Int32Array,
  leaderSerial: Int32Array,
  /** Their position in the group's formation. */
  rank: Uint8Array,
}

/** Keeps small groups together, which takes no route while they have their leader in plain sight. */
export class Companions implements ModuleHooks {
  readonly columns: Columns<typeof COLUMNS>
  /** As the options, in metres. */
  readonly outOfStep: number
  readonly lost: number
  readonly inputs = {
    accompany: {
      check: checks.input({ entity: checks.entity, leader: checks.entity }),
      apply: (input: AccompanyInput) => this.#accompany(input),
      entities: ['entity', 'leader'],
    },
  }
  readonly #crowd: CrowdSystem
  readonly #bodies: Bodies

  constructor(crowd: CrowdSystem, columns: Companions['columns'], options: CompanionOptions) {
    this.#crowd = crowd
    this.#bodies = crowd.bodies
    this.columns = columns
    this.outOfStep = metresOf(crowd.space, options.outOfStep, 6)
    this.lost = metresOf(crowd.space, options.lost, 40)
  }

  /** The entity that one walks with, or 0. */
  leaderOf(eid: number): number {
    const { leader, leaderSerial } = this.columns
    const { serial, entity } = this.#bodies.columns
    const row = this.#bodies.rowOf(eid)
    return serial[leader[row]] === leaderSerial[row] ? entity[leader[row]] : 0
  }

  join(row: number, leader: number, rank: number): void {
    const { columns } = this
    columns.leader[row] = leader
    columns.leaderSerial[row] = this.#bodies.columns.serial[leader]
    columns.rank[row] = rank
  }

  /** The row of someone's leader, or 0 if they have none or the leader has gone. */
  leaderRowOf(row: number): number {
    const { leader, leaderSerial } = this.columns
    if (this.#bodies.columns.serial[leader[row]] !== leaderSerial[row]) leader[row] = 0
    return leader[row]
  }

  /** Whether a companion can keep formation. */
  isInStep(row: number, leader: number): boolean {
    const bodies = this.#bodies
    return (
      bodies.areWithin(row, leader, this.outOfStep) &&
      (this.#areInAdjoiningCells(row, leader) || bodies.hasClearLine(row, leader))
    )
  }

  steer(rows: Int32Array, count: number): void {
    const { steps, ai, walking } = this.#crowd
    const { hz } = ai
    const { period } = this.#bodies.walkers
    const { rank, leaderSerial } = this.columns
    for (let i = 0; i < count; i++) {
      const row = rows[i]
      // Another module's follower has never had a leader.
      if (leaderSerial[row] === 0) continue
      const leader = this.leaderRowOf(row)
      keepFormation(this.#bodies, walking, row, leader, rank[row])
      if ((steps + row) % hz < Math.max(period[row], BEAT)) this.#lookAtLeader(row, leader)
    }
  }

  check({ columns }: SavedModule): void {
    checks.checkBelow(columns.leader, 'leader', columns.leader.length)
    checks.checkBelow(columns.rank, 'rank', MOST_COMPANIONS)
  }

  #accompany(input: AccompanyInput): void {
    const [row, leader] = [input.entity, input.leader].map((eid) => this.#bodies.rowFor(eid))
    if (row === leader) throw new RangeError(`entity ${input.entity} cannot accompany itself`)
    const { columns } = this
    const taken = []
    for (
      let other = columns.leader.indexOf(leader);
      other >= 0;
      other = columns.leader.indexOf(leader, other + 1)
    )
      if (other !== row && this.leaderRowOf(other) === leader) taken.push(columns.rank[other])
    let rank = 0
    while (taken.includes(rank)) rank++
    if (rank === MOST_COMPANIONS)
      throw new RangeError(`entity ${input.leader} has ${rank} companions already`)
    this.join(row, leader, rank)
    this.#crowd.moves.wakeTree(row)
  }

  /** Then no wall is between them, which spares a look at the map. Two walls can meet between diagonal cells. */
  #areInAdjoiningCells(a: number, b: number): boolean {
    const { x, y } = this.#bodies.walkers
    const { cellSize } = this.#crowd.map
    const across = ((x[a] / cellSize) | 0) - ((x[b] / cellSize) | 0)
    const down = ((y[a] / cellSize) | 0) - ((y[b] / cellSize) | 0)
    return across * across + down * down <= 1
  }

  /** A companion in formation does so about once a second. Their tree is woken if need be. */
  #lookAtLeader(row: number, leader: number): void {
    const bodies = this.#bodies
    const { walkers } = bodies
    const activity = activitiesOf(this.#crowd)
    if (leader === 0 || activity[leader] === Activity.Leave || !this.isInStep(row, leader)) {
      bodies.columns.move[row] = Move.None
      this.#crowd.moves.wakeTree(row)
      return
    }
    activity[row] = Activity.Follow
    if (walkers.wantSpeed[row] > 0) return
    if (activity[leader] === Activity.Watch || activity[leader] === Activity.Browse) {
      activity[row] = activity[leader]
      walkers.headingX[row] = walkers.headingX[leader]
      walkers.headingY[row] = walkers.headingY[leader]
    } else bodies.turnTo(row, bodies.query.moveTo(leader))
  }
}

/** The module of people who walk together. It takes the input `accompany`, and brings `activities`. */
export function companions(options: CompanionOptions = {}): CrowdModule<Companions, typeof COLUMNS> {
  const length = v.optional(checks.distance)
  const settings = checks.check(checks.fields({ outOfStep: length, lost: length }), options, 'companions')
  return {
    name: 'companions',
    columns: COLUMNS,
    settings,
    needs: [activities()],
    start: (crowd, columns) => new Companions(crowd, columns, settings),
  }
}

/** A crowd's `companions` module. It throws if the crowd has none. */
export const companionsOf = (crowd: Pick<CrowdSystem, 'modules'>): Companions =>
  (crowd.modules.companions ?? missingModule('companions')) as Companions
