import { nearestCentre } from '../map/cells.ts'
import type { Patches, Point } from '../map/index.ts'
import type { Jumps } from '../map/patches.ts'
import type { Layout } from './layout.ts'
import { type JumpEnds, type LowerBound, lowerBoundFor } from './lower-bounds.ts'
import { USUAL_SPEED, type Way } from './ways.ts'

/** Metres that any jump costs besides, so that a route does not weave to and fro along a seam. */
const TOLL = 0.5

/** From one cell to another, at a cost in cells. */
interface Jump {
  readonly id: number
  readonly from: number
  readonly to: number
  readonly cost: number
}

/** The jumps over the open links that a body some cells across fits. Each has the id of its way. */
export function jumpsOverLinks(
  layout: Layout,
  ways: readonly Way[],
  isOpen: Uint8Array,
  patchOf: Int32Array,
  across: number,
): Jump[] {
  const { plan } = layout
  // A large body cannot stand as near to a wall as a link's end may be.
  const cellNear = (point: Point) => {
    const own = layout.cellAt(point.x, point.y)
    const centre = nearestCentre(
      plan,
      point,
      0.75 * (across - 1) * plan.cellSize,
      (cell) => patchOf[cell] >= 0,
    )
    return patchOf[own] >= 0 ? own : centre && layout.cellAt(centre.x, centre.y)
  }
  return ways.flatMap((way, id) => {
    if (!way.isAllowed || !isOpen[id >> 1] || (across - 1) * plan.cellSize >= way.link.width) return []
    const [from, to] = [cellNear(way.from), cellNear(way.to)]
    const metres = TOLL + (way.length * USUAL_SPEED) / way.speed
    return from === undefined || to === undefined ? [] : { id, from, to, cost: metres / plan.cellSize }
  })
}

/** The cells of the aprons that lie right on a seam. */
export function findSeams(layout: Layout): number[] {
  const { width, twins, heights } = layout.plan
  const cells: number[] = []
  const isHome = (cell: number) => !Number.isNaN(heights?.[cell] ?? NaN) && !layout.isApron(cell)
  for (let cell = 0; cell < (twins?.length ?? 0); cell++) {
    if (!layout.isApron(cell)) continue
    const column = cell % width
    const beside = [
      cell - width,
      cell + width,
      column > 0 ? cell - 1 : -1,
      column < width - 1 ? cell + 1 : -1,
    ]
    if (beside.some(isHome)) cells.push(cell)
  }
  return cells
}

/** A jump from about every other cell along the seams, to the cell that it is a copy of. */
export function jumpsOverSeams(
  layout: Layout,
  seams: readonly number[],
  id: number,
  patchOf: Int32Array,
): Jump[] {
  const { width, cellSize } = layout.plan
  const taken = new Set<number>()
  const jumps: Jump[] = []
  for (const from of seams) {
    const to = layout.homeOf(from)
    if (patchOf[from] < 0 || patchOf[to] < 0) continue
    const standsIn = (step: number) => taken.has(from - step) && layout.homeOf(from - step) === to - step
    if (standsIn(1) || standsIn(width)) continue
    taken.add(from)
    jumps.push({ id, from, to, cost: TOLL / cellSize })
  }
  return jumps
}

/** Adds a portal for each jump, after a map's own. */
export function addJumps(layout: Layout, patches: Patches, list: readonly Jump[]): Jumps {
  const table = new JumpTable(layout, patches.edgeLimit, list)
  for (const [nth, { from, to }] of list.entries()) patches.addJump(from, to, nth)
  return table
}

/** What a search asks about jumps, in cells. */
class JumpTable implements Jumps {
  readonly first: number
  readonly ids: Int32Array
  readonly #list: readonly Jump[]
  readonly #width: number
  readonly #bound: LowerBound

  constructor(layout: Layout, first: number, list: readonly Jump[]) {
    const { width } = layout.plan
    const centreOf = (cell: number) => ({ x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 })
    const jumps = list.map(
      ({ from, to, cost }): JumpEnds => ({ from: centreOf(from), to: centreOf(to), cost }),
    )
    this.first = first
    this.ids = Int32Array.from(list, ({ id }) => id)
    this.#list = list
    this.#width = width
    this.#bound = lowerBoundFor(jumps, layout.count, layout.stride / width)
  }

  leadBack(portal: number, probe: Parameters<Jumps['leadBack']>[1]): void {
    const { from, cost } = this.#list[portal - this.first]
    probe.x = probe.rootX = (from % this.#width) + 0.5
    probe.y = probe.rootY = Math.floor(from / this.#width) + 0.5
    probe.rootCost = probe.cost += cost
  }

  estimate(from: Point, to: Point): LowerBound {
    return this.#bound.measure(from, to)
  }
}
