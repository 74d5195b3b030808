import { stackMaps } from '../../floors/index.ts'
import { type CellMap, checkMap, createCellMap, type MapProblem, type Point } from '../../map/index.ts'
import { type Blocking, chooseWalls, type Guess } from './blocking.ts'
import { cutCells, MAX_CELLS_PER_TILE } from './cut-cells.ts'
import { Drawing } from './drawing.ts'
import { readFeatures } from './features.ts'
import { floorsOf } from './floors.ts'
import { unitOf } from './grid.ts'
import type { Sheet } from './model.ts'
import { isMostlyOutside, withoutOutside } from './outside.ts'

/** Gives the text of a file that a level refers to. The path is relative to the level's own file. */
export type LevelLoader = (path: string) => string | Promise<string>

/** How a level's file is read. */
export interface LevelOptions {
  /** May be left out if a name such as "Walls" or "solid", or tiles' collision shapes, leave no doubt. */
  readonly blocking?: Blocking
  /** Needed if tilesets, templates, maps or levels are in other files. */
  readonly load?: LevelLoader
  /** Metres along a side of one of the editor's tiles. Default 1. */
  readonly cellSize?: number
  /** How many of the map's cells make a tile's side, from 1 to 16. Default: enough to keep the gaps open. */
  readonly cellsPerTile?: number
  /** Each tile is one cell, and a shape or line blocks every tile that it overlaps. */
  readonly wholeTiles?: boolean
  /** The path of a `.tiled-project` file, for the defaults of its classes. */
  readonly project?: string
  /** The LDtk levels, or the maps of a Tiled world, to read. Default: all that lie side by side. */
  readonly level?: string | readonly string[]
}

/** A map, and how it lies in the editor that it was drawn in. */
export interface Level {
  readonly map: CellMap
  /**
   * Lets a crowd work in the editor's pixels. It is undefined if the editor's view is skewed or stretched, as
   * with isometric tiles, or orthogonal ones that are not square.
   */
  readonly space: { readonly unitsPerMetre: number; readonly origin: Point } | undefined
  /** The tile at the map's top left corner: 0, 0 unless the map is infinite or has several parts. */
  readonly origin: Point
  /** The names of an LDtk project's levels that were not read, for the option `level`. */
  readonly otherLevels?: readonly string[]
  /** Where the editor draws a point of the map. */
  toPixels(metres: Point): Point
  /** The reverse of `toPixels`. */
  fromPixels(pixels: Point): Point
  /** What the reader passed over, and then what `checkMap` finds. */
  problems(): MapProblem[]
}

/** A level as its editor's reader gives it. */
export interface Source {
  /** The first one's tiles are those of the whole. */
  readonly sheets: readonly Sheet[]
  readonly guess: Guess
  /** What was left out. */
  readonly notes: readonly string[]
}

function checkOptions({ cellSize = 1, cellsPerTile, wholeTiles }: LevelOptions): void {
  if (!(Number.isFinite(cellSize) && cellSize > 0))
    throw new RangeError(`cellSize must be a positive number of metres, not ${cellSize}`)
  if (cellsPerTile === undefined) return
  if (!(Number.isInteger(cellsPerTile) && cellsPerTile >= 1 && cellsPerTile <= MAX_CELLS_PER_TILE))
    throw new RangeError(
      `cellsPerTile must be a whole number from 1 to ${MAX_CELLS_PER_TILE}, not ${cellsPerTile}`,
    )
  if (wholeTiles) throw new RangeError('cellsPerTile and wholeTiles cannot both be set')
}

const MOSTLY_OUTSIDE =
  'The largest part of the map has no features. If it is a void, give "blocking" "outside".'

const times = ({ x, y }: Point, scale: number) => ({ x: x * scale, y: y * scale })

export async function buildLevel({ sheets, guess, notes }: Source, options: LevelOptions): Promise<Level> {
  checkOptions(options)
  const { cellSize: tileSize = 1, cellsPerTile } = options
  const walls = chooseWalls(sheets, options.blocking, guess)
  const drawing = new Drawing(sheets, await floorsOf(sheets), walls)
  const { grid, box } = drawing
  const features = readFeatures(sheets, (...object) =>
    drawing.outlineOf(...object).points.map((point) => times(point, tileSize)),
  )
  const isPlainMap = sheets.length === 1 && grid.orientation === 'orthogonal' && walls.shapesIn.size === 0
  const { canvas, isTooLarge } = await cutCells(drawing, {
    tileSize,
    cellsPerTile,
    wholeTiles: options.wholeTiles ? 'always' : isPlainMap ? 'if harmless' : 'never',
    doors: features.doors.map((door) => ({
      ...times(door, 1 / tileSize),
      width: door.width / tileSize,
      height: door.height / tileSize,
    })),
  })
  const whole = createCellMap({ ...canvas, cellSize: tileSize / (canvas.width / box.width), features })
  const flat = walls.outside ? withoutOutside(whole) : whole
  const names = (flat.features.linkEnds ?? []).map(({ name }) => name)
  const map = new Set(names).size < names.length ? stackMaps([flat]) : flat
  const messages = [...notes, ...walls.doubts]
  if (isTooLarge)
    messages.push('The level is too large for the cells that its shapes need, so gaps may be closed.')
  const unit = unitOf(grid)
  const isToScale = grid.orientation !== 'isometric' && unit.x === unit.y
  const { toPixels, fromPixels } = drawing
  return {
    map,
    space: isToScale ? { unitsPerMetre: unit.x / tileSize, origin: toPixels({ x: 0, y: 0 }) } : undefined,
    origin: { x: box.x, y: box.y },
    toPixels: (metres) => toPixels(times(metres, 1 / tileSize)),
    fromPixels: (pixels) => times(fromPixels(pixels), tileSize),
    problems() {
      const all = isMostlyOutside(map) ? [...messages, MOSTLY_OUTSIDE] : messages
      return [...all.map((message) => ({ kind: 'level' as const, message })), ...checkMap(map)]
    },
  }
}
