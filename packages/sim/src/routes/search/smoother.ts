import type { MapView } from '../../map/cell-map.ts'
import { type Goals, isPanicKey } from '../goals/goals.ts'
import { Path } from '../ground/path.ts'
import type { Raycast } from '../ground/raycast.ts'
import { barredTerrain, clamp, lengthOf } from '../ground/terrain.ts'
import type { Tolls } from '../jams/gaps.ts'
import { AT_GOAL, type Field } from './field.ts'
import { Funnel } from './funnel.ts'
import type { Start } from './start.ts'

/** The share by which swinging wide of corners may lengthen the outermost lane's route. */
const MOST_DETOUR = 0.055
/** How far a corner may move, as a share of a leg that the move would tilt. */
const MOST_TILT = 0.25
const LINK_WORK = 2
const NEGLIGIBLE = 1e-3

/** Turns a way through portals into the few corners that a person walks by. */
export class Smoother {
  /** The result, from the start to the goal. */
  readonly path = new Path()
  /** In: where in the goal's cell the route ends. Area goals ignore it. */
  endX = 0.5
  endY = 0.5
  /** In: from 0 for the inside of every bend to 1 for the outside. */
  lane = 0.5
  /** Out: the id of the jump at which the path ends short of the goal, or -1, and the cost from there. */
  jump = -1
  beyond = 0.5
  readonly #map: MapView
  readonly #goals: Goals
  readonly #ray: Raycast
  readonly #tolls: Tolls
  readonly #spread: number
  readonly #funnel: Funnel
  /** The unit direction of each leg, before any corner is moved. */
  readonly #headings = new Path()

  constructor(map: MapView, goals: Goals, ray: Raycast, tolls: Tolls, spread: number) {
    this.#tolls = tolls
    this.#map = map
    this.#goals = goals
    this.#ray = ray
    this.#spread = spread / map.cellSize
    this.#funnel = new Funnel(ray.margin)
  }

