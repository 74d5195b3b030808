import { Activity, type Crowd, type Input, Mood, type Point, Role } from '@bt-ecs/sim'
import type { Action } from '../shared/stage.ts'

const nameIn = (names: object, value: number) => Object.keys(names)[Object.values(names).indexOf(value)]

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

/** What the inspector says of someone, above their tree. */
export function describePerson({ people, Person }: Crowd, entity: number) {
  const id = Person.id[entity]
  const role = people.role[id]
  const feeling =
    role === Role.Guard
      ? { Health: Math.round(people.health[id]) }
      : { Mood: nameIn(Mood, people.mood[id]), Fear: people.fear[id], Nerve: people.nerve[id] }
  return {
    title: `${role === Role.Npc ? 'Possessed civilian' : nameIn(Role, role)} #${entity}`,
    facts: { Doing: nameIn(Activity, people.activity[id]), ...feeling },
  }
}
