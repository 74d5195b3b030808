import { removeEntity } from 'bitecs'
import { type ArchiveFormat, readArchive, SnapshotError, writeArchive } from 'bt-ecs'
import { createRandom } from '../../math/index.ts'
import { addEntityFor, reserveIds } from '../population/population.ts'
import type { Simulation } from '../simulation.ts'
import { capture, rulesOf, type Saved } from './capture.ts'
import { checkContents, checkOutline } from './check-snapshot.ts'
import { refusing } from './reading.ts'

const SNAPSHOT: ArchiveFormat = { name: 'crowd snapshot', magic: 'BTCS', version: 1 }

/** Refuses now what a restore could find out only halfway through. */
function checkRestorable({ ai, people, trees }: Simulation): void {
  let agents = 0
  for (const eid of people.entity) {
    const tree = ai.treeOf(eid)
    if (tree && trees.get(tree.name) !== tree)
      throw new SnapshotError(`someone runs a tree "${tree.name}" that the crowd was not given: use setTree`)
    if (tree) agents++
  }
  if (agents < ai.size)
    throw new SnapshotError(
      'crowd.ai has agents that are not people: give them a behaviour system of their own',
    )
}

export function snapshot(sim: Simulation): Uint8Array {
  checkRestorable(sim)
  return writeArchive(SNAPSHOT, capture(sim))
}

function checkFits(sim: Simulation, saved: Saved): void {
  const fail = (problem: string) => {
    throw new SnapshotError(`the crowd snapshot was taken ${problem}`)
  }
  const isSameMap =
    saved.map.fingerprint === sim.map.save().fingerprint &&
    saved.holders.length === sim.places.holders.length &&
    saved.bound.length === sim.exits.bound.length
  if (!isSameMap) fail('on another map')
  for (const [name, rule] of Object.entries(rulesOf(sim))) {
    const [then, now] = [saved.rules[name as keyof Saved['rules']], rule].map((each) => JSON.stringify(each))
    if (then !== now) fail(`with ${name} ${then}, and this crowd has ${now}`)
  }
  for (const name of saved.trees)
    if (!sim.trees.has(name)) fail(`with a tree ${JSON.stringify(name)}: pass it to createCrowd in "trees"`)
}

/** Saved entities to current ones. Those that are not people belong to the game, and keep their ids. */
class Renumbering extends Map<number, number> {
  override get(eid: number): number {
    return super.get(eid) ?? eid
  }
}

/** People who are here both before and after keep their entities, and so the game's components on them. */
function matchEntities(sim: Simulation, saved: Saved, formerSerials: Int32Array) {
  const { people, Person, entityMask } = sim
  const stale: number[] = []
  for (let id = 1; id < people.entity.length; id++) {
    if (people.entity[id] === 0 || formerSerials[id] === people.serial[id]) continue
    stale.push(people.entity[id])
    Person.id[people.entity[id] & entityMask] = 0
    people.entity[id] = 0
  }
  const entities = new Renumbering()
  for (let id = 1; id < saved.entities.length; id++) {
    if (saved.entities[id] === 0) continue
    const eid = people.entity[id] || addEntityFor(sim, id)
    entities.set(saved.entities[id], eid)
    Person.x[eid & entityMask] = saved.x[id]
    Person.y[eid & entityMask] = saved.y[id]
  }
  return { entities, stale }
}

/** Checks a snapshot, and loads the map and the bodies on it. Those two check themselves. */
function open(sim: Simulation, bytes: Uint8Array | ArrayBuffer, step: number | undefined): Saved {
  const saved = readArchive(SNAPSHOT, bytes).data
  checkOutline(saved)
  checkFits(sim, saved)
  checkContents(sim, saved)
  sim.router.checkState(saved.router)
  if (step !== undefined && step !== saved.walking.steps)
    throw new SnapshotError(
      `the recording begins at step ${step}, but its snapshot at ${saved.walking.steps}`,
    )
  const before = sim.map.save()
  sim.map.load(saved.map)
  try {
    sim.walking.load(saved.walking)
  } catch (error) {
    sim.map.load(before)
    throw error
  }
  return saved
}

/** Returns to a snapshot, which must be of `step` if that is given. */
export function restore(sim: Simulation, bytes: Uint8Array | ArrayBuffer, step?: number): void {
  const saved = refusing(SNAPSHOT.name, () => open(sim, bytes, step))
  const { people } = sim
  sim.router.load(saved.router)
  sim.followWalkers()
  sim.now = saved.walking.steps
  sim.seed = saved.seed
  sim.random = createRandom(saved.seed)
  sim.random.drawn = saved.drawn
  // Copies, since the saved arrays would keep the whole snapshot in memory.
  const { teamSizes, settled } = saved.ledger
  sim.ledger = { ...saved.ledger, teamSizes: teamSizes.slice(), settled: settled.slice() }
  sim.places.load(saved.holders)
  sim.exits.bound.set(saved.bound)

  reserveIds(sim, saved.ledger.idLimit)
  const formerSerials = people.serial
  const names = [...sim.trees.keys()]
  const treeIndices = saved.trees.map((name) => names.indexOf(name))
  for (const [id, eid] of saved.entities.entries())
    if (eid) saved.people.tree[id] = treeIndices[saved.people.tree[id]]
  sim.takeColumns(saved.people)

  const { entities, stale } = matchEntities(sim, saved, formerSerials)
  sim.ai.restore(saved.ai, { trees: [...sim.trees.values()], entities })
  for (const eid of stale) removeEntity(sim.world, eid)
}
