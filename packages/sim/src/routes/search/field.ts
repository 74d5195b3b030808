import type { Patches } from '../../map/index.ts'
import { withRoom } from '../../math/columns.ts'
import { clamp, walkingCost } from '../ground/terrain.ts'
import type { Tolls } from '../jams/gaps.ts'

/** The entry after the last on a way, and the way of someone who is in the goal's patch already. */
export const AT_GOAL = -1
export const NO_ENTRY = -2

/** Two integers, three floats, and at most three slots of the index. */
export const BYTES_PER_ENTRY = 32

/**
 * A flow field over portals. Each entry says which way to cross one, which entry comes next, and the point
 * that the way runs straight to from there (its root), so that costs are true lengths, not sums of hops.
 */
export class Field {
  size = 0
  /** Every portal whose middle costs less than this has an entry. */
  reach = 0.5
  /** No entry costs more than this. */
  extent = 0.5
  /** Link, then next entry. */
  steps = new Int32Array(0)
  /** The root's x and y, then the cost from it to the goal. */
  roots = new Float32Array(0)
  /** Open addressing from portal to entry plus 1. Only a `copy` has it. */
  #index = new Int32Array(1)

  /** Appends an entry, whose root the caller then writes. */
  add(link: number, next: number): number {
    const entry = this.size++
    this.steps = withRoom(this.steps, 2 * this.size)
    this.roots = withRoom(this.roots, 3 * this.size)
    this.steps[2 * entry] = link
    this.steps[2 * entry + 1] = next
    return entry
  }

  /** The entry that crosses by this link, or `NO_ENTRY`. */
  find(link: number): number {
    const entry = this.#index[this.#slotOf(link >> 1)] - 1
    return entry >= 0 && this.steps[2 * entry] === link ? entry : NO_ENTRY
  }

  /** A copy that can be looked things up in, and takes no more memory than it needs. */
  copy(): Field {
    const copy = new Field()
    copy.size = this.size
    copy.reach = this.reach
    copy.extent = this.extent
    copy.steps = this.steps.slice(0, 2 * this.size)
    copy.roots = this.roots.slice(0, 3 * this.size)
    copy.#index = new Int32Array(1 << (32 - Math.clz32(this.size * 1.5)))
    for (let entry = 0; entry < this.size; entry++)
      copy.#index[copy.#slotOf(this.steps[2 * entry] >> 1)] = entry + 1
    return copy
  }

  #slotOf(portal: number): number {
    const { steps } = this
    const index = this.#index
    const mask = index.length - 1
    let slot = Math.imul(portal, 0x9e3779b1) & mask
    while (index[slot] !== 0 && steps[2 * index[slot] - 2] >> 1 !== portal) slot = (slot + 1) & mask
    return slot
  }
}

/** Works out the way from a point through a portal of its patch. Numbers pass in fields, unboxed. */
export class Probe {
  /** In: the point, in cells, and the terrain that the walker may not enter. */
  x = 0.5
  y = 0.5
  barred = 0
  /** Out: the point's root, the cost from the root, and the cost from the point. */
  rootX = 0.5
  rootY = 0.5
  rootCost = 0.5
  cost = 0.5
  readonly #tolls: Tolls | undefined

  constructor(tolls?: Tolls) {
    this.#tolls = tolls
  }

  through({ portals, into, terrain, jumps }: Patches, field: Field, entry: number): void {
    const { x, y, barred } = this
    const link = field.steps[2 * entry]
    let rootX = field.roots[3 * entry]
    let rootY = field.roots[3 * entry + 1]
    let rootCost = field.roots[3 * entry + 2]
    const at = (link >> 1) * 4
    const upright = portals[at] === portals[at + 2]
    const hit = upright
      ? crossing(portals[at], x, y, rootX, rootY)
      : crossing(portals[at + 1], y, x, rootY, rootX)
    const held = upright
      ? clamp(hit, portals[at + 1], portals[at + 3])
      : clamp(hit, portals[at], portals[at + 2])
    const near = terrain[into[link ^ 1]]
    const far = terrain[into[link]]
    // The root of a jump is where it starts.
    if ((held !== hit || near !== far) && !(jumps && link >> 1 >= jumps.first)) {
      const bendX = upright ? portals[at] : held
      const bendY = upright ? held : portals[at + 1]
      rootCost += walkingCost(far, barred, rootX - bendX, rootY - bendY)
      rootX = bendX
      rootY = bendY
    }
    this.rootX = rootX
    this.rootY = rootY
    this.rootCost = rootCost
    this.cost = rootCost + walkingCost(near, barred, rootX - x, rootY - y)
    if (this.#tolls?.hasPrices && this.#tolls.hasTollIn(into[link ^ 1]))
      this.payTolls((portals[at] + portals[at + 2]) / 2, (portals[at + 1] + portals[at + 3]) / 2)
  }

  /** Adds what the jams between the point and another of its patch cost. */
  payTolls(toX: number, toY: number): void {
    const toll = this.#tolls?.toll(this.x, this.y, toX, toY) ?? 0
    this.rootCost += toll
    this.cost += toll
  }
}

/** The `v` at which the line from one point to another has `u` equal to `line`. */
const crossing = (line: number, u0: number, v0: number, u1: number, v1: number) =>
  u0 === u1 ? v0 : v0 + ((v1 - v0) * (line - u0)) / (u1 - u0)
