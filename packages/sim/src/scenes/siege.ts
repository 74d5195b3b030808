import { addEntity } from 'bitecs'
import { blackboard, key } from 'bt-ecs'
import { buildTree } from 'bt-ecs/formats'
import { measure, objectivesOf, pointsAround } from 'bt-ecs/tactics'
import {
  type Area,
  createCellMap,
  createCrowd,
  crowdOf,
  guardsOf,
  leaves,
  type Place,
  queryLeaves,
} from '../index.ts'
import { arenaLeaves } from './arena-leaves.ts'
import { document } from './generated/siege.bt.ts'
import { passedOn, type Scene } from './scene.ts'

const SQUAD = 8
const DEFENDERS = 0.4
/** The castle is drawn for this many people, in metres, and grows with more. */
const PEOPLE = 240
const [WIDTH, HEIGHT] = [130, 72]
const [WALL, INNER_WALL] = [55, 105]
/** Each objective has a place of that kind. */
const POSTS = {
  camp: [12, 36],
  north: [64, 12],
  gate: [64, 36],
  south: [64, 60],
  yard: [90, 36],
  keep: [119, 36],
}

/** The keys that the scene sets for the siege's trees. */
export const siegeKeys = /* @__PURE__ */ blackboard({
  isDefending: key.boolean({ scope: 'squad' }),
  garrison: key.number({ scope: 'world' }),
})

/** The leaves that the siege has besides the crowd's. */
export const siegeLeaves = {
  ...queryLeaves,
  pointsAround,
  recharge: arenaLeaves.recharge,
  shoot: arenaLeaves.shoot,
  /** Whether someone is alive and of the other side. */
  isEnemy: measure('isEnemy', (other: number, eid, { world }) => {
    const crowd = crowdOf(world)
    const { team, health } = guardsOf(crowd).columns
    const row = crowd.bodies.rowFor(other)
    return team[row] !== team[crowd.bodies.rowFor(eid)] && team[row] !== 0 && health[row] > 0
  }),
}

/** A wall with three breaches, a yard with carts for cover, and a keep with one door. */
function layOutCastle(scale: number) {
  const box = (x: number, y: number, width: number, height: number): Area => ({
    x: Math.round(x * scale),
    y: Math.round(y * scale),
    width: Math.round(width * scale),
    height: Math.round(height * scale),
  })
  const places = Object.entries(POSTS).map(
    ([kind, [x, y]]): Place => ({
      name: kind,
      kind,
      x: x * scale,
      y: y * scale,
      facing: { x: -1, y: 0 },
      radius: 7,
      capacity: 1,
    }),
  )
  const { width, height } = box(0, 0, WIDTH, HEIGHT)
  const map = createCellMap({ width, height, features: { places } })
  for (const x of [WALL, INNER_WALL]) map.setWall(box(x, 0, 2, HEIGHT), true)
  for (const y of [9, 33, 57]) map.setWall(box(WALL, y, 2, 6), false)
  map.setWall(box(INNER_WALL, 32, 2, 8), false)
  for (const x of [44, 62, 74, 84, 96, 113])
    for (let y = x % 4 ? 4 : 6; y < HEIGHT - 2; y += 11) map.setWall(box(x, y, 1, 3), true)
  return { map, box }
}

export const siege: Scene = {
  title: 'Siege',
  summary:
    'Squads storm a castle by objectives. The garrison falls back from the wall to the yard, and then to the keep.',
  people: PEOPLE,
  create(options = {}) {
    const { people = siege.people } = options
    const scale = Math.max(1, Math.sqrt(people / PEOPLE))
    const { map, box } = layOutCastle(scale)
    const game = { leaves: { ...leaves, ...siegeLeaves } }
    const [soldier, defence, attack] = ['soldier', 'defence', 'attack'].map((tree) =>
      buildTree(document, { ...game, tree }),
    )
    const crowd = createCrowd({
      ...passedOn(options),
      map,
      // With the game's own positions, a snapshot finds the commanders in another siege by their ids.
      position: { x: [0], y: [0] },
      trees: { soldier, defence, attack, ...options.trees },
      sight: { range: 14 },
    })
    const garrison = Math.round(people * DEFENDERS)
    crowd.ai.setShared(siegeKeys.garrison, garrison)
    let squad = 0
    const sides = [
      { team: 1, size: garrison, commander: 'defence', area: box(66, 10, 16, 52) },
      { team: 2, size: people - garrison, commander: 'attack', area: box(2, 10, 20, 52) },
    ]
    for (const { team, size, commander, area } of sides) {
      for (let left = size; left > 0; left -= SQUAD) {
        crowd.spawn({
          role: 'guard',
          tree: 'soldier',
          count: Math.min(left, SQUAD),
          area,
          team,
          squad: ++squad,
          speed: 1.4,
        })
        crowd.ai.setShared(siegeKeys.isDefending, team === 1, squad)
      }
      // A commander has a tree and no body.
      crowd.ai.attach(addEntity(crowd.world), crowd.trees.get(commander) ?? soldier)
    }

    function readout() {
      const figures = objectivesOf(crowd.ai).flatMap(({ commander, objectives }) =>
        objectives
          .flatMap((objective) => (objective.objectives.length ? objective.objectives : objective))
          .map(({ name, strength }) => [`${crowd.ai.treeOf(commander)?.name} ${name}`, strength]),
      )
      return Object.fromEntries(figures)
    }
    return {
      crowd,
      scenery: [],
      centre: { x: (WIDTH * scale) / 2, y: (HEIGHT * scale) / 2 },
      player: 0,
      subject: 0,
      readout,
    }
  },
}
