import type { Tree } from 'bt-ecs'
import { Role } from '../data/people.ts'
import type { Simulation } from '../simulation.ts'
import { treeAt } from './population.ts'

/** Metres between centres at which a player touches someone. */
export const TOUCH = 0.7
/** People are demoted at this many times the distance at which they were promoted. */
const LET_GO = 3

/** The player nearest to someone, or 0. */
export function nearestPlayer(sim: Simulation, id: number): number {
  const { players } = sim.ledger
  let nearest = 0
  for (let i = 0; i < players.length; i++)
    if (nearest === 0 || sim.distanceBetween(id, players[i]) < sim.distanceBetween(id, nearest))
      nearest = players[i]
  return nearest
}

function distanceToPlayer(sim: Simulation, id: number): number {
  const player = nearestPlayer(sim, id)
  return player === 0 ? Infinity : sim.distanceBetween(id, player)
}

/** Only the tree changes. The body, mood and companions stay, so nothing jumps. */
function promote(sim: Simulation, id: number, held: boolean): void {
  const eid = sim.people.entity[id]
  sim.people.role[id] = Role.Npc
  sim.ledger.possessed.push({ id, held })
  sim.setTier(id, 0)
  sim.ai.attach(eid, sim.trees.get('npc') as Tree, { pinned: true, squad: sim.squadOf(eid) })
}

export function demote(sim: Simulation, id: number): void {
  const { people } = sim
  const { possessed } = sim.ledger
  const index = possessed.findIndex((entry) => entry.id === id)
  if (index < 0) return
  possessed.splice(index, 1)
  people.role[id] = Role.Civilian
  sim.setTier(id, people.tier[id])
  restartTree(sim, id)
}

/** Starts a person's own tree afresh, in the coming step. */
export function restartTree(sim: Simulation, id: number): void {
  const eid = sim.people.entity[id]
  sim.ai.attach(eid, treeAt(sim, sim.people.tree[id]), { squad: sim.squadOf(eid) })
  sim.wake(id)
}

/** Frees a place in a full pool, by demoting whoever is furthest from a player and beyond `metres`. */
function makeRoom(sim: Simulation, metres: number): boolean {
  const { possessed } = sim.ledger
  if (possessed.length < sim.settings.possession.pool) return true
  let furthest = 0
  let most = metres
  for (const { id, held } of possessed) {
    const distance = distanceToPlayer(sim, id)
    if (held || distance <= most) continue
    most = distance
    furthest = id
  }
  demote(sim, furthest)
  return furthest !== 0
}

/** Promotes someone until they are released. */
export function possess(sim: Simulation, id: number): void {
  const entry = sim.ledger.possessed.find((each) => each.id === id)
  if (entry) entry.held = true
  else if (sim.people.role[id] !== Role.Civilian) throw new RangeError(`person ${id} is not a civilian`)
  else if (makeRoom(sim, -1)) promote(sim, id, true)
  else
    throw new RangeError(`all ${sim.settings.possession.pool} places of the pool are held: release someone`)
}

/** Promotes those whom a player comes close to, and demotes those left behind. */
export function updatePossession(sim: Simulation): void {
  const { people, ledger } = sim
  const { players, possessed } = ledger
  const { pool, within } = sim.settings.possession
  const reach = Math.max(within, TOUCH)
  for (let i = possessed.length - 1; i >= 0; i--)
    if (!possessed[i].held && distanceToPlayer(sim, possessed[i].id) > LET_GO * reach)
      demote(sim, possessed[i].id)
  for (let i = 0; i < players.length; i++) {
    const player = players[i]
    // One a step, the nearest, since the hooks that promotion runs may use the list of neighbours too.
    let nearest = 0
    let least = Infinity
    for (let j = sim.walking.near(people.x[player], people.y[player], reach, sim.found) - 1; j >= 0; j--) {
      const id = sim.found[j]
      const distance = sim.distanceBetween(id, player)
      // Nobody gives up a seat or a place in a queue just because a player passes.
      const isWanted = distance <= TOUCH || (people.place[id] === 0 && possessed.length < pool)
      if (people.role[id] !== Role.Civilian || !isWanted || distance >= least) continue
      if (!sim.hasClearLine(id, player)) continue
      least = distance
      nearest = id
    }
    if (nearest !== 0 && makeRoom(sim, TOUCH)) promote(sim, nearest, false)
  }
}
