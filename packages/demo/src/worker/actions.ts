import { type Crowd, type Input, type Point, Role } from '@bt-ecs/sim'
import type { Action } from '../protocol/stage.ts'

const playerOf = ({ people }: Crowd) =>
  people.role.findIndex((role, id) => role === Role.Player && people.entity[id] !== 0)

function openGroundNear({ map }: Crowd, { x, y }: Point): Point {
  const open = map.nearestOpen(x, y)
  if (!open) throw new Error('There is no open ground on this map.')
  return open
}

/** The crowd's input for something that the user did. `subject` is the id of whom the scene is about. */
export function inputFor(crowd: Crowd, subject: number, action: Action): Input {
  switch (action.type) {
    case 'walk': {
      const id = playerOf(crowd)
      const { to, speed, route } = action
      if (id < 0) return { type: 'spawn', role: 'player', position: openGroundNear(crowd, to) }
      const { x, y } = crowd.people
      if (speed === 0) return { type: 'move', id, to: { x: x[id], y: y[id] } }
      return { type: 'move', id, to: route ? openGroundNear(crowd, to) : to, speed, route }
    }
    case 'togglePossession': {
      const id = crowd.Person.id[action.entity]
      return { type: crowd.people.role[id] === Role.Npc ? 'release' : 'possess', id }
    }
    case 'subject':
      return { ...action, type: 'set', id: subject }
    case 'place':
      return { type: 'set', id: playerOf(crowd), position: openGroundNear(crowd, action.at) }
    default:
      return action
  }
}
