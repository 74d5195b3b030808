import type { Point } from '../../map/index.ts'
import type { PatchRouter } from '../../routes/create-router.ts'
import { RouteStatus } from '../../routes/index.ts'
import type { RouteQuery } from '../../routes/requests/route-query.ts'
import { BODY_RADIUS, Stance, type Walkers, type Walking } from '../../walking/index.ts'
import { type BodyColumns, Move } from '../bodies/columns.ts'
import { looksAbout, type MovingParts } from './parts.ts'
import { Stalls } from './stalls.ts'

/** Metres nearer that count as progress. */
const PROGRESS = 0.5
/** A route that has grown by this many metres is a new one, and progress is measured along it. */
const DETOUR = 4
/** So is one that has shrunk by this many at once, while the body stood. */
const SHORTCUT = 2
/** Seconds without progress after which being within some metres of an arrival counts as arriving. */
const SETTLE_SECONDS = 2
const BESIDE = 2
/** Each arrival adds this to the squared radius within which that holds, so that no tail grows from them. */
const ROOM = 0.25
/** Metres. An aim's radius of 0 stands for an area. */
const LEAST_RADIUS = 0.01

/** How fast to go: 1, 1.4 or 2.4 times one's free speed. Runners also cross panic-only ground. */
export type Pace = 'walk' | 'hurry' | 'run'
export const PACES = [1, 1.4, 2.4] as const
const RUN = 2
const indexOf = (pace: Pace) => (pace === 'walk' ? 0 : pace === 'hurry' ? 1 : RUN)

/** Whether a move leads as near as possible to a goal that it cannot reach, and whether it is doing so. */
export const Shortfall = { Refused: 0, Allowed: 1, UnderWay: 2 } as const

/** Starts, follows and ends moves: by row, in metres, and unchecked. `bodies.columns.move` says how each stands. */
export class Moves {
  /** How many have failed, for want of a way and for want of progress. */
  readonly failed = { unreachable: 0, blocked: 0 }
  /** How many bodies have stopped at each goal. Goals share these counters, which errs on the high side. */
  readonly #settled = new Int32Array(4096)
  readonly #parts: MovingParts
  readonly #columns: BodyColumns
  readonly #walkers: Walkers
  readonly #walking: Walking
  readonly #router: PatchRouter
  readonly #stalls: Stalls
  readonly #hz: number

  constructor(parts: MovingParts) {
    this.#parts = parts
    this.#columns = parts.bodies.columns
    this.#walkers = parts.walking.walkers
    this.#walking = parts.walking
    this.#router = parts.router
    this.#hz = parts.ai.hz
    this.#stalls = new Stalls(parts)
  }

  /** Starts a move to within some metres of a point. While one is under way, this changes its goal. */
  toPoint(row: number, point: Point, within: number, pace: Pace): void {
    // Small enough to be inlined, so that the fraction is not boxed.
    this.#columns.aimRadius[row] = within
    this.#setOff(row, point, pace)
  }

  /** Starts a move to one of the router's area goals. */
  toArea(row: number, goal: number, pace: Pace): void {
    this.#columns.aimRadius[row] = 0
    this.#columns.pace[row] = indexOf(pace)
    this.#queryFor(row)
    this.#router.routeToArea(row, goal)
    this.#begin(row)
  }

  /** Has a move to an area end at a chosen point of it. */
  approach(row: number, point: Point): void {
    const query = this.#queryFor(row)
    query.goalX = point.x
    query.goalY = point.y
    query.radius = 0
    this.#router.routeToPoint(row)
  }

  /** Makes the move `Following`: it has no route, and a module steers it. A player goes straight to `point`. */
  follow(row: number, point?: Point): void {
    const { move } = this.#columns
    if (point) this.#aim(row, point)
    if (move[row] === Move.Going) this.halt(row)
    move[row] = Move.Following
  }

  /** Has the move lead as near as it can, should its goal turn out to be unreachable. */
  allowPartial(row: number): void {
    this.#columns.partial[row] = Shortfall.Allowed
  }

  /** Changes the free speed, and with it that of any move under way. */
  setSpeed(row: number, metresPerSecond: number): void {
    const { speed, move } = this.#columns
    speed[row] = metresPerSecond
    if (move[row] !== Move.Going) return
    this.#walking.wake(row)
    this.#keepPace(row)
  }

  isUnderWay(row: number): boolean {
    const move = this.#columns.move[row]
    return move === Move.Going || move === Move.Following
  }

