import { type CellMap, Ground, type Point } from '../../map/index.ts'
import { cos, sin } from '../../math/index.ts'
import { Stance } from '../../walking/index.ts'
import { MAX_PEOPLE } from '../data/checks.ts'
import type { SpawnInput } from '../data/inputs.ts'
import { Role } from '../data/people.ts'
import { join, MOST_COMPANIONS } from '../moving/groups.ts'
import type { Simulation } from '../simulation.ts'
import { addBody, addEntityFor, reserveIds, setTeam, treeAt, treeIndex } from './population.ts'
import { boundsOf, boundsOfRegion, gather, largestRegion, scatter } from './scatter.ts'

const ROLES = { civilian: Role.Civilian, guard: Role.Guard, player: Role.Player }
/** Metres within which two people who are spawned together may be companions. */
const ACQUAINTED = 8
export const TOGETHER = 0.4
/** Metres from a goal that count as there, by default. */
export const GOAL_RADIUS = 0.5

function describe(map: CellMap): string {
  const { width, height } = boundsOf(map)
  return `the map of ${width} by ${height} m`
}

/** Throws unless a person can stand at a point. */
export function checkStanding(map: CellMap, { x, y }: Point, field: string): void {
  if (map.groundAt(Math.fround(x), Math.fround(y)) < Ground.Wall) return
  const where = map.cellAt(x, y) < 0 ? `outside ${describe(map)}` : 'inside a wall'
  throw new RangeError(`${field} (${x}, ${y}) is ${where}`)
}

function findRoom(sim: Simulation, input: SpawnInput): Point[] {
  const { count = 1, position, area, goal, goalRadius = GOAL_RADIUS } = input
  const { map } = sim
  if (position && area) throw new RangeError('give a position or an area, not both')
  if (sim.walking.count + count > MAX_PEOPLE)
    throw new RangeError(`a crowd is limited to ${MAX_PEOPLE} people`)
  if (position) checkStanding(map, position, 'position')
  if (count === 0) return []
  if (position) return count === 1 ? [position] : gather(sim, count, position)
  if (area) return scatter(sim, count, area, 0)
  // A goal may lie on the map's edge or just inside a wall.
  const end = goal && map.nearestOpen(goal.x, goal.y, { within: goalRadius + map.cellSize })
  const region = end ? map.regionAt(end.x, end.y) : largestRegion(map)
  return scatter(sim, count, boundsOfRegion(map, region), region)
}

/** Adds all the people or none, and returns their ids. */
export function spawn(sim: Simulation, input: SpawnInput): number[] {
  const { count = 1, role = 'civilian', tree = role } = input
  if (role !== 'player') treeIndex(sim, tree)
  else if (input.tree !== undefined) throw new RangeError('a player runs no tree')
  const { drawn } = sim.random
  const points = findRoom(sim, input)
  if (points.length < count) {
    sim.random.drawn = drawn
    const where = input.area ? 'in the area' : 'on the map'
    if (points.length === 0)
      throw new RangeError(`there is no free ground ${where}${input.area ? `, on ${describe(sim.map)}` : ''}`)
    throw new RangeError(`count is ${count}, but there is room for only ${points.length} ${where}`)
  }
  reserveIds(sim, sim.ledger.idLimit + Math.max(count - sim.ledger.freeIds.length, 0))
  if (role !== 'player') sim.ai.reserve(treeAt(sim, treeIndex(sim, tree)), count)
  return populate(sim, points, input)
}

/** Adds a person at each point, and returns their ids. */
export function populate(sim: Simulation, points: readonly Point[], input: SpawnInput): number[] {
  const { role = 'civilian', tree = role, squad, goal, together = TOGETHER } = input
  const { people, random } = sim
  const index = role === 'player' ? 0 : treeIndex(sim, tree)
  const compiled = treeAt(sim, index)
  const isSociable = role === 'civilian' && !goal
  let leader = 0
  let companions = 0
  return points.map(({ x, y }) => {
    const id = addBody(sim, x, y)
    giveTraits(sim, id, input)
    people.tree[id] = index
    const mayJoin = leader !== 0 && companions < MOST_COMPANIONS && sim.areWithin(id, leader, ACQUAINTED)
    if (isSociable && mayJoin && random.next() < together && sim.hasClearLine(id, leader))
      join(sim, id, leader, companions++)
    else {
      leader = id
      companions = 0
    }
    const eid = addEntityFor(sim, id)
    if (role !== 'player' && people.entity[id] === eid) sim.ai.attach(eid, compiled, { squad })
    return id
  })
}

function giveTraits(sim: Simulation, id: number, input: SpawnInput): void {
  const { people, walkers, random } = sim
  const { role = 'civilian', team = role === 'guard' ? 1 : 0, goal, goalRadius = GOAL_RADIUS } = input
  people.role[id] = ROLES[role]
  people.speed[id] = input.speed ?? Math.max(0.5, Math.min(2.2, random.normal(1.34, 0.26)))
  people.nerve[id] = input.nerve ?? random.next()
  people.health[id] = 100
  setTeam(sim, id, team)
  const heading = random.between(0, 2 * Math.PI)
  walkers.headingX[id] = cos(heading)
  walkers.headingY[id] = sin(heading)
  if (goal) {
    people.goalX[id] = goal.x
    people.goalY[id] = goal.y
    people.goalRadius[id] = Math.max(goalRadius, 0.01)
  }
  if (role === 'player') {
    walkers.stance[id] = Stance.Player
    sim.ledger.players.push(id)
  } else sim.setTier(id, 0)
}
