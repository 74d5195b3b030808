import { addEntity, createWorld } from 'bitecs'
import { input, key } from 'bt-ecs'
import { buildTree } from 'bt-ecs/formats'
import { claimsOf, otherHolders, pointsInGrid, source } from 'bt-ecs/tactics'
import {
  type Area,
  createCellMap,
  createCrowd,
  herdLeaves,
  herds,
  herdsOf,
  leaves,
  memory,
  memoryLeaves,
  type Place,
  queryLeaves,
} from '../index.ts'
import { document } from './generated/village.bt.ts'
import { passedOn, type Scene, type Thing } from './scene.ts'

/** Each hamlet has a square of this many metres, for so many people. */
const HAMLET = 40
const HOUSEHOLD = 50
/** Metres of open ground along the bottom, where the deer are. */
const MEADOW = 70
const DEER = 40
const WOLVES = 2

/** Beds and tools never move or change, so there is nothing of them to save. */
interface Furnished {
  readonly thingsOfKind?: Readonly<Record<string, readonly number[]>>
}

const thingsOfKind = (world: Furnished, kind = '') => world.thingsOfKind?.[kind] ?? []

/** The leaves that the village has besides the crowd's. */
export const villageLeaves = {
  ...herdLeaves,
  ...memoryLeaves,
  ...queryLeaves,
  otherHolders: otherHolders(),
  pointsInGrid,
  /** Every bed of the village. */
  beds: source('beds', (_, { world }) => thingsOfKind(world, 'bed')),
  /** Every tool of a `kind`. */
  tools: source('tools', {
    ports: { called: input(key.opaque<string>()) },
    list: (_, { world }, __, { called }) => thingsOfKind(world, called),
  }),
}

const wildlife = () =>
  memory({
    kinds: {
      deer: { notices: { wolf: 2, person: 0.5 }, range: 20, angle: 240, fade: 0.2 },
      wolf: { notices: { deer: 1 }, range: 40, angle: 360 },
    },
  })

/** A longhouse with a door in each long side, a tool shed, and four places of work. */
function layOutHamlet(left: number, top: number) {
  const box = (x: number, y: number, width: number, height: number): Area => ({
    x: left + x,
    y: top + y,
    width,
    height,
  })
  const row = (kind: Thing['kind'], count: number, x: number, y: number, pitch: number) =>
    Array.from({ length: count }, (_, i) => ({ kind, x: left + x + i * pitch, y: top + y }))
  const place = (kind: string, x: number, y: number): Place => ({
    name: `${kind} ${left} ${top}`,
    kind,
    x: left + x,
    y: top + y,
    facing: { x: 0, y: -1 },
    radius: 3,
    capacity: 1,
  })
  return {
    walls: [box(3, 3, 18, 8), box(28, 4, 9, 2), box(19, 20, 2, 2)],
    rooms: [box(4, 4, 16, 6), box(10, 3, 3, 8)],
    things: [
      ...row('bed', 3, 5, 4.8, 2),
      ...row('bed', 3, 14.5, 4.8, 2),
      ...row('bed', 3, 5, 9.2, 2),
      ...row('bed', 3, 14.5, 9.2, 2),
      ...row('axe', 6, 28.5, 6.6, 0.7),
      ...row('hoe', 6, 33, 6.6, 0.7),
    ],
    places: [place('oven', 20, 19), place('barn', 32, 15), place('field', 8, 30), place('grove', 31, 31)],
  }
}

function layOutVillage(people: number) {
  const count = Math.max(1, Math.ceil(people / HOUSEHOLD))
  const across = Math.max(2, Math.ceil(Math.sqrt(1.6 * count)))
  const down = Math.ceil(count / across)
  const hamlets = Array.from({ length: across * down }, (_, i) =>
    layOutHamlet((i % across) * HAMLET, Math.floor(i / across) * HAMLET),
  )
  const land = { x: 0, y: 0, width: across * HAMLET, height: down * HAMLET }
  const features = { places: hamlets.flatMap(({ places }) => places) }
  const map = createCellMap({ width: land.width, height: land.height + MEADOW, features })
  for (const area of hamlets.flatMap(({ walls }) => walls)) map.setWall(area, true)
  for (const area of hamlets.flatMap(({ rooms }) => rooms)) map.setWall(area, false)
  return { map, land, things: hamlets.flatMap(({ things }) => things) }
}

function furnish(things: readonly Omit<Thing, 'entity'>[]) {
  const thingsOfKind = { bed: [] as number[], axe: [] as number[], hoe: [] as number[] }
  const world = createWorld({ thingsOfKind })
  const position = { x: [0], y: [0] }
  const byEntity = new Map<number, Thing>()
  for (const thing of things) {
    const entity = addEntity(world)
    position.x[entity] = thing.x
    position.y[entity] = thing.y
    thingsOfKind[thing.kind].push(entity)
    byEntity.set(entity, { ...thing, entity })
  }
  return { world, position, byEntity }
}

export const village: Scene = {
  title: 'Village',
  summary:
    'Everyone plans their own work, and claims a bed or a tool if one is free. Deer graze, and bolt from wolves.',
  people: 2000,
  create(options = {}) {
    const { people = village.people } = options
    const { map, land, things } = layOutVillage(people)
    const { world, position, byEntity } = furnish(things)
    const game = { leaves: { ...leaves, ...villageLeaves } }
    const [villager, deer, wolf] = ['villager', 'deer', 'wolf'].map((tree) =>
      buildTree(document, { ...game, tree }),
    )
    const crowd = createCrowd<object>({
      ...passedOn(options),
      world,
      position,
      map,
      modules: [wildlife(), herds()],
      trees: { villager, deer, wolf, ...options.trees },
    })
    const meadow = { x: land.width / 2, y: land.height + MEADOW / 2 }
    const centre = { x: meadow.x, y: land.height - HAMLET / 8 }
    const spawn = (description: string, group: Parameters<typeof crowd.spawn>[0]) => {
      const ids = crowd.spawn({ together: 0, ...group })
      const entities = ids.map((id) => crowd.bodies.columns.entity[id])
      for (const entity of entities) crowd.apply({ type: 'describe', entity, as: description })
      for (const entity of description === 'person' ? [] : entities)
        crowd.apply({ type: 'perceive', entity, as: description })
      return { ids, entities }
    }
    const [player] = spawn('person', { role: 'player', position: centre }).ids
    spawn('person', { tree: 'villager', count: people, area: land })
    const area = { x: meadow.x - 8, y: meadow.y - 8, width: 16, height: 16 }
    const { entities } = spawn('deer', { tree: 'deer', count: DEER, area, speed: 1.6, radius: 0.3 })
    crowd.apply({ type: 'herd', entities, herd: 1 })
    spawn('wolf', { tree: 'wolf', count: WOLVES, position: { x: meadow.x + 35, y: meadow.y }, speed: 1.8 })

    const stored = (name: string) => crowd.ai.getShared({ ...key.number({ scope: 'world' }), name })
    function readout() {
      const held = claimsOf(crowd.ai).map(({ target }) => byEntity.get(target)?.kind)
      const beds = held.filter((kind) => kind === 'bed').length
      return {
        'beds taken': beds,
        'tools taken': held.length - beds,
        loaves: stored('loaves'),
        logs: stored('logs'),
        'deer bolting': herdsOf(crowd)
          .all()
          .reduce((sum, { isBolting, members }) => sum + (isBolting ? members.length : 0), 0),
      }
    }
    return { crowd, scenery: [], things: [...byEntity.values()], centre, player, subject: 0, readout }
  },
}
