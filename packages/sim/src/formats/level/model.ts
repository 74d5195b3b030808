import type { Area, Point } from '../../map/index.ts'

// What every editor's file is read into. Its terms are Tiled's, and its lengths are pixels.

/** By name in lower case. The members of a class follow its name and a dot. */
export type Properties = ReadonlyMap<string, unknown>

/** A tile, an object or a layer. */
export interface Owner {
  readonly class?: string
  readonly properties: Properties
}

/** A box, unless it says otherwise, rotated in degrees about its position. */
export interface Shape {
  readonly x?: number
  readonly y?: number
  readonly width?: number
  readonly height?: number
  readonly rotation?: number
  readonly ellipse?: boolean
  readonly capsule?: boolean
  readonly polygon?: readonly Point[]
  readonly polyline?: readonly Point[]
}

export interface Outline {
  readonly points: readonly Point[]
  readonly isClosed: boolean
}

/** The collision shapes of a tile, on its image. */
export interface Collision {
  readonly width: number
  readonly height: number
  readonly outlines: readonly Outline[]
  /** How far from its place in a layer the image is drawn. */
  readonly shift: Point
  /** Whether the image is scaled to the map's tiles, and whether it then keeps its proportions. */
  readonly fitsGrid: boolean
  readonly keepsAspect: boolean
}

export interface Tile extends Owner {
  /** The shapes are read only if they are used. */
  readonly collision?: () => Collision
}

export interface LevelObject extends Shape, Owner {
  readonly id?: number
  readonly name?: string
  /** For a tile object: its tile, its id with the flips, and which of its points its position is. */
  readonly tile?: Tile
  readonly gid?: number
  readonly alignment?: string
  /** For a tile object, how far from its position its tileset has it drawn. */
  readonly shift?: Point
  /** What is wrong with its shape, which matters only if that is used. */
  readonly flaw?: unknown
}

/** A rectangle of tile ids, placed in tiles. */
export interface Chunk extends Point {
  readonly width: number
  /** A small file can hold many tiles, so they are unpacked only while they are needed. */
  decode(): Promise<Uint32Array>
}

export interface Layer extends Owner {
  /** Its name, after those of the groups that it is in. */
  readonly path: readonly string[]
  /** With those of its groups. */
  readonly offset: Point
  readonly chunks: readonly Chunk[]
  readonly objects: readonly LevelObject[]
}

export interface Grid {
  readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal'
  readonly tilewidth: number
  readonly tileheight: number
  readonly hexsidelength?: number
  readonly staggeraxis?: 'x' | 'y'
  readonly staggerindex?: 'odd' | 'even'
}

/** Layers on one grid: a Tiled map, or a layer of an LDtk level. */
export interface Sheet {
  /** For errors, where there are several. */
  readonly name?: string
  readonly grid: Grid
  /** Where the grid begins: the top left of its first tile, or the top corner of an isometric one. */
  readonly at: Point
  /** The tiles that are part of the level. All that no sheet has is wall. */
  readonly floor?: Area | 'all in use'
  readonly layers: readonly Layer[]
  /** The tiles of which something is known. Sheets may share a set. */
  readonly tilesets: readonly ReadonlyMap<number, Tile>[]
  tileOf(gid: number): Tile | undefined
}

/** What is left of a tile id without its four flip flags. */
export const TILE_BITS = 0x0fffffff
