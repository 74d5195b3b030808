import { addComponent, addEntity } from 'bitecs'
import type { Tree } from 'bt-ecs'
import { resized } from '../../math/columns.ts'
import { settle } from '../moving/moves.ts'
import type { Simulation } from '../simulation.ts'

/** Makes room for ids below a limit. */
export function reserveIds(sim: Simulation, limit: number): void {
  const { people } = sim
  if (limit <= sim.found.length) return
  const capacity = Math.max(limit, Math.ceil(1.5 * sim.found.length), 256)
  people.entity = resized(people.entity, capacity)
  sim.takeColumns(people)
  sim.found = new Int32Array(capacity)
  sim.routed = new Int32Array(capacity)
  sim.router.reserve(capacity)
}

/** Puts a body on the map under a blank id. It has no entity yet. */
export function addBody(sim: Simulation, x: number, y: number): number {
  const { ledger, people } = sim
  const id = ledger.freeIds.pop() ?? ledger.idLimit++
  reserveIds(sim, ledger.idLimit)
  sim.walking.add(id, x, y)
  if (people.x !== sim.walkers.x) sim.followWalkers()
  people.serial[id] = ++ledger.tally.spawned
  return id
}

/** Gives a person an entity. The game's observers run here, so the person must be complete. */
export function addEntityFor(sim: Simulation, id: number): number {
  const { Person, world } = sim
  const eid = addEntity(world)
  const index = eid & sim.entityMask
  if (index >= Person.id.length) {
    const length = Math.max(index + (index >> 1), sim.found.length)
    Person.id = resized(Person.id, length)
    Person.x = resized(Person.x, length)
    Person.y = resized(Person.y, length)
  }
  Person.id[index] = id
  sim.people.entity[id] = eid
  sim.publish(id)
  addComponent(world, eid, Person)
  return eid
}

/** Frees all that a person holds. It runs however their entity came to be removed, and by whom. */
export function forget(sim: Simulation, eid: number): void {
  const { ledger, people } = sim
  if (sim.idOf(eid) !== 0 && sim.ai.has(eid)) sim.ai.detach(eid)
  const id = sim.idOf(eid)
  if (id === 0) return
  sim.places.release(id)
  sim.exits.release(id)
  sim.router.cancel(id)
  sim.router.setDistant(id, false)
  sim.walking.remove(id)
  setTeam(sim, id, 0)
  settle(sim, id, 0)
  if (ledger.players.includes(id)) ledger.players.splice(ledger.players.indexOf(id), 1)
  const possessed = ledger.possessed.findIndex((entry) => entry.id === id)
  if (possessed >= 0) ledger.possessed.splice(possessed, 1)
  // A column that nobody has written to takes no memory, so it is left that way.
  for (let i = 0; i < sim.columns.length; i++) if (sim.columns[i][id] !== 0) sim.columns[i][id] = 0
  people.entity[id] = sim.Person.id[eid & sim.entityMask] = 0
  ledger.freeIds.push(id)
}

export function setTeam({ people, ledger }: Simulation, id: number, team: number): void {
  const before = people.team[id]
  if (before !== 0) ledger.teamSizes[before]--
  if (team !== 0) ledger.teamSizes[team]++
  ledger.enlisted += Number(team !== 0) - Number(before !== 0)
  people.team[id] = team
}

/** The index of a tree's name among the crowd's. */
export function treeIndex(sim: Simulation, name: string): number {
  const names = [...sim.trees.keys()]
  if (names.includes(name)) return names.indexOf(name)
  throw new RangeError(`the crowd has no tree ${JSON.stringify(name)}, only ${names.join(', ')}`)
}

export const treeAt = (sim: Simulation, index: number): Tree => [...sim.trees.values()][index]
