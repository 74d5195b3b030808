import { type Crowd, type Input, type Point, Role } from '@bt-ecs/sim'
import type { Action } from '../protocol/stage.ts'

/** Metres from where the player is sent that count as there. */
const NEAR_ENOUGH = 0.3

const ALARM = {
  type: 'pulse',
  kind: 'scare',
  position: { x: 0, y: 0 },
  radius: Infinity,
  seconds: 60,
} as const

/** The player's id, or -1. */
export const playerOf = ({ people, bodies }: Crowd): number =>
  bodies.players.find((id) => people.entity[id] !== 0) ?? -1

/** From a point of the map, to one of the game's. */
function openGroundNear({ map, space }: Crowd, { x, y }: Point): Point {
  const open = map.nearestOpen(x, y)
  if (!open) throw new Error('There is no open ground on this map.')
  return space.toGame(open)
}

function walk(crowd: Crowd, { to, speed, route }: Action & { type: 'walk' }): void {
  const id = playerOf(crowd)
  const { x, y, entity } = crowd.people
  const here = crowd.space.toGame({ x: x[id], y: y[id] })
  // A held key aims far beyond the edge of the floor.
  const ahead = { ...here, x: to.x, y: here.y + to.y - y[id] }
  if (id < 0) crowd.spawn({ role: 'player', position: openGroundNear(crowd, to) })
  else if (speed === 0) crowd.apply({ type: 'move', id, to: here })
  else if (!route) crowd.apply({ type: 'move', id, to: ahead, speed })
  else crowd.moveTo(entity[id], openGroundNear(crowd, to), { speed, within: NEAR_ENOUGH, partial: true })
}

function togglePossession(crowd: Crowd, entity: number): void {
  const id = crowd.Person.id[entity]
  try {
    crowd.apply({ type: crowd.people.role[id] === Role.Npc ? 'release' : 'possess', id })
  } catch (cause) {
    const [, most] = /^all (\d+) places/.exec((cause as Error).message) ?? []
    throw most
      ? new Error(`Only ${most} people can be possessed at once. Pick one of them to let them go.`, { cause })
      : cause
  }
}

/** An input at a point or in an area of the map, with the floor that the game knows it by. */
function inGame({ space }: Crowd, input: Input): Input {
  if (input.type === 'pulse') return { ...input, position: space.toGame(input.position) }
  return input.type === 'wall' ? { ...input, area: { ...input.area, ...space.toGame(input.area) } } : input
}

/** Does to the crowd what the user did. `subject` is the id of whom the scene is about. */
export function perform(crowd: Crowd, subject: number, action: Action): void {
  if (action.type === 'walk') walk(crowd, action)
  else if (action.type === 'togglePossession') togglePossession(crowd, action.entity)
  else if (action.type === 'subject') crowd.apply({ ...action, type: 'set', id: subject })
  else if (action.type === 'place')
    crowd.apply({ type: 'set', id: playerOf(crowd), position: openGroundNear(crowd, action.at) })
  // Nobody could gather round an act on a roof, so it comes down to the street.
  else if (action.type === 'pulse' && action.kind === 'attract')
    crowd.apply({ ...action, position: openGroundNear(crowd, action.position) })
  else if (action.type === 'alarm') crowd.apply(ALARM)
  else crowd.apply(inGame(crowd, action))
}
