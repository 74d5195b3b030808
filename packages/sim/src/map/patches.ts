import { withRoom } from '../math/columns.ts'
import type { CellBox, Layers } from './cells.ts'
import type { Point } from './features.ts'
import { Graph } from './graph.ts'
import { Ground } from './ground.ts'
import { blockAt, blockCountOf, LONGEST_SIDE, Rectangles, terrainOf } from './rectangles.ts'

/** Longer borders are cut up, because a search judges a portal by its middle. */
const LONGEST_PORTAL = 12
/** Above that of any portal, which goes by its place. */
const RANK_OF_JUMPS = 1 << 27
const WALL = -1

/** The portals that lead from one cell to another far from it. They come last, and only their odd links are taken. */
export interface Jumps {
  readonly first: number
  /** From the first on: which way over the floors each stands for. */
  readonly ids: Int32Array
  /** Takes a probe back from the cell where a jump lands, which is its portal, to where it starts. */
  leadBack(portal: number, probe: Record<'x' | 'y' | 'rootX' | 'rootY' | 'rootCost' | 'cost', number>): void
  /** No way from one point to another, in cells, costs less than this. It is reused, since a returned fraction is boxed. */
  estimate(from: Point, to: Point): { readonly cost: number }
}

/** The part of a map that patches are made from. */
interface Source extends Layers {
  readonly floors?: { addJumps(patches: Patches, across: number): Jumps }
}

/**
 * The walkable ground as rectangles (patches), and the stretches of border that they share (portals), in
 * cells. Any two points of a patch see each other. A portal's first patch is on its left or above it.
 */
export class Patches extends Graph {
  /** Left, top, right and bottom of each patch. */
  bounds = new Uint16Array(0)
  /** Each patch's cost, direction and panic-only bit. */
  terrain = new Uint16Array(0)
  /** 1 for a patch that is a closed door. */
  closed = new Uint8Array(0)
  /** The patch of each cell, or -1 for a wall. */
  readonly patchOf: Int32Array
  /** Both ends of each portal: x0, y0, x1, y1, the lesser end first. */
  portals = new Uint16Array(0)
  jumps: Jumps | undefined
  /** No patch is longer than this from corner to corner, whatever the edits. */
  readonly longestDiagonal: number
  /** The patches that begin in each block. The same cells always give the same order. */
  readonly ofBlock: number[][]
  readonly #map: Source
  readonly #across: number
  readonly #rectangles: Rectangles
  /** The doors are the first patches, and stay whatever changes round them. */
  readonly #doorCount: number
  /** 1 for a patch whose portals are about to be found. */
  #isNew = new Uint8Array(0)
  #inOrder: Uint16Array | undefined

