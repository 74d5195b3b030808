import { type Crowd, createCrowd, MAX_PEOPLE } from '../index.ts'
import { passedOn, type Scene, type SceneOptions, type Stage, townFor } from './scene.ts'

const SQUAD = 5
/** The share of each place's spots that is taken at the start. */
const OCCUPIED = 0.7
/** Newcomers in a second for each person of the full crowd, which more than makes up for those who go home. */
const INFLOW = 0.002

/** Squads stand at points of the patrol routes, or anywhere on a map that has none. */
function postGuards(crowd: Crowd, count: number): void {
  const { map } = crowd
  const { patrols } = map.features
  for (let squad = 0; squad * SQUAD < count; squad++) {
    const points = patrols[squad % patrols.length]?.points
    const post = points?.[Math.floor(squad / patrols.length) % points.length]
    const position = post && map.nearestOpen(post.x, post.y)
    crowd.spawn({ role: 'guard', count: Math.min(SQUAD, count - squad * SQUAD), squad, position, speed: 1.2 })
  }
}

/** Some start at the places, so that the town is in full swing from the first step. Returns how many. */
function fillPlaces(crowd: Crowd, most: number): number {
  const { places } = crowd.map.features
  const share = Math.min(OCCUPIED, most / places.reduce((sum, { capacity }) => sum + capacity, 1))
  const before = crowd.size
  for (const { kind, x, y, radius, capacity } of places) {
    const count = Math.floor(capacity * share)
    if (crowd.map.regionAt(x, y) === 0) continue
    const area = { x: x - 0.7 * radius, y: y - 0.7 * radius, width: 1.4 * radius, height: 1.4 * radius }
    const isRoomy = kind === 'stage' && count < area.width * area.height
    crowd.spawn({ count, together: 0, ...(isRoomy ? { area } : { position: { x, y } }) })
  }
  return crowd.size - before
}

function livingTown(options: SceneOptions, people: number, guards: number): Stage {
  const { map, scenery, centre } = townFor(options, people)
  const crowd = createCrowd({
    ...passedOn(options),
    map,
    capacity: Math.min(people + guards + 1, MAX_PEOPLE),
  })
  const [player] = crowd.spawn({ role: 'player', position: centre })
  const settled = fillPlaces(crowd, people / 4)
  postGuards(crowd, guards)
  crowd.spawn({ count: people - settled })
  crowd.setFocus([centre])
  if (map.features.spawns.length > 0)
    crowd.apply({ type: 'admit', perSecond: Math.max(0.5, people * INFLOW), upTo: crowd.size })
  const readout = () => ({ people: crowd.size, left: crowd.tally.left })
  return { crowd, scenery, centre, player, subject: 0, readout }
}

export const festival: Scene = {
  title: 'Festival',
  summary: 'A walled town on market day, with three guards to every hundred visitors.',
  people: 10_000,
  create(options = {}) {
    const { people = festival.people } = options
    return livingTown(options, people, Math.round(people * 0.03))
  },
}

export const city: Scene = {
  title: 'City',
  summary: 'The same life on a far larger map. Distant people think and move less often.',
  people: 100_000,
  create(options = {}) {
    const { people = city.people } = options
    return livingTown(options, people, Math.round(people * 0.005))
  },
}

export const evacuation: Scene = {
  title: 'Evacuation',
  summary: 'After five seconds an alarm sounds, and everyone makes for the gates.',
  people: 5000,
  create(options = {}) {
    const { people = evacuation.people } = options
    const { map, scenery, centre } = townFor(options, people)
    const crowd = createCrowd({ ...passedOn(options), map, capacity: people })
    crowd.spawn({ count: people })
    crowd.setFocus([centre])
    const alarm = {
      type: 'pulse',
      kind: 'scare',
      position: centre,
      radius: Infinity,
      seconds: 86_400,
    } as const
    crowd.apply({ type: 'schedule', at: 5, input: alarm })
    const readout = () => ({ out: crowd.tally.left, total: people })
    return { crowd, scenery, centre, player: 0, subject: 0, readout }
  },
}
