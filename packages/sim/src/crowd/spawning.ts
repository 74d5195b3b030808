import type { Tree } from 'bt-ecs'
import type { CellMap, Point } from '../map/index.ts'
import { cos, sin } from '../math/index.ts'
import { companionsOf, guardsOf, MOST_COMPANIONS, moodsOf, possessionOf } from '../modules/index.ts'
import { type CrowdSystem, GOAL_RADIUS, MAX_PEOPLE, whyNotStand } from '../system/index.ts'
import { Stance } from '../walking/index.ts'
import type { SpawnInput } from './inputs.ts'
import { peopleColumnsOf, Role } from './roles.ts'
import { boundsOf, boundsOfRegion, gather, largestRegion, type Points, scatter } from './scatter.ts'

const ROLES = { civilian: Role.Civilian, guard: Role.Guard, player: Role.Player }
/** Metres within which two people who are spawned together may be companions. */
const ACQUAINTED = 8
const TOGETHER = 0.4

/** Throws unless a person can stand at a point. */
export function checkStanding(map: CellMap, point: Point, field: string): void {
  const problem = whyNotStand(map, point)
  if (problem) throw new RangeError(`${field} (${point.x}, ${point.y}) is ${problem}`)
}

export function treeNamed({ trees }: CrowdSystem, name: string): Tree {
  const tree = trees.get(name)
  if (tree) return tree
  throw new RangeError(`the crowd has no tree ${JSON.stringify(name)}, only ${[...trees.keys()].join(', ')}`)
}

function findRoom(crowd: CrowdSystem, input: SpawnInput): Points {
  const { count = 1, goalRadius = GOAL_RADIUS } = input
  const { map, space } = crowd
  const [position, goal] = [input.position, input.goal].map((point) => point && { ...space.toMap(point) })
  const area = input.area && space.areaToMap(input.area)
  if (position && area) throw new RangeError('give a position or an area, not both')
  if (crowd.size + count > MAX_PEOPLE) throw new RangeError(`a crowd is limited to ${MAX_PEOPLE} people`)
  if (position) checkStanding(map, position, 'position')
  if (count === 0) return []
  if (position) return count === 1 ? [position] : gather(crowd, count, position)
  if (area) return scatter(crowd, count, area, 0)
  // A goal may lie on the map's edge or just inside a wall.
  const end = goal && map.nearestOpen(goal.x, goal.y, { within: goalRadius + map.cellSize })
  const region = end ? map.regionAt(end.x, end.y) : largestRegion(map)
  return scatter(crowd, count, boundsOfRegion(map, region), region)
}

/** A free point on the map for each of the people of a spawn. Throws if they do not all fit. */
export function roomFor(crowd: CrowdSystem, input: SpawnInput): Points {
  const { count = 1, area } = input
  const { drawn } = crowd.random
  const points = findRoom(crowd, input)
  if (points.length >= count) return points
  crowd.random.drawn = drawn
  const where = area ? 'in the area' : 'on the map'
  const { width, height } = boundsOf(crowd.map)
  if (points.length === 0)
    throw new RangeError(
      `there is no free ground ${where}${area ? `, on the map of ${width} by ${height} m` : ''}`,
    )
  throw new RangeError(`count is ${count}, but there is room for only ${points.length} ${where}`)
}

/** Adds all the people or none, and returns their ids. */
export function spawn(crowd: CrowdSystem, input: SpawnInput): number[] {
  const { count = 1, role = 'civilian' } = input
  if (role === 'player' && input.tree !== undefined) throw new RangeError('a player runs no tree')
  const tree = role === 'player' ? undefined : treeNamed(crowd, input.tree ?? role)
  const points = roomFor(crowd, input)
  crowd.members.reserve(count)
  if (tree) crowd.ai.reserve(tree, count)
  else possessionOf(crowd).prepare()
  return populate(crowd, points, input)
}

/** Adds a person at each point, and returns their ids. */
export function populate(crowd: CrowdSystem, points: Points, input: SpawnInput): number[] {
  const { role = 'civilian', squad, goal, together = TOGETHER } = input
  const { bodies, random, ai } = crowd
  const tree = role === 'player' ? undefined : treeNamed(crowd, input.tree ?? role)
  const kind = [...`${role} ${tree?.name}`].reduce(
    (hash, letter) => (31 * hash + letter.charCodeAt(0)) | 0,
    0,
  )
  const isSociable = role === 'civilian' && !goal
  let leader = 0
  let companions = 0
  let eid = 0
  const complete = (id: number) => {
    eid = bodies.columns.entity[id]
    giveTraits(crowd, id, input)
    const mayJoin = leader !== 0 && companions < MOST_COMPANIONS && bodies.areWithin(id, leader, ACQUAINTED)
    if (isSociable && mayJoin && random.next() < together && bodies.hasClearLine(id, leader))
      companionsOf(crowd).join(id, leader, companions++)
    else {
      leader = id
      companions = 0
    }
  }
  return Array.from({ length: points.length }, (_, i) => {
    const id = crowd.members.create(points.at(i) as Point, kind, complete)
    // One of the game's observers may have removed them.
    if (tree && bodies.columns.entity[id] === eid) ai.attach(eid, tree, { squad })
    return id
  })
}

function giveTraits(crowd: CrowdSystem, id: number, input: SpawnInput): void {
  const { random, members } = crowd
  const { walkers } = crowd.bodies
  const { role = 'civilian', team = role === 'guard' ? 1 : 0, goal, goalRadius = GOAL_RADIUS } = input
  const people = peopleColumnsOf(crowd)
  people.role[id] = ROLES[role]
  crowd.moves.setSpeed(id, input.speed ?? Math.max(0.5, Math.min(2.2, random.normal(1.34, 0.26))))
  moodsOf(crowd).columns.nerve[id] = input.nerve ?? random.next()
  guardsOf(crowd).setTeam(id, team)
  const heading = random.between(0, 2 * Math.PI)
  walkers.headingX[id] = cos(heading)
  walkers.headingY[id] = sin(heading)
  if (goal) {
    people.goalX[id] = crowd.space.toMap(goal).x
    people.goalY[id] = crowd.space.toMap(goal).y
    people.goalRadius[id] = Math.max(goalRadius, 0.01)
  }
  if (input.radius !== undefined) members.setRadius(id, input.radius)
  if (role === 'player') members.setStance(id, Stance.Player)
}
