import { Ground, type Point } from '../map/index.ts'
import {
  areaOf,
  centreOf,
  depthIn,
  distance,
  edgesOf,
  extentOf,
  heading,
  inset,
  lengthwise,
  longestEdge,
  move,
  type Polygon,
  rectangle,
  reversed,
  slanted,
  split,
  turned,
  turnedBack,
} from './polygons.ts'
import type { Site } from './site.ts'

/** Metres. */
const STALL = { width: 3, depth: 2, pitch: 3.6, aisle: 7, inARow: 4 }
const BENCH = { length: 1.8, depth: 0.5, seats: 3, spacing: 11 }
const PARK_PATH = 4.5
/** Square metres of audience for one person. */
const AUDIENCE_ROOM = 1.5

/** Houses wall to wall along the streets, with gardens behind them. */
export function buildHouses(site: Site, block: Polygon): void {
  site.paint(block, Ground.Wall)
  const divide = (lot: Polygon): void => {
    if (areaOf(lot) > site.random(90, 190)) {
      const axis = lengthwise(lot)
      const through = move(centreOf(lot), axis, site.random(-0.12, 0.12) * extentOf(lot, axis))
      for (const part of split(lot, through, axis, 0)) divide(part)
    } else if (lot.some((corner) => depthIn(block, corner) < 0.01)) site.add('building', lot)
    else {
      site.add('garden', lot)
      site.addRound('tree', centreOf(lot), site.random(2, 3))
    }
  }
  divide(block)
}

/** Lawns and trees, crossed by two paths with benches. */
export function buildPark(site: Site, block: Polygon): void {
  const centre = centreOf(block)
  const way = slanted(longestEdge(block).along, site.random(-0.5, 0.5))
  site.add('square', block)
  const lawns = split(block, centre, way, PARK_PATH).flatMap((half) =>
    split(half, centre, turned(way), PARK_PATH),
  )
  for (const lawn of lawns.filter((part) => areaOf(part) > 20)) {
    site.add('lawn', lawn)
    const trees: Point[] = []
    for (let tries = areaOf(lawn) / 16; tries > 0; tries--) {
      const corner = lawn[Math.floor(site.random(0, lawn.length))]
      const at = move(
        move(centreOf(lawn), turned(way), site.random(-3, 3)),
        heading(centreOf(lawn), corner),
        site.random(0, distance(centreOf(lawn), corner)),
      )
      if (depthIn(lawn, at) > 2 && trees.every((tree) => distance(tree, at) > 4.5)) trees.push(at)
    }
    for (const tree of trees) site.addRound('tree', tree, site.random(1.7, 2.8))
    const side = longestEdge(lawn)
    const outward = turnedBack(side.along)
    addBench(site, move(move(side.from, side.along, side.length / 2), outward, 0.5 + site.cellSize), outward)
  }
  site.addPlace('spot', centre, way, 2, 6)
}

/** Rows of stalls back to back, with gaps to cut through. */
export function buildMarket(site: Site, block: Polygon): void {
  site.add('square', block)
  const { along } = longestEdge(block)
  const across = turned(along)
  const pitch = 2 * STALL.depth + STALL.aisle
  const rows = Math.ceil(extentOf(block, across) / pitch)
  const columns = Math.ceil(extentOf(block, along) / STALL.pitch)
  for (let row = -rows; row <= rows; row++) {
    for (let column = -columns; column <= columns; column++) {
      if (column % (STALL.inARow + 1) === 0) continue
      const spine = move(move(centreOf(block), across, (row + 0.5) * pitch), along, column * STALL.width)
      if (depthIn(block, spine) < STALL.depth + 1.5) continue
      for (const facing of [across, reversed(across)])
        addStall(site, move(spine, facing, STALL.depth / 2), facing)
    }
  }
}

/** An open square with a fountain, and benches round its edge. */
export function buildSquare(site: Site, block: Polygon): void {
  site.add('square', block)
  const centre = centreOf(block)
  addFountain(site, centre, Math.min(depthIn(block, centre) / 4, 3), longestEdge(block).along)
  lineEdges(inset(block, 1.5), BENCH.spacing, (at, inward) => addBench(site, at, inward))
}

/** A stage at one side of a square, with the audience's ground before it. */
export function buildTheatre(site: Site, block: Polygon): void {
  site.add('square', block)
  const centre = centreOf(block)
  addStage(site, centre, turned(longestEdge(block).along), 0.85 * depthIn(block, centre))
  lineEdges(block, BENCH.spacing, (at, inward) => addBench(site, at, inward))
}

/** The heart of the festival: the great stage to the north, a fountain to the south, and stalls all round. */
export function buildMainSquare(site: Site, square: Polygon): void {
  site.add('square', square)
  const centre = centreOf(square)
  const room = depthIn(square, centre)
  const south = { x: 0, y: 1 }
  addStage(site, move(centre, south, -0.2 * room), south, 0.58 * room)
  addFountain(site, move(centre, south, 0.45 * room), Math.min(room / 9, 4), south)
  lineEdges(inset(square, 2), STALL.pitch + 2.4, (at, inward, index) => {
    if (index % 3 === 2) addBench(site, at, inward)
    else if (at.y > centre.y - 0.6 * room) addStall(site, at, inward)
  })
}

/** Visits evenly spaced points along each edge, clear of its corners. */
function lineEdges(
  outline: Polygon,
  spacing: number,
  visit: (at: Point, inward: Point, index: number) => void,
): void {
  let index = 0
  for (const { from, along, length } of edgesOf(outline)) {
    const count = Math.floor((length - 8) / spacing) + 1
    for (let i = 0; i < count; i++)
      visit(move(from, along, length / 2 + (i - (count - 1) / 2) * spacing), turned(along), index++)
  }
}

function addStall(site: Site, at: Point, facing: Point): void {
  site.add('stall', rectangle(at, facing, STALL.width, STALL.depth), { facing })
  site.addPlace(
    'stall',
    move(at, facing, STALL.depth / 2 + 0.3 + 0.75 * site.cellSize),
    reversed(facing),
    1.2,
    4,
  )
}

function addBench(site: Site, at: Point, facing: Point): void {
  site.add('bench', rectangle(at, facing, BENCH.length, BENCH.depth), { facing })
  site.addPlace('bench', at, facing, BENCH.length / 2, BENCH.seats)
}

function addFountain(site: Site, at: Point, radius: number, way: Point): void {
  site.addRound('fountain', at, radius)
  for (const side of [turned(way), turnedBack(way)])
    site.addPlace('spot', move(at, side, radius + 2.5), reversed(side), 2, 8)
}

/** Fits a stage and its audience into a disc. */
function addStage(site: Site, centre: Point, facing: Point, room: number): void {
  const audience = 0.6 * room
  site.add('stage', rectangle(move(centre, facing, -0.65 * room), facing, 0.85 * room, 0.4 * room), {
    facing,
  })
  const capacity = Math.floor((Math.PI * audience * audience) / AUDIENCE_ROOM)
  site.addPlace('stage', move(centre, facing, 0.22 * room), reversed(facing), audience, capacity)
}
