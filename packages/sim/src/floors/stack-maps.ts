import * as v from 'valibot'
import { checkMapSize } from '../map/cells.ts'
import {
  type CellMap,
  type FloorPoint,
  type Floors,
  Ground,
  type Link,
  type MapFeatures,
} from '../map/index.ts'
import { checks } from '../system/index.ts'
import { joinEnds, linksSchema, placeLinks } from './links.ts'
import { heightOf, MAX_FLOORS, pitchOf } from './plan.ts'
import { StackedMap } from './stacked-map.ts'

/** A floor: a map, or a level or polygon map, which its `space` lines up with the others. */
export type Storey = CellMap | { readonly map: CellMap; readonly space?: Floors['space'] }

/** What `stackMaps` takes beside the floors. */
export interface StackOptions {
  /** Their ends are in the floors' own coordinates. Their widths are metres. */
  readonly links?: readonly Link[]
  /** Metres from each floor up to the next. Default 3. */
  readonly storey?: number
}

/** A floor, and the metres from the whole map's top left corner to its own. */
interface Placed extends FloorPoint {
  readonly map: CellMap
  readonly floor: number
}

const METRES = { unitsPerMetre: 1, origin: { x: 0, y: 0 } }
const isWhole = (value: number) => Math.abs(value - Math.round(value)) < 1e-6

function checkStoreys(storeys: readonly Storey[]) {
  if (!Array.isArray(storeys) || storeys.length < 1 || storeys.length > MAX_FLOORS)
    throw new RangeError(`stackMaps needs a list of 1 to ${MAX_FLOORS} maps`)
  return storeys.map((storey, floor) => {
    const { map, space = METRES } =
      'map' in Object(storey) ? (storey as Exclude<Storey, CellMap>) : { map: storey as CellMap }
    if (!map?.ground) throw new TypeError(`Floor ${floor} is not a map`)
    if (map.floors && (map.floors.count > 1 || 'z' in map.floors.space.origin))
      throw new RangeError(`Floor ${floor} has floors or heights of its own`)
    return { map, space }
  })
}

/** The rows of a map, less the gutter that one with links has. */
const rowsOf = ({ floors, height, cellSize }: CellMap) =>
  floors ? Math.round(floors.depth / cellSize) : height

/** The floors' features, on the whole map. A door whose name is taken gets its floor added. */
function mergeFeatures(placed: readonly Placed[]): MapFeatures {
  const all = <T extends FloorPoint>(listOf: (features: MapFeatures) => readonly T[] | undefined) =>
    placed.flatMap((floor) => (listOf(floor.map.features) ?? []).map((each) => moved(each, floor)))
  const moved = <T extends FloorPoint>(point: T, { x, y, floor }: Placed) => ({
    ...point,
    x: point.x + x,
    y: point.y + y,
    floor,
  })
  const names = new Set<string>()
  const doors = placed.flatMap((floor) =>
    floor.map.features.doors.map((door, index) => {
      const name = names.has(door.name) ? `${door.name}, floor ${floor.floor}` : door.name
      names.add(name)
      return { ...moved(door, floor), name, open: floor.map.isDoorOpen(index) }
    }),
  )
  return {
    spawns: all(({ spawns }) => spawns),
    exits: all(({ exits }) => exits),
    places: all(({ places }) => places),
    patrols: placed.flatMap((floor) =>
      floor.map.features.patrols.map((patrol) => ({
        ...patrol,
        points: patrol.points.map((point) => moved(point, floor)),
      })),
    ),
    doors,
    linkEnds: all(({ linkEnds }) => linkEnds),
  }
}

function mergeCells(placed: readonly Placed[], width: number, height: number, cellSize: number) {
  const ground = new Uint8Array(width * height).fill(Ground.Wall)
  const cost = new Uint8Array(width * height).fill(1)
  const direction = new Uint8Array(width * height)
  for (const { map, x, y } of placed) {
    const scale = Math.round(map.cellSize / cellSize)
    const corner = Math.round(y / cellSize) * width + Math.round(x / cellSize)
    for (let row = 0; row < rowsOf(map) * scale; row++)
      for (let column = 0; column < map.width * scale; column++) {
        const from = Math.floor(row / scale) * map.width + Math.floor(column / scale)
        const cell = corner + row * width + column
        ground[cell] = map.ground[from] === Ground.ClosedDoor ? Ground.Open : map.ground[from]
        cost[cell] = map.cost[from]
        direction[cell] = map.direction[from]
      }
  }
  return { width, height, cellSize, ground, cost, direction }
}

/** Joins maps into one, as its floors from the lowest up. They are copied, in the finest of their cells. */
export function stackMaps(
  storeys: readonly Storey[],
  options: StackOptions = {},
): CellMap & { readonly floors: Floors } {
  const schema = checks.fields({
    links: v.optional(linksSchema(), []),
    storey: v.optional(checks.between(0, 1000), 3),
  })
  const { links, storey } = checks.check(schema, options, 'stackMaps')
  const given = checkStoreys(storeys)
  const least = (values: number[]) => Math.min(...values)
  const cellSize = least(given.map(({ map }) => map.cellSize))
  const { unitsPerMetre } = given[0].space
  const origin = {
    x: least(given.map(({ space }) => space.origin.x)),
    y: least(given.map(({ space }) => space.origin.y)),
  }
  const inMetres = ({ x, y }: FloorPoint) => ({
    x: (x - origin.x) / unitsPerMetre,
    y: (y - origin.y) / unitsPerMetre,
  })
  const boxes = given.map(({ map, space }, floor) => {
    const { x, y } = inMetres(space.origin)
    if (space.unitsPerMetre !== unitsPerMetre)
      throw new RangeError(
        `Floor ${floor} has ${space.unitsPerMetre} units to a metre, and floor 0 has ${unitsPerMetre}`,
      )
    if (![map.cellSize, x, y].every((metres) => isWhole(metres / cellSize)))
      throw new RangeError(`The cells of floor ${floor} do not line up with the finest, of ${cellSize} m`)
    return { x, y, right: x + map.width * map.cellSize, bottom: y + rowsOf(map) * map.cellSize }
  })
  const width = Math.round(Math.max(...boxes.map(({ right }) => right)) / cellSize)
  const rows = Math.round(Math.max(...boxes.map(({ bottom }) => bottom)) / cellSize)
  const height = heightOf(given.length, rows, cellSize)
  checkMapSize(width, height)
  const pitch = pitchOf(rows, cellSize) * cellSize
  const placed = boxes.map(({ x, y }, floor) => ({ map: given[floor].map, x, y: y + floor * pitch, floor }))
  const features = mergeFeatures(placed)

  const declared = checks.check(linksSchema(), joinEnds(features.linkEnds ?? []), 'the links of the maps')
  const isDeclared = new Set<FloorPoint>(declared.flatMap(({ from, to }) => [from, to]))
  const toMap = (point: FloorPoint) => {
    if (isDeclared.has(point)) return point
    const { floor = 0 } = point
    const { x, y } = inMetres(point)
    if (floor >= given.length)
      throw new RangeError(`there is no floor ${floor}, only 0 to ${given.length - 1}`)
    if (!(y >= 0 && y < rows * cellSize)) throw new RangeError(`${point.x}, ${point.y} lies outside the map`)
    return { x, y: y + floor * pitch, floor }
  }
  return new StackedMap({
    ...mergeCells(placed, width, height, cellSize),
    features,
    floorCount: given.length,
    rows,
    storey,
    space: { unitsPerMetre, origin },
    links: placeLinks([...links, ...declared], toMap),
  })
}
