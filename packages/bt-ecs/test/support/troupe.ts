import { addEntity, createWorld } from 'bitecs'
import { createBehaviorSystem } from 'bt-ecs'
import { dice, SIGNALS } from './random-tree.ts'

export const SCALE = Number(process.env.PROPERTY_SCALE ?? 1)
export const seeds = (count, from = 1) => Array.from({ length: count * SCALE }, (_, i) => from + i)
const lod = { tiers: [{ every: 1 }, { every: 3 }, { every: 7 }] }

/** Agents go by names, which stay the same when ids do not. */
export function troupe(options = {}, spareIds = 0, world = createWorld()) {
  const names = new Map()
  const log = []
  for (let i = 0; i < spareIds; i++) addEntity(world)
  world.nameOf = (eid) => names.get(eid)
  world.report = (eid, id, what, result) => void log.push(`${names.get(eid)} ${id} ${what} ${result}`)
  const tier = (eid) => (names.get(eid) + (ai.steps >> 4)) % 3
  const ai = createBehaviorSystem(world, {
    seed: 7,
    ...options,
    lod: options.lod ? { ...lod, tier } : undefined,
  })
  world.ai = ai
  const add = (name) => {
    const eid = addEntity(world)
    names.set(eid, name)
    return eid
  }
  return {
    world,
    ai,
    names,
    log,
    add,
    cast(tree, count) {
      for (let name = 0; name < count; name++) ai.attach(add(name), tree, { squad: name % 2 })
    },
    /** One step or frame, with some signals from outside. Gives everything that could be seen of it. */
    advance(beat, seconds?) {
      const { below, pick } = dice(beat)
      for (let burst = below(4) ? 1 : 12; burst > 0; burst--) {
        if (below(5) < (burst > 1 ? 4 : 1)) ai.send(pick([...names.keys()]), pick(SIGNALS))
        if (below(12) === 0) ai.broadcast(pick(SIGNALS))
      }
      if (seconds) ai.update(seconds)
      else ai.step()
      return [...log.splice(0), ...[...names.keys()].map((eid) => ai.statusOf(eid))].join('\n')
    },
  }
}

/** A mix of LOD, slicing and a budget. */
export const optionsFor = (seed) => ({
  lod: seed % 2,
  slice: seed % 3 === 0,
  budget: seed % 5 === 0 ? 3 : Infinity,
})
