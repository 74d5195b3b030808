import { condition, effect, input, key, output } from 'bt-ecs'
import { measure, source } from 'bt-ecs/tactics'
import { crowdAwaitedBy, crowdOf } from '../../system/index.ts'
import { metresOf, port } from '../basics/index.ts'
import { memoryOf } from './memory.ts'

/** Metres that a voice carries by default. */
const SHOUT = 20

/** A description. Empty text stands for any. */
const about = () => input(key.opaque<string>({ initial: '' }))
/** A memory counts from this suspicion on, and up to this age in seconds. */
const limits = () => ({ about: about(), atLeast: port.amount(0), within: port.amount(Infinity) })

/** Whether someone remembers something. */
const recalls = condition('recalls', {
  ports: limits(),
  waits: true,
  test(eid, ctx, ports) {
    const crowd = crowdAwaitedBy(ctx)
    const memory = memoryOf(crowd)
    return memory.best(crowd.bodies.rowFor(eid), memory.numberOf(ports.about), ports) !== undefined
  },
})

/** As `recalls`, and writes `who` the most suspicious was, and where it was last sensed. */
const recall = condition('recall', {
  ports: { ...limits(), who: output(key.entity()), at: port.pointOut() },
  waits: true,
  test(eid, ctx, ports) {
    const crowd = crowdAwaitedBy(ctx)
    const { query, columns } = crowd.bodies
    const memory = memoryOf(crowd)
    const row = crowd.bodies.rowFor(eid)
    const slot = memory.best(row, memory.numberOf(ports.about), ports)
    if (slot === undefined) return false
    query.x = slot.x[row]
    query.y = slot.y[row]
    ports.at = crowd.space.toGround(query)
    ports.who = columns.entity[memory.memories.sourceOf(row, slot)]
    return true
  },
})

/** Drops the agent's memories `about` something. */
const forget = effect('forget', {
  ports: { about: about() },
  run(eid, { world }, ports) {
    const crowd = crowdOf(world)
    const memory = memoryOf(crowd)
    const { slots } = memory.memories
    const row = crowd.bodies.rowFor(eid)
    const what = memory.numberOf(ports.about)
    for (let i = 0; i < slots.length; i++) if (memory.holds(row, slots[i], what)) slots[i].what[row] = 0
  },
})

/** Makes a sound where the agent is. */
const makeNoise = effect('makeNoise', {
  ports: { description: input(key.opaque<string>()), reach: port.length() },
  run(eid, { world }, { description, reach }) {
    const crowd = crowdOf(world)
    const memory = memoryOf(crowd)
    const row = crowd.bodies.rowFor(eid)
    if (!description) throw new RangeError('makeNoise needs a description')
    memory.sound(
      memory.numberOf(description),
      crowd.bodies.query.moveTo(row),
      metresOf(crowd.space, reach, SHOUT),
      row,
    )
  },
})

/** Tells those of the agent's own kind who are in earshot of its most suspicious memory, if it has one. */
const warn = effect('warn', {
  ports: { ...limits(), reach: port.length() },
  run(eid, { world }, ports) {
    const crowd = crowdOf(world)
    const memory = memoryOf(crowd)
    const row = crowd.bodies.rowFor(eid)
    const slot = memory.best(row, memory.numberOf(ports.about), ports)
    if (slot !== undefined) memory.passOn(row, slot, metresOf(crowd.space, ports.reach, SHOUT))
  },
})

/** For a query: the entities that the agent remembers, and that are still there. */
const remembered = source('remembered', {
  of: 'entities',
  ports: { about: about() },
  list(eid, { world }, list, ports) {
    const crowd = crowdOf(world)
    const memory = memoryOf(crowd)
    const { slots } = memory.memories
    const row = crowd.bodies.rowFor(eid)
    const what = memory.numberOf(ports.about)
    for (let i = 0; i < slots.length; i++) {
      const who = memory.holds(row, slots[i], what) ? memory.memories.sourceOf(row, slots[i]) : 0
      if (who !== 0) list.add(crowd.bodies.columns.entity[who])
    }
  },
})

/** For a query: the agent's highest suspicion of a candidate. */
const suspicion = measure('suspicion', {
  of: 'entities',
  value(candidate: number, eid, { world }) {
    const crowd = crowdOf(world)
    const memory = memoryOf(crowd)
    const { memories } = memory
    const row = crowd.bodies.rowFor(eid)
    const other = crowd.bodies.rowOf(candidate)
    let highest = 0
    for (let i = 0; i < memories.slots.length && other !== 0; i++)
      if (memory.holds(row, memories.slots[i], 0) && memories.sourceOf(row, memories.slots[i]) === other)
        highest = Math.max(highest, memories.suspicion)
    return highest
  },
})

/** The leaves of the module `memory`, with a source and a measure for queries. */
export const memoryLeaves = { forget, makeNoise, recall, recalls, remembered, suspicion, warn }
