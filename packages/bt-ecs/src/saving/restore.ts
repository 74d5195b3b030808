import { entityExists, removeComponent } from 'bitecs'
import { initialOf, type KeySpec } from '../definition/keys.ts'
import type { AgentRegistry } from '../system/agents/agent-registry.ts'
import type { Population } from '../system/agents/population.ts'
import type { Batch } from '../system/signals/batch.ts'
import type { Mailbox } from '../system/signals/mailbox.ts'
import type { Engine } from '../system/stepping/engine.ts'
import { RowFlag } from '../system/storage/rows.ts'
import { readArchive } from './archive.ts'
import { install, recount, savedValue } from './install.ts'
import { type Prepared, prepare, type RestoreOptions } from './prepare.ts'
import { SNAPSHOT, type Snapshot } from './snapshot.ts'

function restoreShared(
  { shared, frame }: AgentRegistry,
  keys: Snapshot['shared'],
  specs: readonly KeySpec[],
): void {
  for (const key of shared.all.values())
    for (let index = 0; index < key.columns[0].length; index++) shared.write(key, index, initialOf(key.spec))
  for (const [i, saved] of keys.entries()) {
    const { length } = saved.columns[0]
    shared.reserve(length - 1)
    const key = shared.declare(saved.name, specs[i])
    for (let index = 0; index < length; index++)
      shared.write(key, index, savedValue(saved, index, specs[i], frame.entities))
  }
}

function restoreMessages(mailbox: Mailbox, batch: Batch, messages: Prepared['coming']): void {
  const previous = new Int32Array(messages.length + 1)
  batch.clear()
  for (const { scope, squad, signal, payload, next = 0, lastToSquad = 0 } of messages) {
    const target = scope === 'agent' ? previous[batch.count + 1] : squad
    previous[next] = mailbox.add(batch, scope, target, signal, payload)
    batch.at(batch.count).lastToSquad = lastToSquad
  }
}

export function restore(
  engine: Engine,
  bytes: Uint8Array | ArrayBuffer,
  options: RestoreOptions<never>,
): void {
  const saved = readArchive(SNAPSHOT, bytes).data as Snapshot
  const { edits, sharedSpecs, coming, heard, queues } = prepare(engine, saved, options)
  options.onAccepted?.()
  const { registry, stepper, frame, clock } = engine
  const { schedule, mailbox } = registry

  for (const { helpers } of registry.populations) for (const helper of helpers) helper.endAll?.('restored')
  const former = registry.populations.map((agents) => ({
    component: agents.component,
    entities: agents.agentsInOrder(),
  }))
  for (const agents of registry.populations) agents.clear()
  registry.Agent.tree.fill(0)
  registry.active.length = 0
  restoreShared(registry, saved.shared, sharedSpecs)

  const sameTiers = `${saved.periods}` === `${schedule.lod.periods}`
  const installed = saved.populations.map((captured, i) => {
    const agents = registry.find(edits[i].tree) ?? registry.assign(edits[i].tree)
    registry.declare(agents.tree)
    if (!sameTiers) captured.bucket.fill(schedule.buckets.arrivals)
    captured.flags.set(captured.flags.map((flags) => flags & ~RowFlag.Queued))
    const cuts = agents.cutsFor(edits[i])
    const stops = cuts.cutSaved(captured.columns, captured.entity.length)
    return { agents, captured, stops, cuts, rows: install(registry, captured, edits[i], agents) }
  })
  registry.link()
  recount(registry)
  schedule.budget?.clear()
  for (const [tier, queue] of sameTiers ? queues.entries() : [])
    for (const eid of queue)
      schedule.budget?.enqueue(registry.populationOf(eid) as Population, registry.rowOf(eid), tier)
  restoreMessages(mailbox, mailbox.coming, coming)
  restoreMessages(mailbox, mailbox.heard, heard)
  schedule.lod.focus = saved.focus.slice()
  schedule.lod.hasMoved = true
  schedule.lod.settled = saved.settledFocus.slice()
  registry.nextStream = saved.nextStream
  registry.isStepping = saved.isStepping
  stepper.isEnding = saved.isEnding === true
  clock.pending = saved.pending
  stepper.setClock(saved.begun, saved.now)
  stepper.resume()

  // The game's code runs last, in observers and hooks, when everything is in place.
  for (const { component, entities } of former)
    for (const eid of entities) {
      if (registry.populationOf(eid)?.component === component || !entityExists(frame.world, eid)) continue
      removeComponent(frame.world, eid, component)
      if (!registry.populationOf(eid)) registry.detach(eid)
    }
  for (const { agents, captured, stops, rows, cuts } of installed) {
    for (const eid of captured.entity)
      if (registry.populationOf(eid) === agents) registry.addComponents(eid, agents)
    for (const [position, node] of stops)
      if (agents.entity[rows[position]] === captured.entity[position])
        cuts.stopSaved(rows[position], node, captured.columns, position)
  }
}
