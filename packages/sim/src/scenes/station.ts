import {
  type Area,
  createCellMap,
  createCrowd,
  type Link,
  type MapFeatures,
  type Place,
  stackMaps,
} from '../index.ts'
import { passedOn, type Scene } from './scene.ts'

/** Metres across and down each floor, and along a cell. */
const [WIDTH, DEPTH, CELL] = [100, 60, 0.5]
const [PLATFORMS, CONCOURSE, GALLERY] = [0, 1, 2]
/** Where the middle of each platform lies, and where its two flights of stairs do. */
const PLATFORM_ROWS = [10, 30, 50]
const STAIR_COLUMNS = [28, 66]
/** Metres that a flight runs, and between floors. */
const [RUN, STOREY] = [7, 4]
/** Newcomers in a second for each person of the full crowd. */
const INFLOW = 0.004

const box = (x: number, y: number, width: number, height: number): Area => ({ x, y, width, height })

function floorOf(open: readonly Area[], walls: readonly Area[], features: Partial<MapFeatures>) {
  const map = createCellMap({ width: WIDTH / CELL, height: DEPTH / CELL, cellSize: CELL, features })
  map.setWall(box(0, 0, WIDTH, DEPTH), true)
  for (const area of open) map.setWall(area, false)
  for (const area of walls) map.setWall(area, true)
  return map
}

const place = (kind: 'stall' | 'bench', x: number, y: number, facing: number): Place => ({
  name: `${kind} at ${x}, ${y}`,
  kind,
  x,
  y,
  facing: { x: 0, y: facing },
  radius: kind === 'bench' ? 1 : 0.5,
  capacity: kind === 'bench' ? 3 : 5,
})

/** Platforms below a concourse, with a gallery of shops above it. The trains and the street are the ways in and out. */
function buildStation() {
  const wells = PLATFORM_ROWS.flatMap((y) => STAIR_COLUMNS.map((x) => box(x, y - 1.5, RUN - 1, 3)))
  const flights = [7, 87].map((x) => box(x, 18.5, RUN - 1, 3))
  const trains = PLATFORM_ROWS.map((y, i) => ({ name: `train ${i + 1}`, ...box(40, y - 5, 20, 1) }))
  const streets = [0, WIDTH - 1].map((x) => ({
    name: x === 0 ? 'west gate' : 'east gate',
    ...box(x, 36, 1, 10),
  }))
  const stalls = (y: number, facing: number) => [20, 35, 50, 65, 80].map((x) => place('stall', x, y, facing))
  const floors = [
    floorOf(
      PLATFORM_ROWS.map((y) => box(4, y - 5, WIDTH - 8, 10)),
      wells,
      {
        spawns: trains,
        exits: trains,
        places: PLATFORM_ROWS.flatMap((y) => [12, 50, 86].map((x) => place('bench', x, y + 2, -1))),
      },
    ),
    floorOf([box(0, 2, WIDTH, DEPTH - 4)], [...wells, ...flights], {
      spawns: streets,
      exits: streets,
      places: stalls(57, 1),
      patrols: [
        {
          name: 'concourse',
          loop: true,
          points: [
            [20, 20],
            [80, 20],
            [80, 40],
            [20, 40],
          ].map(([x, y]) => ({ x, y })),
        },
      ],
    }),
    floorOf([box(2, 4, WIDTH - 4, DEPTH - 8)], [box(22, 18, WIDTH - 44, DEPTH - 36), ...flights], {
      places: [...stalls(5, -1), ...stalls(55, 1)],
    }),
  ]
  const up =
    (floor: number) =>
    (well: Area, i: number): Link => ({
      name: `${floor === PLATFORMS ? 'platform' : 'gallery'} stairs ${i + 1}`,
      from: { x: well.x - 0.5, y: well.y + 1.5, floor },
      to: { x: well.x - 0.5 + RUN, y: well.y + 1.5, floor: floor + 1 },
      width: well.height,
    })
  return stackMaps(floors, {
    links: [...wells.map(up(PLATFORMS)), ...flights.map(up(CONCOURSE))],
    storey: STOREY,
  })
}

export const station: Scene = {
  title: 'Station',
  summary:
    'Platforms, a concourse and a gallery, one above another. Raise an alarm, and watch the stairs queue.',
  people: 1500,
  create(options = {}) {
    const { people = station.people } = options
    const map = buildStation()
    const crowd = createCrowd({ ...passedOn(options), map, capacity: people + 1 })
    const middle = { x: WIDTH / 2, y: DEPTH / 2 - 8, floor: CONCOURSE }
    const [player] = crowd.spawn({ role: 'player', position: middle })
    crowd.spawn({ count: people })
    crowd.apply({ type: 'admit', perSecond: Math.max(0.5, people * INFLOW), upTo: crowd.size })
    const countOn = (floor: number) =>
      crowd.people.y.filter((y, id) => crowd.walking.has(id) && map.floors.floorAt(y) === floor).length
    const readout = () => ({
      platforms: countOn(PLATFORMS),
      concourse: countOn(CONCOURSE),
      gallery: countOn(GALLERY),
      left: crowd.tally.left,
    })
    const floorNames = ['Platforms', 'Concourse', 'Gallery']
    return {
      crowd,
      scenery: [],
      floorNames,
      centre: { ...crowd.space.toMap(middle) },
      player,
      subject: 0,
      readout,
    }
  },
}
