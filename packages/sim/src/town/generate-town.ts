import { checkMapSize } from '../map/cells.ts'
import { type CellMap, createCellMap, type Point } from '../map/index.ts'
import { buildHouses, buildMainSquare, buildMarket, buildPark, buildSquare, buildTheatre } from './blocks.ts'
import { centreOf, depthIn, edgesOf, heading, inset, move, type Polygon } from './polygons.ts'
import type { Scenery } from './scenery.ts'
import { Site } from './site.ts'
import { layStreets } from './streets.ts'
import { buildWalls, isUpright, MEADOW, plantMeadow, RING_ROAD, WALL, wallOutline } from './walls.ts'

/** Settings for `generateTown`. */
export interface TownOptions {
  /** A whole number. Default 1. */
  readonly seed?: number
  /** The crowd to make room for, at about one person to 5 m² of street. Default 10,000; at most 2,000,000. */
  readonly people?: number
  /** Metres along a cell's side: 0.5 or 1. By default 0.5 up to 50,000 people, and 1 beyond. */
  readonly cellSize?: number
}

/** A map, and what it looks like. */
export interface Town {
  readonly map: CellMap
  /** Plain data, in the order to paint it. */
  readonly scenery: readonly Scenery[]
}

const MOST_PEOPLE = 2_000_000
/** Square metres within the wall's bounding box, houses included. */
const LAND_PER_PERSON = 9
const LEAST_HEIGHT = 96
const ASPECT = 1.4
/** Metres from its centre to its edge that a block needs to be anything but houses. */
const LEAST_OPEN_BLOCK = 9
/** Dealt in turn to the blocks that are large enough, which spreads each use over the town. */
const USES = [
  buildMarket,
  buildHouses,
  buildPark,
  buildHouses,
  buildTheatre,
  buildHouses,
  buildHouses,
  buildSquare,
  buildHouses,
  buildHouses,
  buildPark,
  buildHouses,
  buildMarket,
  buildHouses,
  buildHouses,
  buildSquare,
  buildHouses,
  buildHouses,
]
const BLOCKS_PER_PATROL = 3
const PAINT_ORDER: Scenery['kind'][] = [
  'street',
  'square',
  'lawn',
  'garden',
  'bench',
  'fountain',
  'stage',
  'stall',
  'building',
  'gate',
  'wall',
  'tower',
  'tree',
]

/** Makes a walled festival town. The same options give the same town in every JavaScript engine. */
export function generateTown(options: TownOptions = {}): Town {
  const site = openSite(options)
  const outline = wallOutline(site)
  const land = inset(outline, WALL + RING_ROAD)
  site.add('street', inset(outline, WALL / 2))
  const avenueEnds = chooseAvenueEnds(site, land)
  const { mainSquare, blocks, streetEnds } = layStreets(site, land, avenueEnds)
  buildWalls(site, outline, streetEnds, avenueEnds.length)
  plantMeadow(site, outline)
  buildMainSquare(site, mainSquare)
  let dealt = 0
  for (const block of blocks) {
    const isRoomy = depthIn(block, centreOf(block)) >= LEAST_OPEN_BLOCK
    const build = isRoomy ? USES[dealt++ % USES.length] : buildHouses
    build(site, block)
  }
  addPatrol(site, inset(outline, WALL + RING_ROAD / 2), 0)
  for (const block of [mainSquare, ...blocks.filter((_, i) => i % BLOCKS_PER_PATROL === 0)])
    addPatrol(site, block, 1.8)

  const scenery = PAINT_ORDER.flatMap((kind) => site.scenery.filter((shape) => shape.kind === kind))
  return { map: createCellMap(site), scenery }
}

function openSite({ seed = 1, people = 10_000, cellSize = people > 50_000 ? 1 : 0.5 }: TownOptions): Site {
  if (!Number.isSafeInteger(seed)) throw new RangeError(`A town's seed must be a whole number, not ${seed}`)
  if (!(Number.isInteger(people) && people >= 0 && people <= MOST_PEOPLE)) {
    throw new RangeError(`A town's people must be a whole number from 0 to ${MOST_PEOPLE}, not ${people}`)
  }
  if (cellSize !== 0.5 && cellSize !== 1)
    throw new RangeError(`A town's cellSize must be 0.5 or 1, not ${cellSize}`)
  const inside = Math.max(Math.sqrt((people * LAND_PER_PERSON) / ASPECT), LEAST_HEIGHT)
  const width = (Math.round(inside * ASPECT) + 2 * MEADOW) / cellSize
  const height = (Math.round(inside) + 2 * MEADOW) / cellSize
  checkMapSize(width, height)
  return new Site(width, height, cellSize, seed)
}

/** One point on each upright side of the land, or two on a long north or south side. */
function chooseAvenueEnds(site: Site, land: Polygon): Point[] {
  return edgesOf(land)
    .filter(({ along }) => isUpright(along))
    .flatMap(({ from, along, length }) => {
      const shares = Math.abs(along.x) > 0.5 && length > 150 ? [0.2, 0.8] : [0.5]
      return shares.map((share) => move(from, along, length * (share + site.random(-0.09, 0.09))))
    })
}

/** A beat round a block, some metres out from its corners. */
function addPatrol(site: Site, block: Polygon, metres: number): void {
  const centre = centreOf(block)
  const points = block.map((corner) => move(corner, heading(centre, corner), metres))
  site.features.patrols.push({ name: site.nextName('patrol'), points, loop: true })
}
