import { copyColumns } from '../data/people.ts'
import type { Simulation } from '../simulation.ts'

/** What must be the same for a run to go on as it would have. */
export function rulesOf({ settings, senses }: Simulation) {
  const { tiers, possession, routes = {} } = settings
  return {
    tiers: tiers.map(({ within, every }) => ({ within, every })),
    possession,
    sight: { range: senses.range, angle: senses.angle },
    routes: Object.fromEntries(Object.entries(routes).sort()),
  }
}

/** The whole simulation as data. Some of it is the simulation's own, so write it out at once. */
export function capture(sim: Simulation) {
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

export type Saved = ReturnType<typeof capture>
