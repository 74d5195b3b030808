import type { Patches } from '../../map/index.ts'
import { barredTerrain } from './terrain.ts'

/** A district lies within a square of 2⁶ cells a side, and has a gate to a neighbour for every 2⁵. */
const DISTRICT_BITS = 6
const GATE_BITS = 5

/**
 * The coarse level of a map. A district is a connected set of patches within one square, and a gate is the
 * widest portal in a stretch of the border between two. Districts connect exactly as their patches do.
 */
export interface Districts {
  /** The district of each patch, from 1; 0 where the walker may not go. */
  readonly ofPatch: Int32Array
  /** What a cell of each district costs on average. */
  readonly cost: Float32Array
  /** For each gate, the column and row of a cell beside its middle. */
  readonly column: Uint16Array
  readonly row: Uint16Array
  /** The districts on both sides of each gate. */
  readonly sides: Int32Array
  /** The gates of district `d` are `gates[firstGate[d]]` up to `gates[firstGate[d + 1]]`. */
  readonly firstGate: Int32Array
  readonly gates: Int32Array
}

export function findDistricts(patches: Patches, panic: boolean): Districts {
  const { ofPatch, cost } = groupPatches(patches, panic)
  const { portals, into } = patches
  const chosen = chooseGates(patches, ofPatch)
  const middle = (portal: number, axis: number) =>
    (portals[4 * portal + axis] + portals[4 * portal + axis + 2]) >> 1
  const sides = new Int32Array(2 * chosen.length).map((_, i) => ofPatch[into[2 * chosen[i >> 1] + (i & 1)]])
  const firstGate = new Int32Array(cost.length + 1)
  for (const district of sides) firstGate[district]++
  for (let district = 0; district < cost.length; district++) firstGate[district + 1] += firstGate[district]
  const gates = new Int32Array(sides.length)
  for (let side = 0; side < sides.length; side++) gates[--firstGate[sides[side]]] = side >> 1
  const column = Uint16Array.from(chosen, (portal) => middle(portal, 0))
  const row = Uint16Array.from(chosen, (portal) => middle(portal, 1))
  return { ofPatch, cost, column, row, sides, firstGate, gates }
}

function groupPatches({ count, bounds, closed, terrain, firstLink, links, into }: Patches, panic: boolean) {
  const barred = barredTerrain(panic)
  const ofPatch = new Int32Array(count)
  const costs = [0]
  const isFree = (patch: number) => ofPatch[patch] === 0 && !closed[patch] && !(terrain[patch] & barred)
  const shareSquare = (a: number, b: number) =>
    ((bounds[4 * a] ^ bounds[4 * b]) | (bounds[4 * a + 1] ^ bounds[4 * b + 1])) >> DISTRICT_BITS === 0
  const stack: number[] = []
  for (let seed = 0; seed < count; seed++) {
    if (!isFree(seed)) continue
    let area = 0
    let cost = 0
    ofPatch[seed] = costs.length
    for (let patch: number | undefined = seed; patch !== undefined; patch = stack.pop()) {
      const at = 4 * patch
      const cells = (bounds[at + 2] - bounds[at]) * (bounds[at + 3] - bounds[at + 1])
      area += cells
      cost += cells * (terrain[patch] & 255)
      for (let i = firstLink[patch]; i < firstLink[patch + 1]; i++) {
        const other = into[links[i]]
        if (!isFree(other) || !shareSquare(seed, other)) continue
        ofPatch[other] = costs.length
        stack.push(other)
      }
    }
    costs.push(cost / area)
  }
  return { ofPatch, cost: Float32Array.from(costs) }
}

function chooseGates({ portals, into }: Patches, ofPatch: Int32Array): number[] {
  const widthOf = (portal: number) =>
    portals[4 * portal + 2] - portals[4 * portal] + portals[4 * portal + 3] - portals[4 * portal + 1]
  const widest = new Map<number, number>()
  for (let portal = 0; 2 * portal < into.length; portal++) {
    const one = ofPatch[into[2 * portal]]
    const other = ofPatch[into[2 * portal + 1]]
    if (one === other || one === 0 || other === 0) continue
    const half = ((portals[4 * portal] ^ portals[4 * portal + 1]) >> GATE_BITS) & 1
    const stretch = 2 * (one * (ofPatch.length + 1) + other) + half
    const rival = widest.get(stretch)
    if (rival === undefined || widthOf(portal) > widthOf(rival)) widest.set(stretch, portal)
  }
  return [...widest.values()]
}
