import type { Link, Point } from '../map/index.ts'
import type { FloorHooks } from '../system/bodies/floor-hooks.ts'
import { PARTS } from '../system/host.ts'
import {
  type CrowdModule,
  type CrowdSystem,
  checks,
  type GamePoint,
  type ModuleHooks,
  Move,
  type SavedModule,
} from '../system/index.ts'
import type { Parts } from '../system/parts.ts'
import { Boarding } from './boarding.ts'
import { FLOOR_COLUMNS, type FloorColumns } from './columns.ts'
import { GameColumns } from './game-columns.ts'
import { coast } from './handover.ts'
import { keepFloorsInKeys } from './keys.ts'
import { Riders } from './riders.ts'
import { Seams } from './seams.ts'
import type { Stack } from './stack.ts'
import { UnseenFloors } from './unseen.ts'

/** Someone on a link. The points are the game's. */
export interface Crossing {
  readonly entity: number
  readonly link: Link & { readonly name: string }
  /** The ends that they come from and go to. */
  readonly from: GamePoint
  readonly to: GamePoint
  /** How much of it lies behind them, from 0 to 1. */
  readonly share: number
}

/** Ends a body's crossing of a link at once, at the far end. It does nothing if the body is on none. */
export interface EndCrossingInput {
  readonly type: 'endCrossing'
  readonly entity: number
}

interface Saved {
  readonly riders: number[]
  readonly isUnseen: Uint8Array
}

/** Takes a crowd's bodies over its map's links and seams. */
export class FloorRules implements FloorHooks, ModuleHooks {
  readonly inputs = {
    endCrossing: {
      entities: ['entity'],
      check: checks.input({ entity: checks.entity }),
      apply: ({ entity }: EndCrossingInput) => this.#endCrossing(entity),
    },
  }
  readonly unstack: FloorHooks['unstack']
  readonly writeHeights: FloorHooks['writeHeights']
  readonly unstackDrawn: FloorHooks['unstackDrawn']
  readonly readFloor: FloorHooks['readFloor']
  readonly writeFloor: FloorHooks['writeFloor']
  readonly #parts: Parts
  readonly #stack: Stack
  readonly #columns: FloorColumns
  readonly #riders: Riders
  readonly #boarding: Boarding
  readonly #seams: Seams | undefined
  readonly #game: GameColumns
  readonly #unseen: UnseenFloors
  #others = new Int32Array(0)

  constructor(parts: Parts, columns: FloorColumns) {
    const stack = parts.map.floors as Stack
    const riders = new Riders(parts, stack, columns)
    const game = new GameColumns(parts, stack, columns, riders)
    this.#parts = parts
    this.#stack = stack
    this.#columns = columns
    this.#riders = riders
    this.#game = game
    this.#boarding = new Boarding(parts, stack, columns, riders)
    this.#seams = stack.plan.twins && new Seams(parts, stack, columns)
    this.#unseen = new UnseenFloors(parts, stack)
    this.unstack = game.unstack.bind(game)
    this.writeHeights = game.writeHeights.bind(game)
    this.unstackDrawn = game.unstackDrawn.bind(game)
    this.readFloor = game.readFloor.bind(game)
    this.writeFloor = game.writeFloor.bind(game)
    parts.bodies.floors = this
    keepFloorsInKeys(parts)
    // An earlier module's start may have added bodies.
    for (let row = 1; row < parts.rows.limit; row++)
      if (parts.walking.has(row)) parts.positions.overwrite(row)
  }

  /** Everyone who is on a link, in the order in which they entered. */
  get riders(): readonly number[] {
    return this.#riders.rows
  }

  crossingOf(row: number): Crossing | undefined {
    const { space, bodies } = this.#parts
    const way = this.#riders.wayOf(row)
    if (!way) return undefined
    const share = this.#columns.along[row] / way.length
    return {
      entity: bodies.columns.entity[row],
      link: way.link,
      from: space.toGame(way.from),
      to: space.toGame(way.to),
      share,
    }
  }

  beforeTrees(): void {
    this.#game.takeHeights()
    this.#unseen.followFocus()
  }

  /** A route that a leaf has asked for from a link is asked for again at its end. */
  afterTrees(): void {
    const { rows } = this.#riders
    for (let i = 0; i < rows.length; i++) this.#parts.router.cancel(rows[i])
  }

