import type { FloorPoint, LinkTraits, Point } from './features.ts'
import type { Jumps, Patches } from './patches.ts'

/** A way from one point to another that is not over the ground: stairs, a ladder, a jump or a teleporter. */
export interface Link extends LinkTraits {
  readonly from: FloorPoint
  readonly to: FloorPoint
  /** Opens and closes it, as a door's does. Default `link 1`, `link 2` and so on. */
  readonly name?: string
}

/** The floors of a map. They lie one below another in its cells, with wall between. Lengths are metres. */
export interface Floors {
  readonly count: number
  /** From a floor's top edge to its bottom edge, and to the top edge of the next. */
  readonly depth: number
  readonly pitch: number
  /** Their ends are in the map's own coordinates. */
  readonly links: readonly (Link & { readonly name: string; readonly width: number })[]
  /** The coordinates of the mesh or the editor that the map came from. */
  readonly space: { readonly unitsPerMetre: number; readonly origin: Point & { readonly z?: number } }
  /** The floor that a `y` of the map's is on. */
  floorAt(y: number): number
  /** The height of the ground at a point of the map. */
  heightAt(x: number, y: number): number
  /** How far down its floor the second point lies from the first, or Infinity if they are on different storeys. */
  down(x0: number, y0: number, x1: number, y1: number): number
  /** Internal: keeps those of the first `count` ids that are on the floor of `y`, and returns how many. */
  keepFloor(y: number, ys: Float32Array, ids: Int32Array | Uint32Array, count: number): number
  /** Internal: adds the jumps that a body some cells across can take to the portals of a map. */
  addJumps(patches: Patches, across: number): Jumps
}
