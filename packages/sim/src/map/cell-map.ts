import type { CellMask } from './cell-mask.ts'
import type { CellBox } from './cells.ts'
import type { Area, MapFeatures, Point } from './features.ts'
import type { Floors } from './floors.ts'
import type { Ground } from './ground.ts'
import type { Patches } from './patches.ts'

/** What has changed in a map since it was made. */
export interface CellMapState {
  readonly version: 1
  /** Identifies the map as it was made, so that the state is never loaded into another. */
  readonly fingerprint: number
  /** 1 for each open door, in the order of `features.doors`. */
  readonly doors: Uint8Array
  /** The cells in which a wall has been drawn or erased, in ascending order. */
  readonly edits: Uint32Array
}

/** A grid of square cells. Positions are metres from its top left corner, y down; outside it is wall. */
export interface CellMap {
  /** Cells across. */
  readonly width: number
  /** Cells down. */
  readonly height: number
  /** Metres along a cell's side. */
  readonly cellSize: number
  /** A `Ground` for each cell, row by row. Change it only through the methods below. */
  readonly ground: Uint8Array
  /** Goes up whenever `ground` changes, so that whatever was derived from it can be redone. */
  readonly revision: number
  /** Goes up whenever a cell is unblocked, which may make a shorter way. */
  readonly openings: number
  /** For each cell, how many metres of plain ground a metre of it is worth: 1 to 255. Fixed. */
  readonly cost: Uint8Array
  /** A `Direction` for each cell, with or without `ONE_WAY`. Fixed. */
  readonly direction: Uint8Array
  /** The most that a metre of any cell can cost. */
  readonly dearest: number
  /** Whether any cell is one-way. */
  readonly hasOneWay: boolean
  /** Spawns, exits, places, patrols and doors. Fixed. */
  readonly features: MapFeatures
  /** Only on a map from `stackMaps` or `mapFromMesh`. */
  readonly floors?: Floors
  /** The walls and closed doors. Read-only. */
  readonly obstacles: CellMask
  /** Those, and all other ground that is not plain: panic-only, costly or with a direction. Read-only. */
  readonly hindrances: CellMask

  /** The index of the cell at a position, or -1 outside the map. */
  cellAt(x: number, y: number): number
  /** The ground at a position: `Wall` outside the map. */
  groundAt(x: number, y: number): Ground
  /** Whether nothing blocks the line between two positions. Walls that touch at a corner block it. */
  lineOfSight(x0: number, y0: number, x1: number, y1: number): boolean
  /**
   * The position itself if it can be walked on, or else the centre of the nearest cell that can. Undefined
   * if there is none `within` that many metres (default: any distance).
   */
  nearestOpen(x: number, y: number, options?: { within?: number; panic?: boolean }): Point | undefined
  /**
   * A number shared by all positions that can be walked between, or 0 where one cannot walk. Panic-only
   * ground counts only with `panic`, and one-way ground counts both ways. The numbers hold until `revision` changes.
   */
  regionAt(x: number, y: number, panic?: boolean): number
  /** As `regionAt`, for the index of a cell. */
  regionOfCell(cell: number, panic: boolean): number

  /** A door is given by its name, or by its index in `features.doors`. */
  isDoorOpen(door: string | number): boolean
  /** Throws if there is no such door. */
  setDoorOpen(door: string | number, open: boolean): void
  /** Draws or erases wall in every cell that the area overlaps, doors excepted. */
  setWall(area: Area, wall: boolean): void
  /**
   * Lays wall over cells for the time being, as a crowd does for its obstacles, or lifts one such layer. The
   * ground beneath is kept, and is what edits change and `save` saves. A door is blocked only across its whole width.
   */
  setCovered(cells: readonly number[], isCovered: boolean): void

  /** Boxes of cells that hold all that has changed after a `revision`. */
  changesSince(revision: number): CellBox[]

  /** Copies the state of the doors, and the edits. */
  save(): CellMapState
  /** Returns to a saved state. `revision` goes up only if that changes a cell. */
  load(state: CellMapState): void

  /** The walkable cells as rectangles, which is what a router searches. Read-only; an edit redoes those near it. */
  patches(): Patches
}

/** The part of a map that says where one can walk now. */
export type MapView = Omit<
  CellMap,
  'features' | 'isDoorOpen' | 'setDoorOpen' | 'setWall' | 'setCovered' | 'save' | 'load'
>