  /** `across` is the cells across the bodies that it is for. */
  constructor(map: Source, doors: readonly CellBox[], across: number) {
    super()
    this.#map = map
    this.#across = across
    this.#rectangles = new Rectangles(map, doors)
    this.#doorCount = doors.length
    this.longestDiagonal = doors.reduce(
      (most, { left, top, right, bottom }) => Math.max(most, right - left + bottom - top),
      1.5 * LONGEST_SIDE,
    )
    this.patchOf = new Int32Array(map.ground.length).fill(WALL)
    this.ofBlock = Array.from({ length: blockCountOf(map) }, () => [])
    for (const door of doors) this.ofBlock[blockAt(map, door.left, door.top)].push(this.#add(door))
    this.#fill([...this.ofBlock.keys()])
  }

  /** The bounds of every patch, in an order that follows from the cells alone. */
  rectangles(): Uint16Array {
    if (this.#inOrder) return this.#inOrder
    const patches = this.ofBlock.flat()
    this.#inOrder = new Uint16Array(4 * patches.length).map(
      (_, at) => this.bounds[4 * patches[at >> 2] + (at & 3)],
    )
    return this.#inOrder
  }

  /** Covers some blocks afresh, and redoes the jumps. Returns the patches that those blocks now have. */
  redo(blocks: readonly number[]): number[] {
    this.truncateEdges(this.jumps?.first ?? this.edgeLimit)
    for (const block of blocks) {
      for (const patch of this.ofBlock[block]) {
        if (patch < this.#doorCount) continue
        this.#paint(patch, WALL)
        this.removeNode(patch)
      }
      this.ofBlock[block] = this.ofBlock[block].filter((patch) => patch < this.#doorCount)
    }
    this.#inOrder = undefined
    return this.#fill(blocks)
  }

  /** Adds a portal that leads from one cell to another far from it. */
  addJump(from: number, to: number, nth: number): void {
    const { width } = this.#map
    const portal = this.addEdge(this.patchOf[from], this.patchOf[to], RANK_OF_JUMPS + nth, true)
    const [column, row] = [to % width, Math.floor(to / width)]
    this.#place(portal, column, row, column + 1, row + 1)
  }

  #fill(blocks: readonly number[]): number[] {
    for (const block of blocks)
      for (const box of this.#rectangles.cover(block)) this.ofBlock[block].push(this.#add(box))
    const patches = blocks.flatMap((block) => this.ofBlock[block])
    for (const patch of patches) if (this.#isNew[patch]) this.#findPortals(patch)
    for (const patch of patches) this.#isNew[patch] = 0
    this.jumps = this.#map.floors?.addJumps(this, this.#across)
    return patches
  }

  #add({ left, top, right, bottom }: CellBox): number {
    const map = this.#map
    const patch = this.addNode()
    const cell = top * map.width + left
    this.bounds = withRoom(this.bounds, 4 * this.nodeLimit)
    this.terrain = withRoom(this.terrain, this.nodeLimit)
    this.closed = withRoom(this.closed, this.nodeLimit)
    this.#isNew = withRoom(this.#isNew, this.nodeLimit)
    this.bounds.set([left, top, right, bottom], 4 * patch)
    this.terrain[patch] = terrainOf(map, cell)
    this.closed[patch] = +(map.ground[cell] === Ground.ClosedDoor)
    this.#isNew[patch] = 1
    this.#paint(patch, patch)
    return patch
  }

  #paint(patch: number, value: number): void {
    const { bounds, patchOf } = this
    const { width } = this.#map
    for (let row = bounds[4 * patch + 1]; row < bounds[4 * patch + 3]; row++)
      for (let x = bounds[4 * patch]; x < bounds[4 * patch + 2]; x++) patchOf[row * width + x] = value
  }

  #findPortals(patch: number): void {
    const { width, height } = this.#map
    const { bounds } = this
    const at = 4 * patch
    if (bounds[at] > 0) this.#scanSide(patch, true, bounds[at], -1)
    if (bounds[at + 1] > 0) this.#scanSide(patch, false, bounds[at + 1], -1)
    if (bounds[at + 2] < width) this.#scanSide(patch, true, bounds[at + 2], 0)
    if (bounds[at + 3] < height) this.#scanSide(patch, false, bounds[at + 3], 0)
  }

  /** Looks at the cells just past a line, or with a `shift` of -1 just before it. */
  #scanSide(patch: number, isUpright: boolean, line: number, shift: number): void {
    const { width } = this.#map
    const { patchOf } = this
    const origin = (line + shift) * (isUpright ? 1 : width)
    const step = isUpright ? width : 1
    const end = this.bounds[4 * patch + 2 + +isUpright]
    for (let from = this.bounds[4 * patch + +isUpright], to = from; from < end; from = to) {
      const other = patchOf[origin + from * step]
      while (to < end && patchOf[origin + to * step] === other) to++
      // Of two new patches, the first finds their portals.
      if (other === WALL || (shift < 0 && this.#isNew[other])) continue
      const pieces = Math.ceil((to - from) / LONGEST_PORTAL)
      for (let piece = 0; piece < pieces; piece++) {
        const a = from + Math.floor(((to - from) * piece) / pieces)
        const b = from + Math.floor(((to - from) * (piece + 1)) / pieces)
        const rank = isUpright ? 2 * (a * width + line) : 2 * (line * width + a) + 1
        const portal = shift < 0 ? this.addEdge(other, patch, rank) : this.addEdge(patch, other, rank)
        if (isUpright) this.#place(portal, line, a, line, b)
        else this.#place(portal, a, line, b, line)
      }
    }
  }

  #place(portal: number, x0: number, y0: number, x1: number, y1: number): void {
    this.portals = withRoom(this.portals, 4 * this.edgeLimit)
    this.portals.set([x0, y0, x1, y1], 4 * portal)
  }
}