  smooth(start: Start, field: Field): void {
    this.#ray.barred = barredTerrain(isPanicKey(start.key))
    const lastPatch = this.#pullTaut(start, field)
    this.#dropCorners()
    if (this.jump < 0 && this.#goals.isArea(start.key)) this.#endSooner(start.key, lastPatch)
    if (this.#spread > 0 && this.path.count > 2) this.#swingWide()
  }

  #pullTaut(start: Start, field: Field): number {
    const { path } = this
    const funnel = this.#funnel
    const goals = this.#goals
    const patches = this.#map.patches()
    let patch = start.patch
    goals.x = start.x
    goals.y = start.y
    funnel.clear()
    this.jump = -1
    for (let entry = start.entry; entry !== AT_GOAL; entry = field.steps[2 * entry + 1]) {
      const link = field.steps[2 * entry]
      goals.x = field.roots[3 * entry]
      goals.y = field.roots[3 * entry + 1]
      if (patches.jumps && link >> 1 >= patches.jumps.first) {
        this.jump = patches.jumps.ids[(link >> 1) - patches.jumps.first]
        this.beyond = field.roots[3 * entry + 2]
        break
      }
      funnel.addLink(patches, link)
      patch = patches.into[link]
      this.#ray.work += LINK_WORK
    }
    if (this.jump < 0 && goals.isArea(start.key)) goals.findNearest(goals, start.key, patch)
    else if (this.jump < 0) {
      goals.x = this.endX
      goals.y = this.endY
    }

    // The funnel needs both its ends as far inside their patches as its gates are.
    const { bounds } = patches
    const { margin } = this.#ray
    const first = 4 * start.patch
    const last = 4 * patch
    path.count = 2
    path.x[0] = start.x
    path.y[0] = start.y
    path.x[1] = clamp(start.x, bounds[first] + margin, bounds[first + 2] - margin)
    path.y[1] = clamp(start.y, bounds[first + 1] + margin, bounds[first + 3] - margin)
    funnel.endX = clamp(goals.x, bounds[last] + margin, bounds[last + 2] - margin)
    funnel.endY = clamp(goals.y, bounds[last + 1] + margin, bounds[last + 3] - margin)
    funnel.pull(path)
    const end = path.extend()
    path.x[end] = goals.x
    path.y[end] = goals.y
    return patch
  }

  /** Drops the corners that only a patch's edge, and no wall, has made. */
  #dropCorners(): void {
    const { path } = this
    const { x, y } = path
    let kept = 0
    for (let i = 1; i < path.count; i++) {
      if (i < path.count - 1 && this.#isNeedless(kept, i)) continue
      x[++kept] = x[i]
      y[kept] = y[i]
    }
    path.count = kept + 1
  }

  #isNeedless(from: number, corner: number): boolean {
    const ray = this.#ray
    const { x, y } = this.path
    const to = corner + 1
    const before = lengthOf(x[corner] - x[from], y[corner] - y[from])
    const after = lengthOf(x[to] - x[corner], y[to] - y[corner])
    if (before < NEGLIGIBLE || after < NEGLIGIBLE) return true
    if (this.#tolls.hasPrices && this.#tolls.toll(x[from], y[from], x[to], y[to]) > 0) return false
    // Someone who starts hard against a wall is not sent a step away from it first.
    if (corner === 1) return this.#leg(from, to).isClear()
    if (!this.#leg(from, to).fitsBody()) return false
    const dearer = ray.surcharge - (before + after - lengthOf(x[to] - x[from], y[to] - y[from]))
    if (dearer < NEGLIGIBLE) return true
    this.#leg(from, corner).isClear()
    const { surcharge } = ray
    this.#leg(corner, to).isClear()
    return dearer < surcharge + ray.surcharge + NEGLIGIBLE
  }

  /** Ends at the part of an area that is nearest to the last corner, so that arrivals spread along it. */
  #endSooner(key: number, patch: number): void {
    const goals = this.#goals
    const ray = this.#ray
    const { x, y, count } = this.path
    const fromX = x[count - 2]
    const fromY = y[count - 2]
    goals.findNearest({ x: fromX, y: fromY }, key, patch)
    if (!ray.line(fromX, fromY, goals.x - fromX, goals.y - fromY).fitsBody()) return
    const { surcharge } = ray
    this.#leg(count - 2, count - 1).isClear()
    if (surcharge > ray.surcharge + NEGLIGIBLE) return
    x[count - 1] = goals.x
    y[count - 1] = goals.y
  }

  /** Moves each corner outwards by the person's share of the room there, so that a crowd fills the street. */
  #swingWide(): void {
    const headings = this.#headings
    const ray = this.#ray
    const { x, y, count } = this.path
    let length = this.jump < 0 ? 0 : this.beyond
    let turning = NEGLIGIBLE
    headings.count = 0
    for (let i = 1; i < count; i++) {
      const leg = lengthOf(x[i] - x[i - 1], y[i] - y[i - 1]) || 1
      const heading = headings.extend()
      headings.x[heading] = (x[i] - x[i - 1]) / leg
      headings.y[heading] = (y[i] - y[i - 1]) / leg
      length += leg
      if (i > 1)
        turning += lengthOf(headings.x[i - 2] - headings.x[i - 1], headings.y[i - 2] - headings.y[i - 1])
    }
    const widest = Math.min(this.#spread, (MOST_DETOUR * length) / turning)
    for (let i = 1; i < count - 1; i++) {
      const turn = lengthOf(headings.x[i - 1] - headings.x[i], headings.y[i - 1] - headings.y[i])
      if (turn < NEGLIGIBLE) continue
      const outX = (headings.x[i - 1] - headings.x[i]) / turn
      const outY = (headings.y[i - 1] - headings.y[i]) / turn
      const probe = widest + 2 * ray.margin
      ray.line(x[i], y[i], outX * probe, outY * probe).follow()
      let room = ray.share * probe - 2 * ray.margin
      for (let other = i - 1; other <= i + 1; other += 2) {
        if (this.#sideOfTurn(other) === this.#sideOfTurn(i)) continue
        room = Math.min(room, MOST_TILT * lengthOf(x[other] - x[i], y[other] - y[i]))
      }
      const cornerX = x[i]
      const cornerY = y[i]
      for (let shift = room * this.lane, tries = 2; ; shift /= 2, tries--) {
        const givenUp = tries === 0 || shift < ray.margin / 4
        x[i] = givenUp ? cornerX : cornerX + outX * shift
        y[i] = givenUp ? cornerY : cornerY + outY * shift
        if (givenUp || (this.#hasRoom(i) && this.#isPlain(i - 1, i) && this.#isPlain(i, i + 1))) break
      }
    }
  }

  /** 1 or -1 for a turn to either side, and 0 at the path's ends. */
  #sideOfTurn(corner: number): number {
    const { x, y, count } = this.#headings
    if (corner === 0 || corner === count) return 0
    return x[corner - 1] * y[corner] > y[corner - 1] * x[corner] ? 1 : -1
  }

  /** Whether a corner is clear of walls all round, which the legs to it do not show. */
  #hasRoom(corner: number): boolean {
    const ray = this.#ray
    const reach = 0.95 * ray.margin
    const x = this.path.x[corner]
    const y = this.path.y[corner]
    return (
      ray.line(x - reach, y - reach, 2 * reach, 0).isClear() &&
      ray.line(x - reach, y + reach, 2 * reach, 0).isClear()
    )
  }

  #isPlain(from: number, to: number): boolean {
    return this.#leg(from, to).fitsBody() && this.#ray.surcharge < 1
  }

  #leg(from: number, to: number): Raycast {
    const { x, y } = this.path
    return this.#ray.line(x[from], y[from], x[to] - x[from], y[to] - y[from])
  }
}
