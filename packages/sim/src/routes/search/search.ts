import type { MapView } from '../../map/cell-map.ts'
import type { Patches } from '../../map/index.ts'
import { type Goals, isPanicKey } from '../goals/goals.ts'
import { barredTerrain, isWrongWay, walkingCost } from '../ground/terrain.ts'
import type { Tolls } from '../jams/gaps.ts'
import { AT_GOAL, Field, Probe } from './field.ts'
import { Heap } from './heap.ts'
import type { Start } from './start.ts'

/** Heap keys are costs in 32nds of a cell. */
const KEY_SCALE = 32
const LARGEST_KEY = 0x3fffffff
/** Cells by which a search runs on past its first answer, since a portal's middle may flatter it. */
const OVERRUN = 1.5
/** Work for taking a portal off the heap, on top of 1 for each neighbour. */
const SETTLE_WORK = 4
const SETTLED = -1

/** A search outwards from a goal that can stop and go on: Dijkstra's for a field, or A* towards one start. */
export class Search {
  readonly field = new Field()
  /** Work done. Whoever pays for it sets this back to 0. */
  work = 0
  /** In: above 1, A* heads for the start more eagerly, and its way may be up to this many times too long. */
  greed = 1.5
  readonly #map: MapView
  readonly #goals: Goals
  readonly #heap = new Heap()
  readonly #probe: Probe
  readonly #tolls: Tolls | undefined
  #patches: Patches
  #target: Start | undefined
  #reach = Infinity
  #round = 0
  #firstJump = 0
  /** For each portal: the round that last saw it, its best link so far, and the entry after that. */
  #marks = new Int32Array(0)
  /** For each portal: its root's x, y and cost, and its own cost or `SETTLED`. */
  #labels = new Float32Array(0)

  constructor(map: MapView, goals: Goals, tolls?: Tolls) {
    this.#probe = new Probe(tolls)
    this.#tolls = tolls
    this.#map = map
    this.#goals = goals
    this.#patches = map.patches()
  }