  /** Ends any move or pose. How the last one ended stays readable. */
  halt(row: number): void {
    const { move, stance, group } = this.#columns
    const walkers = this.#walkers
    if (move[row] < Move.Arrived) move[row] = Move.None
    if (group[row] !== 0) group[row] = 0
    if (walkers.stance[row] === Stance.Fixed) walkers.stance[row] = stance[row]
    this.#router.cancel(row)
    walkers.wantX[row] = walkers.wantY[row] = walkers.wantSpeed[row] = 0
    walkers.goal[row] = -1
    walkers.remaining[row] = walkers.straight[row] = Infinity
  }

  /** Ends a move in arrival or in a failure. */
  end(row: number, outcome: Move): Move {
    if (this.#columns.group[row] > 0) return this.#awaitWaypoint(row)
    if (outcome === Move.Arrived) this.#settle(row, this.#walkers.goal[row])
    else if (outcome === Move.Blocked) this.failed.blocked++
    else this.failed.unreachable++
    this.#columns.move[row] = outcome
    this.halt(row)
    return outcome
  }

  /** Whether a way leads to an area goal. */
  canReach(row: number, goal: number, panic: boolean): boolean {
    this.#queryFor(row, panic)
    return this.#router.canReachArea(goal, row)
  }

  /** As `router.distance`, from a body. The next call reuses the result, since a returned fraction is boxed. */
  measureWay(row: number, goal: number, panic: boolean): { readonly distance: number } {
    const query = this.#queryFor(row, panic)
    this.#router.measureToArea(goal, row)
    return query
  }

  /** Has a body think, steer and move in the coming step, whatever its tier. */
  wake(row: number): void {
    this.wakeTree(row)
    this.#walking.wake(row)
    this.#walkers.straight[row] = 0
  }

  wakeTree(row: number): void {
    const { ai } = this.#parts
    const eid = this.#columns.entity[row]
    if (ai.has(eid)) ai.wake(eid)
  }

  /** Gives a body that has been put somewhere else a fresh route to the same goal. */
  reroute(row: number): void {
    const { move, aimRadius, partial, closest, closestAt } = this.#columns
    const { goal, remaining, straight } = this.#walkers
    this.#settle(row, 0)
    if (move[row] !== Move.Going) return
    this.#router.cancel(row)
    if (partial[row] === Shortfall.UnderWay) partial[row] = Shortfall.Allowed
    if (aimRadius[row] > 0) this.#requestAim(row)
    else {
      this.#queryFor(row)
      this.#router.routeToArea(row, goal[row])
    }
    goal[row] = this.#router.goalOf(row)
    closest[row] = Infinity
    closestAt[row] = this.#walking.steps
    remaining[row] = straight[row] = 0
  }

  /** How a move that was under way stands, ending it if it has arrived or failed. */
  review(row: number, now: number): Move {
    const { closest, closestAt } = this.#columns
    const remaining = this.#walkers.remaining[row]
    if (remaining === 0) {
      const status = this.#router.status(row)
      if (status === RouteStatus.Arrived) return this.#arrive(row)
      if (status === RouteStatus.Failed) return this.#findNoWay(row)
      // The router serves everyone in turn, so waiting for it is not being blocked.
      if (status === RouteStatus.Pending) closestAt[row] = now
    } else if (remaining < closest[row] - PROGRESS) {
      // Or else someone whose route flips between two ways would never be blocked.
      const isShortcut = closest[row] < Infinity && remaining < closest[row] - SHORTCUT
      if (!isShortcut || this.#makesHeadway(row)) closestAt[row] = now
      closest[row] = remaining
    } else if (remaining > closest[row] + DETOUR) closest[row] = remaining
    return now - closestAt[row] < SETTLE_SECONDS * this.#hz ? Move.Going : this.#reviewStall(row, now)
  }

  /** Forgets a body that is about to go. */
  forget(row: number): void {
    this.#router.cancel(row)
    this.#router.setDistant(row, false)
    this.#router.setRadius(row, BODY_RADIUS)
    this.#router.setKind(row, null)
    this.#settle(row, 0)
  }

  /** Works out what follows from the columns, after they have been loaded. */
  recount(): void {
    const settled = this.#settled.fill(0)
    for (const goal of this.#columns.settledAt) if (goal > 0) settled[goal % settled.length]++
  }

  #setOff(row: number, point: Point, pace: Pace): void {
    this.#aim(row, point)
    this.#columns.pace[row] = indexOf(pace)
    this.#requestAim(row)
    this.#begin(row)
  }

  #aim(row: number, point: Point): void {
    const { aimX, aimY, aimRadius } = this.#columns
    aimX[row] = point.x
    aimY[row] = point.y
    if (!(aimRadius[row] >= LEAST_RADIUS)) aimRadius[row] = LEAST_RADIUS
  }

  #queryFor(row: number, panic = this.#columns.pace[row] === RUN): RouteQuery {
    const query = this.#router.query.from(this.#walkers, row, panic)
    this.#parts.bodies.floors?.startAfterLink(row, query)
    return query
  }

