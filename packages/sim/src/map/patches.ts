import { withRoom } from '../math/columns.ts'
import type { MapView } from './cell-map.ts'
import type { Jumps, Portals } from './floors.ts'
import { PANIC_TERRAIN, terrainOf } from './rectangles.ts'

/** Longer borders are cut up, because a search judges a portal by its middle. */
const LONGEST_PORTAL = 12

/**
 * The walkable ground as rectangles (patches), and the stretches of border that they share (portals), in
 * cells. Any two points of a patch see each other. A link is a portal crossed one way: `2 * portal` leads
 * into the patch on its left or above it, and `2 * portal + 1` into the other.
 */
export interface Patches {
  readonly count: number
  /** Left, top, right and bottom of each patch. */
  readonly bounds: Uint16Array
  /** Each patch's cost, direction and panic-only bit. */
  readonly terrain: Uint16Array
  /** 1 for a patch that is a closed door. */
  readonly closed: Uint8Array
  /** The patch of each cell, or -1 for a wall. */
  readonly patchOf: Int32Array
  /** Both ends of each portal: x0, y0, x1, y1, the lesser end first. */
  readonly portals: Uint16Array
  /** The patch that each link leads into. */
  readonly into: Int32Array
  /** The links out of patch `p` are `links[firstLink[p]]` up to `links[firstLink[p + 1]]`. */
  readonly firstLink: Int32Array
  readonly links: Int32Array
  readonly jumps: Jumps | undefined
}

/** Joins rectangles up. `patchOf` is overwritten, so that an edit does not allocate a whole grid. */
export function joinPatches(map: MapView, bounds: Uint16Array, patchOf: Int32Array, across: number): Patches {
  const count = bounds.length / 4
  const terrain = new Uint16Array(count)
  patchOf.fill(-1)
  for (let patch = 0, at = 0; patch < count; patch++, at += 4) {
    terrain[patch] = terrainOf(map, bounds[at + 1] * map.width + bounds[at])
    for (let row = bounds[at + 1]; row < bounds[at + 3]; row++) {
      for (let x = bounds[at]; x < bounds[at + 2]; x++) patchOf[row * map.width + x] = patch
    }
  }
  const found: Portals = findPortals(map, bounds, patchOf)
  const { portals, into, jumps } = map.floors?.addJumps(found, patchOf, across) ?? found
  const firstLink = new Int32Array(count + 1)
  for (let link = 0; link < into.length; link++) firstLink[into[link]]++
  for (let patch = 0; patch < count; patch++) firstLink[patch + 1] += firstLink[patch]
  const links = new Int32Array(into.length)
  for (let link = 0; link < into.length; link++) links[--firstLink[into[link]]] = link ^ 1
  return {
    count,
    bounds,
    terrain,
    closed: new Uint8Array(count),
    patchOf,
    portals,
    into,
    firstLink,
    links,
    jumps,
  }
}

function findPortals({ width, height }: MapView, bounds: Uint16Array, patchOf: Int32Array) {
  // Room for three portals a patch is nearly always enough, and what is left unwritten takes no memory.
  let portals = new Uint16Array(3 * bounds.length)
  let into = new Int32Array(portals.length / 2)
  let count = 0
  const scanSide = (patch: number, upright: boolean, line: number, start: number, end: number) => {
    const origin = upright ? line : line * width
    const step = upright ? width : 1
    for (let from = start, to = start; from < end; from = to) {
      const other = patchOf[origin + from * step]
      while (to < end && patchOf[origin + to * step] === other) to++
      const pieces = other < 0 ? 0 : Math.ceil((to - from) / LONGEST_PORTAL)
      for (let piece = 0; piece < pieces; piece++) {
        const a = from + Math.floor(((to - from) * piece) / pieces)
        const b = from + Math.floor(((to - from) * (piece + 1)) / pieces)
        portals = withRoom(portals, 4 * count + 4)
        into = withRoom(into, 2 * count + 2)
        const along = 4 * count + Number(upright)
        portals[along] = a
        portals[along + 2] = b
        portals[along ^ 1] = portals[(along + 2) ^ 1] = line
        into[2 * count] = patch
        into[2 * count++ + 1] = other
      }
    }
  }
  for (let at = 0; at < bounds.length; at += 4) {
    if (bounds[at + 2] < width) scanSide(at / 4, true, bounds[at + 2], bounds[at + 1], bounds[at + 3])
    if (bounds[at + 3] < height) scanSide(at / 4, false, bounds[at + 3], bounds[at], bounds[at + 2])
  }
  return { portals: portals.subarray(0, 4 * count), into: into.subarray(0, 2 * count) }
}

/** Numbers the connected sets of patches from 1. Patches that cannot be walked on get 0. */
export function labelRegions(patches: Patches, panic: boolean): Int32Array {
  const { count, closed, terrain, firstLink, links, into } = patches
  const barred = panic ? 0 : PANIC_TERRAIN
  const regions = new Int32Array(count)
  const stack: number[] = []
  let region = 1
  const reach = (patch: number) => {
    if (regions[patch] !== 0 || closed[patch] || terrain[patch] & barred) return
    regions[patch] = region
    stack.push(patch)
  }
  for (let seed = 0; seed < count; seed++) {
    reach(seed)
    if (stack.length === 0) continue
    for (let patch = stack.pop(); patch !== undefined; patch = stack.pop()) {
      for (let i = firstLink[patch]; i < firstLink[patch + 1]; i++) reach(into[links[i]])
    }
    region++
  }
  return regions
}
