import { removeEntity } from 'bitecs'
import { condition, key, output } from 'bt-ecs'
import * as v from 'valibot'
import { guardsOf, port, possessionOf } from '../modules/index.ts'
import { type CrowdModule, type CrowdSystem, checks, crowdOf, MAX_PEOPLE } from '../system/index.ts'
import type { MoveInput, RemoveInput, SetInput, SpawnInput } from './inputs.ts'
import { PEOPLE_COLUMNS, type PeopleModule, peopleColumnsOf, Role } from './roles.ts'
import { checkStanding, spawn, treeNamed } from './spawning.ts'
import { type People, peopleOf } from './views.ts'

const { area, between, distance, flag, input, listOf, oneOf, point, row: id, text, whole } = checks
/** The schema of a person's speed. */
export const speed = v.optional(between(0.1, 10))
const team = v.optional(whole(0, 255))
const share = v.optional(between(0, 1))

const CHECKS = {
  spawn: input({
    count: v.optional(whole(0, MAX_PEOPLE)),
    position: v.optional(point),
    area: v.optional(area),
    role: v.optional(oneOf('civilian', 'guard', 'player')),
    tree: v.optional(text),
    speed,
    radius: v.optional(between(0.1, 2)),
    nerve: share,
    goal: v.optional(point),
    goalRadius: v.optional(distance),
    together: share,
    team,
    squad: v.optional(whole(0, 65_535)),
  }),
  remove: input({ ids: listOf(id) }),
  move: input({ id, to: point, speed, route: v.optional(flag) }),
  set: input({
    id,
    position: v.optional(point),
    health: v.optional(between(0, 100)),
    team,
    tree: v.optional(text),
  }),
}

/** Metres from where a player is sent that count as there. */
const PLAYER_RADIUS = 0.3

function checkPresent({ walking }: CrowdSystem, id: number): void {
  if (!walking.has(id)) throw new RangeError(`there is no person ${id}`)
}

function remove(crowd: CrowdSystem, { ids }: RemoveInput): void {
  for (const id of ids) checkPresent(crowd, id)
  // A stop hook may spawn someone under an id that is later in the list.
  const serials = ids.map((id) => crowd.bodies.columns.serial[id])
  for (const [i, id] of ids.entries())
    if (crowd.bodies.columns.serial[id] === serials[i])
      removeEntity(crowd.world, crowd.bodies.columns.entity[id])
}

function movePlayer(crowd: CrowdSystem, { id, to, speed = 10, route }: MoveInput): void {
  const { moves, space, bodies } = crowd
  checkPresent(crowd, id)
  if (peopleColumnsOf(crowd).role[id] !== Role.Player) throw new RangeError(`person ${id} is not a player`)
  const goal = route ? space.toMap(to) : space.toward(to, bodies.walkers.y[id])
  moves.halt(id)
  moves.setSpeed(id, speed)
  if (route) moves.toPoint(id, goal, PLAYER_RADIUS, 'walk')
  else moves.follow(id, goal)
}

function change(crowd: CrowdSystem, { id, position: given, health, team, tree: name }: SetInput): void {
  const position = given && { ...crowd.space.toMap(given) }
  const { ai, moves, members, bodies } = crowd
  checkPresent(crowd, id)
  const isPlayer = peopleColumnsOf(crowd).role[id] === Role.Player
  if (name !== undefined && isPlayer) throw new RangeError('a player runs no tree')
  if (position) checkStanding(crowd.map, position, 'position')
  const tree = name === undefined ? undefined : treeNamed(crowd, name)
  if (health !== undefined) guardsOf(crowd).setHealth(id, health)
  if (team !== undefined) guardsOf(crowd).setTeam(id, team)
  if (position && isPlayer) moves.halt(id)
  if (position) members.place(id, position)
  moves.wake(id)
  if (!tree) return
  const eid = bodies.columns.entity[id]
  const possession = possessionOf(crowd)
  const wasHeld = possession.isHeld(id)
  possession.demote(id)
  if (crowd.has(eid)) ai.attach(eid, tree, { squad: ai.has(eid) ? ai.squadOf(eid) : 0 })
  if (crowd.has(eid) && wasHeld) possession.hold(id)
}

/** The module of the ready-made crowd's own people: their roles and goals, and the inputs that go by their ids. */
export const people = (): CrowdModule<PeopleModule & { view?: People }, typeof PEOPLE_COLUMNS> => ({
  name: 'people',
  columns: PEOPLE_COLUMNS,
  start: (crowd, columns) => ({
    columns,
    view: undefined,
    onNewColumns() {
      this.view = this.view ? Object.assign(this.view, peopleOf(crowd)) : peopleOf(crowd)
    },
    inputs: {
      spawn: { check: CHECKS.spawn, apply: (input: SpawnInput) => spawn(crowd, input) },
      remove: { check: CHECKS.remove, apply: (input: RemoveInput) => remove(crowd, input), rows: ['ids'] },
      move: { check: CHECKS.move, apply: (input: MoveInput) => movePlayer(crowd, input), rows: ['id'] },
      set: { check: CHECKS.set, apply: (input: SetInput) => change(crowd, input), rows: ['id'] },
    },
    check(saved) {
      checks.checkBelow(saved.columns.role, 'role', Role.Player + 1)
      checks.checkNumbers(saved.columns, ['goalX', 'goalY', 'goalRadius'])
    },
  }),
})

/** Whether the person was spawned with a goal, which it writes out. */
export const hasGoal = condition('hasGoal', {
  ports: { to: port.pointOut(), within: output(key.number()) },
  test(eid, { world }, ports) {
    const crowd = crowdOf(world)
    if (crowd.modules.people === undefined) return false
    const id = crowd.bodies.rowFor(eid)
    const { goalX, goalY, goalRadius } = peopleColumnsOf(crowd)
    if (goalRadius[id] === 0) return false
    ports.to.x = goalX[id]
    ports.to.y = goalY[id]
    ports.within = goalRadius[id]
    return true
  },
})
