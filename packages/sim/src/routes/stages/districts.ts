import type { MapView } from '../../map/cell-map.ts'
import { Graph } from '../../map/graph.ts'
import type { Patches } from '../../map/index.ts'
import { blockAt, blocksChanged } from '../../map/rectangles.ts'
import { withRoom } from '../../math/columns.ts'
import { barredTerrain } from '../ground/terrain.ts'

/** A district has a gate to a neighbour for every 2⁵ cells of border. */
const GATE_BITS = 5

/**
 * The coarse level of a map. A district is a connected set of patches within one block, and a gate is the
 * widest portal in a stretch of the border between two. Districts connect exactly as their patches do.
 */
export class Districts extends Graph {
  /** The district of each patch, from 1; 0 where the walker may not go. */
  ofPatch = new Int32Array(0)
  /** What a cell of each district costs on average. */
  cost = new Float32Array(0)
  /** For each gate, the column and row of a cell beside its middle. */
  column = new Uint16Array(0)
  row = new Uint16Array(0)
  readonly #map: MapView
  readonly #barred: number
  readonly #ofBlock: number[][]
  #revision: number

  constructor(map: MapView, panic: boolean) {
    super()
    this.#map = map
    this.#barred = barredTerrain(panic)
    this.#ofBlock = map.patches().ofBlock.map(() => [])
    this.#revision = map.revision
    this.addNode()
    this.#redo([...this.#ofBlock.keys()])
  }

  /** Catches up with the map. */
  follow(): void {
    const map = this.#map
    if (this.#revision === map.revision) return
    // A jump may join any two blocks.
    this.#redo(map.floors ? [...this.#ofBlock.keys()] : blocksChanged(map, this.#revision))
    this.#revision = map.revision
  }

  #redo(blocks: readonly number[]): void {
    const patches = this.#map.patches()
    this.ofPatch = withRoom(this.ofPatch, patches.closed.length)
    for (const block of blocks) {
      for (const district of this.#ofBlock[block].splice(0)) this.removeNode(district)
      for (const patch of patches.ofBlock[block]) this.ofPatch[patch] = 0
    }
    for (const block of blocks)
      for (const patch of patches.ofBlock[block])
        if (this.#isFree(patches, patch)) this.#ofBlock[block].push(this.#grow(patches, patch, block))
    for (const portal of this.#chooseGates(patches, blocks)) this.#addGate(patches, portal)
  }

  #isFree({ closed, terrain }: Patches, patch: number): boolean {
    return this.ofPatch[patch] === 0 && !closed[patch] && !(terrain[patch] & this.#barred)
  }

  #grow(patches: Patches, seed: number, block: number): number {
    const { bounds, terrain, firstLink, nextLink, into } = patches
    const district = this.addNode()
    const stack = [seed]
    let area = 0
    let cost = 0
    this.ofPatch[seed] = district
    for (let patch = stack.pop(); patch !== undefined; patch = stack.pop()) {
      const at = 4 * patch
      const cells = (bounds[at + 2] - bounds[at]) * (bounds[at + 3] - bounds[at + 1])
      area += cells
      cost += cells * (terrain[patch] & 255)
      for (let link = firstLink[patch]; link >= 0; link = nextLink[link]) {
        const other = into[link]
        if (!this.#isFree(patches, other)) continue
        if (blockAt(this.#map, bounds[4 * other], bounds[4 * other + 1]) !== block) continue
        this.ofPatch[other] = district
        stack.push(other)
      }
    }
    this.cost = withRoom(this.cost, this.nodeLimit)
    this.cost[district] = cost / area
    return district
  }

  #chooseGates(patches: Patches, blocks: readonly number[]): Iterable<number> {
    const { portals, into, firstLink, nextLink, rank } = patches
    const { ofPatch } = this
    const widthOf = (portal: number) =>
      portals[4 * portal + 2] - portals[4 * portal] + portals[4 * portal + 3] - portals[4 * portal + 1]
    const widest = new Map<number, number>()
    for (const block of blocks) {
      for (const patch of patches.ofBlock[block]) {
        for (let link = firstLink[patch]; link >= 0; link = nextLink[link]) {
          const portal = link >> 1
          const one = ofPatch[into[2 * portal]]
          const other = ofPatch[into[2 * portal + 1]]
          if (one === other || one === 0 || other === 0) continue
          const half = ((portals[4 * portal] ^ portals[4 * portal + 1]) >> GATE_BITS) & 1
          const stretch = 2 * (one * this.nodeLimit + other) + half
          const rival = widest.get(stretch)
          if (rival === undefined || (widthOf(portal) - widthOf(rival) || rank[rival] - rank[portal]) > 0)
            widest.set(stretch, portal)
        }
      }
    }
    return widest.values()
  }

  #addGate({ portals, into, rank }: Patches, portal: number): void {
    const { ofPatch } = this
    const gate = this.addEdge(ofPatch[into[2 * portal]], ofPatch[into[2 * portal + 1]], rank[portal])
    this.column = withRoom(this.column, this.edgeLimit)
    this.row = withRoom(this.row, this.edgeLimit)
    this.column[gate] = (portals[4 * portal] + portals[4 * portal + 2]) >> 1
    this.row[gate] = (portals[4 * portal + 1] + portals[4 * portal + 3]) >> 1
  }
}
