import { cellsUnder, checkArea, checkMapSize, isEmptyBox, type MapSize } from './cells.ts'
import type { MapFeatures, Point } from './features.ts'
import { Direction, Ground, ONE_WAY } from './ground.ts'

/** What a map is made from. Arrays have one entry a cell, row by row, and are copied. */
export interface CellMapOptions {
  /** Cells across. */
  readonly width: number
  /** Cells down. */
  readonly height: number
  /** Metres along a cell's side. Default 1. */
  readonly cellSize?: number
  /** `Ground.Open` (the default), `PanicOnly` or `Wall`. Doors come from `features`. */
  readonly ground?: ArrayLike<number>
  /** Whole numbers from 1 (the default) to 255. */
  readonly cost?: ArrayLike<number>
  /** A `Direction`, to which `ONE_WAY` may be added. Default `None`. */
  readonly direction?: ArrayLike<number>
  readonly features?: Partial<MapFeatures>
}

function checkCellSize(cellSize: number): void {
  if (!(Number.isFinite(cellSize) && cellSize > 0)) {
    throw new RangeError(`cellSize must be a positive number of metres, not ${cellSize}`)
  }
}

/** Checks the options, copies them and fills in the defaults. */
export function resolveMapOptions(options: CellMapOptions) {
  const { width, height, cellSize = 1 } = options
  checkMapSize(width, height)
  checkCellSize(cellSize)
  const { spawns = [], exits = [], places = [], patrols = [], doors = [], linkEnds } = options.features ?? {}
  const features: MapFeatures = structuredClone({
    spawns,
    exits,
    places,
    patrols,
    doors,
    ...(linkEnds && { linkEnds }),
  })
  checkFeatures({ width, height, cellSize }, features)
  return {
    width,
    height,
    cellSize,
    features,
    ground: copyLayer(options, 'ground', Ground.Open, Ground.Wall),
    cost: copyLayer(options, 'cost', 1, 255),
    direction: copyLayer(options, 'direction', Direction.None, Direction.NorthEast),
  }
}

function copyLayer(options: CellMapOptions, name: 'ground' | 'cost' | 'direction', min: number, max: number) {
  const { width, height, [name]: values } = options
  const layer = new Uint8Array(width * height)
  if (!values) return min === 0 ? layer : layer.fill(min)
  if (values.length !== layer.length) {
    throw new RangeError(`${name} has ${values.length} entries, but the map has ${width} by ${height} cells`)
  }
  for (let cell = 0; cell < layer.length; cell++) {
    const value = values[cell]
    const plain = name === 'direction' && value > ONE_WAY ? value - ONE_WAY : value
    if (!Number.isInteger(value) || plain < min || plain > max) {
      const where = `column ${cell % width}, row ${Math.floor(cell / width)}`
      throw new RangeError(`${name} at ${where} must be a whole number from ${min} to ${max}, not ${value}`)
    }
    layer[cell] = value
  }
  return layer
}

/** Each cell of a door is looked up by itself. */
const MAX_DOOR_CELLS = 1_000_000

function checkFeatures(grid: MapSize, features: MapFeatures) {
  const checkInside = ({ x, y }: Point, what: string) => {
    if (!(x >= 0 && y >= 0 && x < grid.width * grid.cellSize && y < grid.height * grid.cellSize)) {
      throw new RangeError(`${what} lies outside the map, at ${x}, ${y}`)
    }
  }
  for (const list of ['spawns', 'exits', 'doors'] as const) {
    for (const [index, area] of features[list].entries()) {
      const what = `${list}[${index}] "${area.name}"`
      checkArea(area, what)
      if (isEmptyBox(cellsUnder(grid, area))) throw new RangeError(`${what} lies outside the map`)
    }
  }
  let doorCells = 0
  for (const [index, door] of features.doors.entries()) {
    const { left, top, right, bottom } = cellsUnder(grid, door)
    doorCells += (right - left) * (bottom - top)
    if (doorCells > MAX_DOOR_CELLS) {
      throw new RangeError(
        `doors[${index}] "${door.name}" takes the doors over the limit of ${MAX_DOOR_CELLS} cells`,
      )
    }
  }
  for (const [index, place] of features.places.entries()) {
    const what = `places[${index}] "${place.name}"`
    checkInside(place, what)
    const { radius, capacity, facing } = place
    if (!(Number.isFinite(radius) && radius >= 0 && Number.isInteger(capacity) && capacity >= 1)) {
      throw new RangeError(`${what} needs a radius from 0 and a whole capacity from 1`)
    }
    if (!(Math.abs(facing?.x * facing?.x + facing?.y * facing?.y - 1) < 0.01)) {
      throw new RangeError(`${what} needs a facing of length 1`)
    }
  }
  for (const [index, { name, points }] of features.patrols.entries()) {
    if (points.length === 0) throw new RangeError(`patrols[${index}] "${name}" has no points`)
    for (const [i, point] of points.entries()) checkInside(point, `Point ${i} of patrols[${index}] "${name}"`)
  }
}
