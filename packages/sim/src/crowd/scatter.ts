import { type Area, type CellMap, MAX_MAP_SIDE, type Point } from '../map/index.ts'
import { isVacant } from '../modules/index.ts'
import { type CrowdSystem, BODY_GAP as GAP } from '../system/index.ts'

const ROW_GAP = GAP * Math.sqrt(0.75)
/** Metres along the side of a tile. */
const TILE = 64

/** A list of points, which may make each when it is asked for, since a million objects take 100 MB. */
export type Points = Pick<readonly Point[], 'length' | 'at'>

export const boundsOf = ({ width, height, cellSize }: CellMap): Area => ({
  x: 0,
  y: 0,
  width: width * cellSize,
  height: height * cellSize,
})

/** The connected parts of a map: how many cells each has, and the box round them. */
type Regions = Map<number, typeof NO_BOX & { cells: number }>

const NO_BOX = { left: MAX_MAP_SIDE, top: MAX_MAP_SIDE, right: 0, bottom: 0 }

const regionsByMap = new WeakMap<CellMap, { revision: number; regions: Regions; largest: number }>()

/** It takes a pass over the whole map, so it is kept until that changes. */
function regionsOf(map: CellMap) {
  const known = regionsByMap.get(map)
  if (known?.revision === map.revision) return known
  const { ofBlock, bounds } = map.patches()
  const regions: Regions = new Map()
  for (const block of ofBlock)
    for (let i = 0; i < block.length; i++) {
      const at = 4 * block[i]
      const id = map.regionOfCell(bounds[at + 1] * map.width + bounds[at], false)
      let region = regions.get(id)
      if (!region) {
        region = { cells: 0, ...NO_BOX }
        regions.set(id, region)
      }
      region.left = Math.min(region.left, bounds[at])
      region.top = Math.min(region.top, bounds[at + 1])
      region.right = Math.max(region.right, bounds[at + 2])
      region.bottom = Math.max(region.bottom, bounds[at + 3])
      if (id !== 0) region.cells += (bounds[at + 2] - bounds[at]) * (bounds[at + 3] - bounds[at + 1])
    }
  let largest = 0
  for (const [id, { cells }] of regions) if (cells > (regions.get(largest)?.cells ?? 0)) largest = id
  const found = { revision: map.revision, regions, largest }
  regionsByMap.set(map, found)
  return found
}

/** The connected part of the map with the most ground. */
export const largestRegion = (map: CellMap): number => regionsOf(map).largest

/** The rectangle round a region, so that a small one on a vast map is quick to fill. */
export function boundsOfRegion(map: CellMap, region: number): Area {
  const { left, top, right, bottom } = regionsOf(map).regions.get(region) ?? NO_BOX
  const [x, y] = [left * map.cellSize, top * map.cellSize]
  return { x, y, width: right * map.cellSize - x, height: bottom * map.cellSize - y }
}

/**
 * The vacant points of a lattice, each shaken as far as it can be without touching the next. They come as
 * x, y, x, y, since a great crowd has millions to choose from.
 */
function lattice(crowd: CrowdSystem, area: Area, spacing: number, region: number): number[] {
  const { random } = crowd
  const columns = Math.max(1, Math.floor(area.width / spacing))
  const rows = Math.max(1, Math.floor(area.height / spacing))
  const across = area.width / columns
  const down = area.height / rows
  const points: number[] = []
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) {
      const x = Math.fround(
        area.x + (column + 0.5) * across + (random.next() - 0.5) * Math.max(0, across - GAP),
      )
      const y = Math.fround(area.y + (row + 0.5) * down + (random.next() - 0.5) * Math.max(0, down - GAP))
      if (isUsable(crowd, x, y, region)) points.push(x, y)
    }
  return points
}

