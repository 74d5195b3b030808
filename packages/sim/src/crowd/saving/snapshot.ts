import { removeEntity } from 'bitecs'
import { type ArchiveFormat, readArchive, SnapshotError, writeArchive } from 'bt-ecs'
import { createRandom } from '../../math/index.ts'
import { copyColumns } from '../data/people.ts'
import { addEntityFor, reserveIds } from '../population/population.ts'
import type { Simulation } from '../simulation.ts'

const SNAPSHOT: ArchiveFormat = { name: 'crowd snapshot', magic: 'BTCS', version: 1 }

/** What must be the same for a run to go on as it would have. */
function rulesOf({ settings, senses }: Simulation) {
  const { tiers, possession, routes = {} } = settings
  return {
    tiers: tiers.map(({ within, every }) => ({ within, every })),
    possession,
    sight: { range: senses.range, angle: senses.angle },
    routes: Object.fromEntries(Object.entries(routes).sort()),
  }
}

function capture(sim: Simulation) {
  const { people, Person, ledger } = sim
  const entities = people.entity.slice(0, ledger.idLimit)
  const published = (column: Float32Array) =>
    Float32Array.from(entities, (eid) => column[eid & sim.entityMask])
  return {
    rules: rulesOf(sim),
    trees: [...sim.trees.keys()],
    map: sim.map.save(),
    walking: sim.walking.save(),
    router: sim.router.save(),
    ai: sim.ai.snapshot(),
    seed: sim.seed,
    drawn: sim.random.drawn,
    ledger,
    people: copyColumns(people, ledger.idLimit),
    entities,
    x: published(Person.x),
    y: published(Person.y),
    holders: sim.places.holders,
    bound: sim.exits.bound,
  }
}

type Saved = ReturnType<typeof capture>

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

export function restore(sim: Simulation, bytes: Uint8Array | ArrayBuffer): void {
  const saved = readArchive(SNAPSHOT, bytes).data as Saved
  checkFits(sim, saved)
  const { people } = sim
  sim.map.load(saved.map)
  sim.walking.load(saved.walking)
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
  Object.assign(people, copyColumns(saved.people, people.entity.length))

  const { entities, stale } = matchEntities(sim, saved, formerSerials)
  sim.ai.restore(saved.ai, { trees: [...sim.trees.values()], entities })
  for (const eid of stale) removeEntity(sim.world, eid)
}