  /** Begins a search that ends at a start, or else where the cost passes `reach`. */
  begin(key: number, target: Start | undefined, reach: number): void {
    this.#patches = this.#map.patches()
    const portals = this.#patches.rank.length
    if (this.#marks.length < 3 * portals || this.#round === LARGEST_KEY) {
      this.#marks = new Int32Array(3 * portals)
      this.#labels = new Float32Array(4 * portals)
      this.#round = 0
    }
    this.#round++
    this.#firstJump = this.#patches.jumps?.first ?? portals
    this.#heap.size = 0
    this.field.size = this.field.extent = 0
    this.#target = target
    this.#reach = reach
    this.#probe.barred = barredTerrain(isPanicKey(key))
    target?.reset()
    if (!this.#goals.isArea(key)) this.#seed(key, this.#patches.patchOf[(key >> 1) - 1])
    else for (const patch of this.#goals.footprint(key).boxes.keys()) this.#seed(key, patch)
  }

  /** Goes on until the field has `size` entries or `work` reaches `budget`. True if the search has ended. */
  run(size: number, budget: number): boolean {
    const { field } = this
    const heap = this.#heap
    const target = this.#target
    for (;;) {
      // Stale pairs go first, so that the search's state follows from its size alone and can be replayed.
      while (heap.size > 0 && this.#labels[4 * heap.leastItem + 3] === SETTLED) heap.pop()
      field.reach = heap.size === 0 ? Infinity : heap.leastKey / KEY_SCALE
      const enough = !target
        ? this.#reach
        : this.greed > 1 && target.cost < Infinity
          ? 0
          : target.cost + OVERRUN
      if (field.reach >= enough || field.size >= size) return true
      if (this.work >= budget) return false
      this.#settleNext()
    }
  }

  #seed(key: number, patch: number): void {
    const goals = this.#goals
    const probe = this.#probe
    const { firstLink, nextLink, terrain } = this.#patches
    for (let link = firstLink[patch]; link >= 0; link = nextLink[link]) {
      if (!this.#aimAt(link ^ 1)) continue
      goals.findNearest(probe, key, patch)
      probe.rootX = goals.x
      probe.rootY = goals.y
      probe.rootCost = 0
      probe.cost = walkingCost(terrain[patch], probe.barred, goals.x - probe.x, goals.y - probe.y)
      if (this.#tolls?.hasPrices) probe.payTolls(goals.x, goals.y)
      this.#offer(link ^ 1, AT_GOAL)
      this.work += SETTLE_WORK
    }
  }

  #settleNext(): void {
    const { field } = this
    const labels = this.#labels
    const marks = this.#marks
    const patches = this.#patches
    const probe = this.#probe
    const portal = this.#heap.pop()
    this.work += SETTLE_WORK
    field.extent = Math.max(field.extent, labels[4 * portal + 3])
    labels[4 * portal + 3] = SETTLED
    const link = marks[3 * portal + 1]
    const entry = field.add(link, marks[3 * portal + 2])
    for (let i = 0; i < 3; i++) field.roots[3 * entry + i] = labels[4 * portal + i]

    const patch = patches.into[link ^ 1]
    if (patch === this.#target?.patch) this.#target.consider(field, entry)
    const { nextLink } = patches
    for (let outward = patches.firstLink[patch]; outward >= 0; outward = nextLink[outward]) {
      const inward = outward ^ 1
      if (!this.#aimAt(inward)) continue
      probe.through(patches, field, entry)
      this.#offer(inward, entry)
      this.work++
    }
  }

  /** Puts the probe on the middle of a link's portal, unless the link is settled or may not be taken. */
  #aimAt(link: number): boolean {
    const probe = this.#probe
    const { portals, into, closed, terrain } = this.#patches
    const portal = link >> 1
    if (this.#marks[3 * portal] === this.#round && this.#labels[4 * portal + 3] === SETTLED) return false
    const from = into[link ^ 1]
    if (closed[from] || terrain[into[link]] & ~terrain[from] & probe.barred) return false
    if (portal >= this.#firstJump ? (link & 1) === 0 : this.#map.hasOneWay && this.#isWrongWay(link))
      return false
    probe.x = (portals[4 * portal] + portals[4 * portal + 2]) / 2
    probe.y = (portals[4 * portal + 1] + portals[4 * portal + 3]) / 2
    return true
  }

  #isWrongWay(link: number): boolean {
    const { portals, into, terrain } = this.#patches
    const at = (link >> 1) * 4
    const way = link & 1 ? 1 : -1
    const across = portals[at] === portals[at + 2] ? way : 0
    return isWrongWay(terrain[into[link ^ 1]], terrain[into[link]], across, way - across)
  }

  /** Keeps the probe's result if it is the best yet for the portal. */
  #offer(link: number, next: number): void {
    const labels = this.#labels
    const marks = this.#marks
    const probe = this.#probe
    const target = this.#target
    const portal = link >> 1
    const { jumps } = this.#patches
    if (portal >= this.#firstJump) jumps?.leadBack(portal, probe)
    // The margin keeps rounding from putting a portal on the heap again for the same way.
    if (marks[3 * portal] === this.#round && labels[4 * portal + 3] <= probe.cost + 0.01) return
    marks[3 * portal] = this.#round
    marks[3 * portal + 1] = link
    marks[3 * portal + 2] = next
    labels[4 * portal] = probe.rootX
    labels[4 * portal + 1] = probe.rootY
    labels[4 * portal + 2] = probe.rootCost
    labels[4 * portal + 3] = probe.cost
    // Not `lengthOf`: after many fields this branch counts as rare, and a call would stay and box its numbers.
    const dx = target ? target.x - probe.x : 0
    const dy = target ? target.y - probe.y : 0
    const ahead = jumps && target ? jumps.estimate(target, probe).cost : Math.sqrt(dx * dx + dy * dy)
    this.#heap.push(Math.min((probe.cost + this.greed * ahead) * KEY_SCALE, LARGEST_KEY) | 0, portal)
  }
}