/** The vacant points of the tightest packing, in staggered rows, as x, y, x, y. */
function honeycomb(crowd: CrowdSystem, { x, y, width, height }: Area, region: number): number[] {
  const points: number[] = []
  for (let row = 0, down = GAP / 2; down <= height - GAP / 2; row++, down += ROW_GAP)
    for (let across = row % 2 === 0 ? GAP / 2 : GAP; across <= width - GAP / 2; across += GAP) {
      const atX = Math.fround(x + across)
      const atY = Math.fround(y + down)
      if (isUsable(crowd, atX, atY, region)) points.push(atX, atY)
    }
  return points
}

const isUsable = (crowd: CrowdSystem, x: number, y: number, region: number) =>
  isVacant(crowd, x, y) && (region === 0 || crowd.map.regionAt(x, y) === region)

const pointIn = (pairs: number[], nth: number): Point => ({ x: pairs[2 * nth], y: pairs[2 * nth + 1] })

/** Draws up to `count` of some points, all with the same chance. */
function draw({ random }: CrowdSystem, pairs: number[], count: number): Points {
  const total = pairs.length / 2
  const drawn = new Int32Array(Math.min(count, total))
  for (let nth = 0, found = 0; nth < total; nth++)
    if (random.next() * (total - nth) < count - found) drawn[found++] = nth
  // Neighbours get ids that are close, so each pass over the ids reads the map in order and stays in cache.
  const tileOf = (nth: number) => ((pairs[2 * nth + 1] / TILE) << 16) + ((pairs[2 * nth] / TILE) | 0)
  drawn.sort((a, b) => tileOf(a) - tileOf(b))
  return { length: drawn.length, at: (i) => pointIn(pairs, drawn[i]) }
}

function clip(map: CellMap, area: Area): Area {
  const bounds = boundsOf(map)
  const x = Math.max(area.x, 0)
  const y = Math.max(area.y, 0)
  const width = Math.min(area.x + area.width, bounds.width) - x
  return { x, y, width, height: Math.min(area.y + area.height, bounds.height) - y }
}

/** Up to `count` points spread over an area, tile by tile. Region 0 stands for any. */
export function scatter(crowd: CrowdSystem, count: number, wanted: Area, region: number): Points {
  const area = clip(crowd.map, wanted)
  if (!(area.width >= 0 && area.height >= 0)) return []
  let spacing = Math.max(GAP, Math.sqrt((area.width * area.height) / (2 * count + 16)))
  let pairs = lattice(crowd, area, spacing, region)
  while (pairs.length < 2 * count && spacing > GAP) {
    spacing = Math.max(GAP, spacing * 0.7)
    pairs = lattice(crowd, area, spacing, region)
  }
  if (pairs.length < 2 * count) {
    const tightest = honeycomb(crowd, area, region)
    if (tightest.length > pairs.length) pairs = tightest
  }
  return draw(crowd, pairs, count)
}

/** Up to `count` points close round a centre: in sight of it if they fit, and else where it can be walked to. */
export function gather(crowd: CrowdSystem, count: number, centre: Point): Points {
  const { map } = crowd
  const region = map.regionAt(centre.x, centre.y)
  const squared = ({ x, y }: Point) => (x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y)
  const nearest = (points: Point[]) => points.sort((a, b) => squared(a) - squared(b)).slice(0, count)
  let enough: Point[] | undefined
  for (const half of [1, 2, 4].map((times) => times * Math.sqrt(count))) {
    const square = clip(map, { x: centre.x - half, y: centre.y - half, width: 2 * half, height: 2 * half })
    const pairs = lattice(crowd, square, 1.5 * GAP, region)
    const points = Array.from({ length: pairs.length / 2 }, (_, nth) => pointIn(pairs, nth))
    const inSight = points.filter(({ x, y }) => map.lineOfSight(centre.x, centre.y, x, y))
    if (inSight.length >= count) return nearest(inSight)
    if (points.length >= count) enough ??= points
  }
  return enough ? nearest(enough) : scatter(crowd, count, boundsOfRegion(map, region), region)
}