  #queryAim(row: number): RouteQuery {
    const query = this.#queryFor(row)
    query.goalX = this.#columns.aimX[row]
    query.goalY = this.#columns.aimY[row]
    return query
  }

  #requestAim(row: number): void {
    this.#queryAim(row).radius = this.#columns.aimRadius[row]
    this.#router.routeToPoint(row)
  }

  #keepPace(row: number): void {
    this.#walkers.wantSpeed[row] = this.#columns.speed[row] * PACES[this.#columns.pace[row]]
  }

  #makesHeadway(row: number): boolean {
    const { vx, vy, wantX, wantY } = this.#walkers
    return vx[row] * wantX[row] + vy[row] * wantY[row] > PROGRESS
  }

  #begin(row: number): void {
    const { move, partial, group, closest, closestAt } = this.#columns
    const walkers = this.#walkers
    // A goal that keeps moving is one move, in which making headway counts as progress.
    if (move[row] !== Move.Going) {
      closest[row] = Infinity
      closestAt[row] = this.#walking.steps
      walkers.remaining[row] = 0
      this.#walking.wake(row)
    } else if (this.#makesHeadway(row)) closestAt[row] = this.#walking.steps
    move[row] = Move.Going
    if (group[row] !== 0) group[row] = 0
    if (partial[row] !== Shortfall.Refused) partial[row] = Shortfall.Refused
    this.#settle(row, 0)
    this.#keepPace(row)
    walkers.goal[row] = this.#router.goalOf(row)
    walkers.straight[row] = 0
  }

  /** A group's member has come to a waypoint, or cannot. Its move goes on with the next. */
  #awaitWaypoint(row: number): Move {
    this.#router.cancel(row)
    this.#columns.closestAt[row] = this.#walking.steps
    return Move.Going
  }

  #arrive(row: number): Move {
    return this.end(row, this.#columns.partial[row] === Shortfall.UnderWay ? Move.Unreachable : Move.Arrived)
  }

  #findNoWay(row: number): Move {
    const { partial } = this.#columns
    if (partial[row] !== Shortfall.Allowed) return this.end(row, Move.Unreachable)
    this.#queryAim(row)
    const nearest = this.#router.nearestReachable(row)
    if (!nearest) return this.end(row, Move.Unreachable)
    partial[row] = Shortfall.UnderWay
    this.approach(row, nearest)
    this.#walkers.goal[row] = this.#router.goalOf(row)
    return Move.Going
  }

  #reviewStall(row: number, now: number): Move {
    const { aimRadius, settledAt } = this.#columns
    const { period, goal, remaining } = this.#walkers
    if (!looksAbout(row, period[row], now)) return Move.Going
    if (this.#stalls.isBlocked(row, now)) return this.end(row, Move.Blocked)
    this.#stalls.seekRemedy(row, now)
    if (aimRadius[row] === 0) return Move.Going
    const rim = aimRadius[row] + Math.sqrt(this.#settled[goal[row] % this.#settled.length] * ROOM)
    if (!(remaining[row] <= rim)) return Move.Going
    const { bodies } = this.#parts
    for (let i = bodies.near(row, BESIDE) - 1; i >= 0; i--) {
      const other = bodies.found[i]
      if (settledAt[other] === goal[row] && bodies.hasClearLine(row, other)) return this.#arrive(row)
    }
    return Move.Going
  }

  /** Notes the goal that a body has stopped at, or with 0, that it is no longer there. */
  #settle(row: number, goal: number): void {
    const settled = this.#settled
    const { settledAt } = this.#columns
    if (settledAt[row] > 0) settled[settledAt[row] % settled.length]--
    if (goal > 0) settled[goal % settled.length]++
    settledAt[row] = goal
  }
}
