import type { Point } from '../../map/index.ts'
import { Move } from '../bodies/columns.ts'
import type { MemberParts } from '../members.ts'
import { assign, type Formation, fitOnMap, layOut, middleOf, squaredDistance, turned } from './formations.ts'

/** Metres between shoulders, by default, and from a place that count as there. */
const ELBOW_ROOM = 0.6
const IN_PLACE = 0.25
/** How often in a second a group's members are given new waypoints, which lie these seconds ahead of their places. */
const REVIEWS = 2
const LEAD = 1.5
/** The most that a member hurries, and the least that a guide slows to, as shares of the group's speed. */
const HURRY = 1.5
const DAWDLE = 0.4
/** Metres that members may lag on average before the guide slows down, for each person along a block's side. */
const SLACK = 0.25
/** Metres from the guide's goal at which everyone makes for their own. */
const HOME_STRAIGHT = 3
/** Above this many m/s, those who are close slow each other down, so a group opens its ranks. */
const WALKING_PACE = 1.4
/** Seconds for which the guide may get nowhere before everyone queues, or is blocked, on their own. */
const PATIENCE = 30

/** The metres between shoulders, beyond the usual, at which nobody is held below a speed. */
const roomToRun = (speed: number) => Math.min(2 * (speed - WALKING_PACE), 0.1 + 0.35 * speed)

/** Bodies that travel together, as plain data. Lengths are metres. */
export interface Group {
  /** What the column `group` holds for its members, for as long as they have no other order. */
  readonly id: number
  /** The row that the others take their places from: a leader, or else the member nearest the middle. */
  readonly guide: number
  readonly guideSerial: number
  readonly isLed: boolean
  /** Default: that of the slowest member, as it is now. */
  readonly speed?: number
  /** Between neighbours' centres, and how much of that is beyond the usual. */
  readonly spacing: number
  readonly spare: number
  /** Each with its place from the guide's and, unless the group is led, where it is to end. */
  readonly members: readonly (Point & { readonly row: number; readonly end: Point })[]
  readonly facing: { x: number; y: number }
}

export interface GroupOrder {
  readonly formation: Formation
  readonly spacing?: number
  readonly speed?: number
}

/** Sends groups to a point, or after a leader, and keeps them in formation on the way. */
export class Groups {
  list: Group[] = []
  readonly #parts: MemberParts

  constructor(parts: MemberParts) {
    this.#parts = parts
  }

  /** `goal` is a point on the map, or the row of a leader. */
  send(rows: readonly number[], goal: Point | number, order: GroupOrder): void {
    const { bodies, router, moves } = this.#parts
    const { columns, walkers } = bodies
    const isLed = typeof goal === 'number'
    const positions = rows.map((row) => this.#positionOf(row))
    const middle = middleOf(positions)
    const maps = [...new Set(rows.map((row) => router.mapFor(row)))]
    const target = isLed
      ? this.#positionOf(goal)
      : maps.reduce((point, map) => map.nearestOpen(point.x, point.y, { within: 2 }) ?? point, goal)
    const distance = Math.sqrt(squaredDistance(middle, target))
    const facing =
      distance > 0.1
        ? { x: (target.x - middle.x) / distance, y: (target.y - middle.y) / distance }
        : { x: 1, y: 0 }
    const widest = Math.max(...rows.map((row) => walkers.radius[row]), isLed ? walkers.radius[goal] : 0)
    const spacing = Math.max(order.spacing ?? 2 * widest + ELBOW_ROOM, 2 * widest)
    // A leader has the first place, or the middle of a ring or a line.
    const isRing = order.formation === 'ring'
    const places = layOut(order.formation, rows.length + Number(isLed && !isRing), spacing)
    const front = order.formation === 'wedge' ? 0 : places.filter(({ x }) => x === places[0].x).length >> 1
    const [leaders = { x: 0, y: 0 }] = isLed && !isRing ? places.splice(front, 1) : []
    const chosen = assign(
      positions,
      places.map((place) => turned(place, middle, facing)),
    ).map((index) => places[index])
    const ends = isLed
      ? chosen
      : fitOnMap(
          maps,
          chosen.map((place) => turned(place, target, facing)),
          target,
          spacing,
        )
    const reachOf = (i: number) => squaredDistance(chosen[i], { x: 0, y: 0 })
    const central = [...rows.keys()].reduce((best, i) => (reachOf(i) < reachOf(best) ? i : best))
    const origin = isLed ? leaders : chosen[central]
    const guide = isLed ? goal : rows[central]
    const group: Group = {
      id: this.list.reduce((most, { id }) => Math.max(most, id), 0) + 1,
      guide,
      guideSerial: columns.serial[guide],
      isLed,
      speed: order.speed,
      spacing,
      spare: Math.max(0, spacing - 2 * widest - ELBOW_ROOM),
      members: rows.map((row, i) => ({
        row,
        x: chosen[i].x - origin.x,
        y: chosen[i].y - origin.y,
        end: ends[i],
      })),
      facing,
    }
    for (const { row, end } of group.members) {
      moves.toPoint(row, isLed ? target : end, IN_PLACE, 'walk')
      columns.group[row] = row === guide ? -group.id : group.id
    }
    const speed = this.#speedOf(group)
    for (const row of rows) walkers.wantSpeed[row] = speed
    this.list.push(group)
  }

  /** Comes before the routes are served. */
  review(): void {
    const { list } = this
    const { walking, ai } = this.#parts
    const every = Math.ceil(ai.hz / REVIEWS)
    let kept = 0
    for (let i = 0; i < list.length; i++)
      if ((walking.steps + list[i].id) % every !== 0 || this.#lead(list[i])) list[kept++] = list[i]
    if (kept < list.length) list.length = kept
  }

  #positionOf(row: number): Point {
    const { x, y } = this.#parts.bodies.walkers
    return { x: x[row], y: y[row] }
  }

  #speedOf({ id, members, speed }: Group): number {
    const { columns } = this.#parts.bodies
    let slowest = Infinity
    for (let i = 0; i < members.length; i++)
      if (Math.abs(columns.group[members[i].row]) === id)
        slowest = Math.min(slowest, columns.speed[members[i].row])
    return speed ?? slowest
  }

