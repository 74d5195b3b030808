import { removeEntity } from 'bitecs'
import type { Input, MoveInput, SetInput } from './data/inputs.ts'
import { Move, Role } from './data/people.ts'
import { addPulse } from './moods.ts'
import { halt, setOff } from './moving/moves.ts'
import { setTeam, treeIndex } from './population/population.ts'
import { demote, possess, restartTree } from './population/possession.ts'
import { checkStanding, spawn } from './population/spawning.ts'
import { HZ, type Simulation } from './simulation.ts'

/** Carries out a well-formed input, and returns the ids that it spawned. One that throws changes nothing. */
export function applyInput(sim: Simulation, input: Input): number[] {
  if ('id' in input) checkPresent(sim, input.id)
  switch (input.type) {
    case 'spawn':
      return spawn(sim, input)
    case 'remove':
      for (const id of input.ids) checkPresent(sim, id)
      for (const id of input.ids) if (sim.walking.has(id)) removeEntity(sim.world, sim.people.entity[id])
      break
    case 'pulse':
      addPulse(sim, input)
      break
    case 'focus':
      sim.ai.setFocus(input.points)
      sim.ledger.focus = input.points
      break
    case 'move':
      movePlayer(sim, input)
      break
    case 'door':
      sim.map.setDoorOpen(input.door, input.open)
      followMap(sim)
      break
    case 'wall':
      sim.map.setWall(input.area, input.solid ?? true)
      followMap(sim)
      break
    case 'possess':
      possess(sim, input.id)
      break
    case 'release':
      demote(sim, input.id)
      break
    case 'set':
      change(sim, input)
      break
    case 'admit':
      sim.ledger.admission = { perSecond: input.perSecond, upTo: input.upTo, owed: 0 }
      break
    case 'schedule': {
      const { agenda } = sim.ledger
      const step = Math.ceil(input.at * HZ - 1e-6)
      agenda.splice(agenda.findLastIndex((entry) => entry.step > step) + 1, 0, { step, input: input.input })
    }
  }
  return []
}

function checkPresent(sim: Simulation, id: number): void {
  if (!sim.walking.has(id)) throw new RangeError(`there is no person ${id}`)
}

/** Has routes and people take in a change now. Or else one that is undone would count only if a snapshot came between. */
function followMap(sim: Simulation): void {
  sim.router.followMap()
  sim.walking.listDue()
  for (let id = 1; id < sim.ledger.idLimit; id++) if (sim.walking.has(id)) sim.publish(id)
}

function movePlayer(sim: Simulation, { id, to, speed = 10, route }: MoveInput): void {
  const { people } = sim
  if (people.role[id] !== Role.Player) throw new RangeError(`person ${id} is not a player`)
  people.aimX[id] = to.x
  people.aimY[id] = to.y
  people.aimRadius[id] = 0.3
  people.speed[id] = speed
  halt(sim, id)
  if (route) setOff(sim, id, 'walk')
  else people.move[id] = Move.Following
}

function change(sim: Simulation, { id, position, health, team, tree }: SetInput): void {
  const { people } = sim
  const isPlayer = people.role[id] === Role.Player
  if (tree !== undefined && isPlayer) throw new RangeError('a player runs no tree')
  if (position) checkStanding(sim.map, position, 'position')
  if (tree !== undefined) people.tree[id] = treeIndex(sim, tree)
  if (health !== undefined) people.health[id] = health
  if (team !== undefined) setTeam(sim, id, team)
  if (position) {
    sim.walking.place(id, position.x, position.y)
    sim.publish(id)
    if (isPlayer) halt(sim, id)
  }
  if (tree !== undefined && people.role[id] !== Role.Npc) restartTree(sim, id)
  sim.wake(id)
}