  beforeWalking(): void {
    const { walking } = this.#parts
    const hasClosed = this.#stack.isOpen.includes(0)
    const count = walking.listDue()
    for (let i = 0; i < count; i++) {
      const row = walking.due[i]
      if (this.#columns.way[row] !== 0) continue
      if (this.#columns.coastUntil[row] > walking.steps) coast(this.#parts, row)
      if (hasClosed) this.#turnFromClosedLink(row)
    }
    this.#boarding.board()
    this.#riders.hide()
    this.#seams?.addDoubles()
  }

  afterWalking(count: number): number {
    const { due } = this.#parts.walking
    const bodies = this.#seams?.cross(count) ?? count
    this.#riders.advance()
    for (let i = 0; i < bodies; i++) this.#unseen.review(due[i])
    return bodies
  }

  isTakenOver(row: number): boolean {
    return this.#riders.wayOf(row)?.link.manual === true
  }

  startAfterLink(row: number, trip: { x: number; y: number }): void {
    if (this.#columns.way[row] === 0) return
    const end: Point = this.#riders.endOf(row)
    trip.x = end.x
    trip.y = end.y
  }

  onPlaced(row: number): void {
    this.#riders.remove(row)
  }

  onRemove(_: number, row: number): void {
    this.#riders.remove(row)
  }

  near(x: number, y: number, metres: number, rows: Int32Array): number {
    const { walking } = this.#parts
    const stack = this.#stack
    let count = walking.near(x, y, metres, rows)
    if (!this.#seams || metres === Infinity) return count
    if (this.#others.length < rows.length) this.#others = new Int32Array(rows.length)
    const others = this.#others
    const { x: xs, y: ys } = walking.walkers
    const own = stack.floorAt(y)
    for (let floor = 0; floor < stack.count; floor++) {
      if (floor === own) continue
      for (let i = walking.near(x, y + (floor - own) * stack.pitch, metres, others) - 1; i >= 0; i--)
        if (stack.down(x, y, xs[others[i]], ys[others[i]]) < Infinity) rows[count++] = others[i]
    }
    return count
  }

  save(): Saved {
    return { riders: this.#riders.rows, isUnseen: this.#unseen.isUnseen }
  }

  check({ data, columns, hasBody }: SavedModule<typeof FLOOR_COLUMNS>): void {
    const schema = checks.fields({
      riders: checks.listOf(checks.row),
      isUnseen: checks.like(this.#unseen.isUnseen),
    })
    const { riders } = checks.check(schema, data, 'floors')
    const { ways } = this.#stack
    checks.checkNumbers(columns, ['along', 'strayX', 'strayY'])
    const isOnLink = (row: number) => hasBody(row) && columns.lane[row] < ways[columns.way[row] - 1]?.lanes
    if (!riders.every(isOnLink) || new Set(riders).size !== columns.way.filter(Boolean).length)
      throw new RangeError('floors: those who are on links do not add up')
  }

  load({ data }: SavedModule): void {
    const { riders, isUnseen } = data as Saved
    this.#riders.rows = [...new Set(riders)]
    this.#unseen.isUnseen.set(isUnseen)
  }

  #turnFromClosedLink(row: number): void {
    const { router, bodies, moves } = this.#parts
    if (bodies.columns.move[row] === Move.Going && this.#stack.isOpen[router.jumpAhead(row) >> 1] === 0)
      moves.reroute(row)
  }

  #endCrossing(eid: number): void {
    const { bodies, positions, moves } = this.#parts
    const row = bodies.rowOf(eid)
    if (this.#columns.way[row] === 0) return
    if (!this.#riders.stepOff(row))
      throw new RangeError(`entity ${eid} cannot end its crossing, as the far end is walled up`)
    positions.overwrite(row)
    moves.wakeTree(row)
  }
}

/** The module that every map with floors adds to its crowd, after the game's own. */
export const floorsModule: CrowdModule<FloorRules, typeof FLOOR_COLUMNS> = {
  name: 'floors',
  columns: FLOOR_COLUMNS,
  start: (crowd, columns) => new FloorRules(crowd[PARTS], columns),
}

const rulesOf = (crowd: Pick<CrowdSystem, 'bodies'>) => crowd.bodies.floors as FloorRules | undefined

/** How far an entity has come over the link that it is on, if it is on one. */
export const crossingOf = (crowd: Pick<CrowdSystem, 'bodies'>, eid: number): Crossing | undefined =>
  rulesOf(crowd)?.crossingOf(crowd.bodies.rowOf(eid))

/** Everyone who is on a link, in the order in which they entered. */
export const crossingsOf = (crowd: Pick<CrowdSystem, 'bodies'>): Crossing[] =>
  rulesOf(crowd)?.riders.flatMap((row) => rulesOf(crowd)?.crossingOf(row) ?? []) ?? []