  /** Gives every member a new waypoint. Returns false once the group is no more. */
  #lead(group: Group): boolean {
    const { bodies, moves, walking, ai } = this.#parts
    const { columns, walkers, query } = bodies
    const { x, y, vx, vy } = walkers
    const { guide, members, facing, isLed, id } = group
    const isOn = isLed ? columns.serial[guide] === group.guideSerial : columns.group[guide] === -id
    const isNear = walkers.remaining[guide] > 0 && walkers.remaining[guide] < HOME_STRAIGHT
    const isStuck = walking.steps - columns.closestAt[guide] > PATIENCE * ai.hz
    const speed = this.#speedOf(group)
    if (!isOn || (!isLed && (isNear || isStuck))) {
      this.#disband(group, speed)
      return false
    }
    const pace = Math.sqrt(vx[guide] * vx[guide] + vy[guide] * vy[guide])
    if (pace > 0.2) {
      // It wheels gradually, or those on the wings would run to and fro at the guide's every sidestep.
      const turnX = facing.x + (0.4 * vx[guide]) / pace
      const turnY = facing.y + (0.4 * vy[guide]) / pace
      facing.x = turnX / Math.sqrt(turnX * turnX + turnY * turnY)
      facing.y = turnY / Math.sqrt(turnX * turnX + turnY * turnY)
    }
    const room = roomToRun(isLed ? pace : speed)
    const stretch = 1 + Math.max(0, room - group.spare) / group.spacing
    let count = 0
    let lag = 0
    for (let i = 0; i < members.length; i++) {
      const member = members[i]
      const { row } = member
      if (columns.group[row] !== id) continue
      const placeX = x[guide] + stretch * (member.x * facing.x - member.y * facing.y)
      const placeY = y[guide] + stretch * (member.x * facing.y + member.y * facing.x)
      const behind = (placeX - x[row]) * facing.x + (placeY - y[row]) * facing.y
      query.x = placeX + LEAD * vx[guide]
      query.y = placeY + LEAD * vy[guide]
      const hasRoom = query.isOnOpenGround() && query.isInSightOf(guide) && query.isInSightOf(row)
      const wanted = hasRoom ? bodies.distanceTo(row, query.x, query.y) / LEAD : speed
      // Where the formation does not fit, each takes their own way, and so they file through.
      if (hasRoom) moves.toPoint(row, query, IN_PLACE, 'walk')
      else if (isLed) moves.toPoint(row, query.moveTo(guide), 2, 'walk')
      else moves.toPoint(row, member.end, IN_PLACE, 'walk')
      walkers.wantSpeed[row] = Math.min(
        Math.max(wanted, 0.3),
        HURRY * Math.max(speed, isLed ? columns.speed[row] : 0),
      )
      columns.group[row] = id
      lag += Math.max(0, behind)
      count++
    }
    const slack = Math.max(1, SLACK * Math.sqrt(count))
    if (!isLed)
      walkers.wantSpeed[guide] =
        speed * Math.max(DAWDLE, Math.min(1, 1 - (lag / Math.max(count, 1) - slack) / 3))
    return count > 0 || !isLed
  }

  /** Those who are left make for the places at the end, each by a move of their own. */
  #disband({ id, members, isLed }: Group, speed: number): void {
    const { bodies, moves } = this.#parts
    const left = members.filter(({ row }) => Math.abs(bodies.columns.group[row]) === id)
    const order = assign(
      left.map(({ row }) => this.#positionOf(row)),
      left.map(({ end }) => end),
    )
    for (const [i, { row }] of left.entries()) {
      if (isLed) {
        moves.halt(row)
        moves.wakeTree(row)
        continue
      }
      // A fresh move, whose progress is not measured against the last waypoint's.
      bodies.columns.move[row] = Move.None
      moves.toPoint(row, left[order[i]].end, IN_PLACE, 'walk')
      bodies.walkers.wantSpeed[row] = speed
    }
  }
}
