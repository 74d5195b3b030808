import { entityExists, removeComponent } from 'bitecs'
import type { Tree } from '../compile.ts'
import { checkFields, show } from '../definition/errors.ts'
import { initialOf, type KeySpec } from '../definition/keys.ts'
import type { Engine } from '../system/engine.ts'
import { refuse } from '../system/errors.ts'
import type { Column } from '../system/key-columns.ts'
import type { Batch } from '../system/mailbox.ts'
import type { Population } from '../system/population.ts'
import type { Roster } from '../system/roster.ts'
import { RowFlag } from '../system/rows.ts'
import { readArchive, SnapshotError } from './archive.ts'
import type { Captured, CapturedKey } from './capture.ts'
import { Edit } from './edit.ts'
import { install, recount, savedValue, sourceOfKey } from './install.ts'
import { outlineOf } from './outline.ts'
import { type Boxed, type SavedMessage, SNAPSHOT, type Snapshot } from './snapshot.ts'

export interface RestoreOptions<W = object> {
  /** The trees that the saved agents run, if this system has not met them yet. They may have been edited. */
  trees?: readonly Tree<W>[]
  /** Saved entity ids to current ones, as bitECS's snapshot deserializer returns. Default: ids are the same. */
  entities?: ReadonlyMap<number, number>
}

function fail(problem: string): never {
  throw new SnapshotError(problem)
}

/** The tree for some saved agents: the unchanged one, or else the only one of its name. */
function findTree(roster: Roster, { id, outline }: Captured, given: readonly Tree<never>[]): Tree<never> {
  const isUnchanged = (tree: Tree<never>) => outlineOf(tree).hashes[0] === outline.hashes[0]
  const named = (trees: readonly Tree<never>[]) =>
    [...new Set(trees)].filter(({ name }) => name === outline.name)
  const known = named(roster.populations.map(({ tree }) => tree))
  const former = roster.populations[id]?.tree
  const candidates = named(given).length ? named(given) : known
  if (candidates === known && known.includes(former) && isUnchanged(former)) return former
  const unchanged = candidates.filter(isUnchanged)
  const [tree, ...others] = unchanged.length ? unchanged : candidates
  if (!tree) fail(`the snapshot has agents of the tree ${show(outline.name)}: pass it to restore in "trees"`)
  if (others.length) fail(`several trees are named ${show(outline.name)}: give each its own name in compile`)
  return tree
}

const unbox = (boxed: Boxed, spec: KeySpec | undefined) =>
  boxed.length && spec?.codec ? spec.codec.load(boxed[0]) : boxed[0]

/** Brings a snapshot's data into the terms of this world. Everything that can go wrong does so here. */
function prepare(
  { roster, frame }: Engine,
  saved: Snapshot,
  { trees = [], entities }: RestoreOptions<never>,
) {
  if (saved.hz !== frame.hz)
    fail(`the snapshot was taken at ${saved.hz} Hz, and this system runs at ${frame.hz}`)
  for (const tree of trees) roster.check(tree, [])
  const renumber = (eid: number) => (entities ? (entities.get(eid) ?? 0) : eid)
  const translate = (key: CapturedKey, spec: KeySpec | undefined) => {
    if (key.spec.type === 'entity') key.columns[0] = (key.columns[0] as Int32Array).map(renumber)
    if (key.spec.type === 'opaque')
      key.columns[0] = (key.columns[0] as unknown as Boxed[]).map((boxed) => unbox(boxed, spec)) as Column
  }

  const seen = new Set<number>()
  const edits: Edit[] = []
  for (const agents of saved.populations) {
    const tree = findTree(roster, agents, trees)
    const others = edits.map((edit) => edit.tree)
    if (others.includes(tree))
      fail(`the snapshot has several trees named ${show(tree.name)}: pass them all to restore in "trees"`)
    roster.check(tree, others)
    const edit = new Edit(agents.outline, tree)
    edits.push(edit)
    for (const [i, old] of agents.entity.entries()) {
      const eid = renumber(old)
      if (!entityExists(frame.world, eid))
        fail(
          `entity ${old} of the snapshot is not in the world: restore the entities first, and pass their new ids as "entities"`,
        )
      if (entities && seen.size === seen.add(eid).size) fail(`"entities" maps two agents to entity ${eid}`)
      agents.entity[i] = eid
    }
    for (const key of agents.keys)
      translate(
        key,
        tree.table.keys.find(
          ({ name, owner, spec }) => spec.scope === 'agent' && sourceOfKey(agents, edit, name, owner) === key,
        )?.spec,
      )
  }

  const tables = [...edits.map(({ tree }) => tree), ...trees].map(({ table }) => table)
  const sharedSpecs = saved.shared.map((key): KeySpec => {
    const declared = tables
      .flatMap(({ keys }) => keys)
      .find(({ name, spec }) => name === key.name && spec.scope === key.spec.scope)
    const spec = (declared ?? roster.shared.find(key.name, key.spec))?.spec
    translate(key, spec)
    return spec ?? key.spec
  })
  const payloadOf = ({ signal, type, payload }: SavedMessage) => {
    const spec = tables
      .flatMap(({ signals }) => signals)
      .find(({ name, payload }) => name === signal && payload)?.payload
    if (type && spec && type !== spec.type) return undefined
    return type === 'entity' && payload.length ? renumber(payload[0] as number) : unbox(payload, spec)
  }
  const [coming, heard] = [saved.coming, saved.heard].map((messages) =>
    messages.map((message) => ({ ...message, payload: payloadOf(message) })),
  )
  return { edits, sharedSpecs, coming, heard, queues: saved.queues.map((queue) => queue.map(renumber)) }
}

/** Cuts the runs whose nodes an edit has removed. Returns, by position, the new nodes that can end them. */
function cutRemoved(saved: Captured, edit: Edit): [position: number, node: number][] {
  const { from, to } = edit
  // The old code is gone, so the `stop` of a node of the same kind and name has to do.
  const namesakes = new Map(to.names.map((name, node) => [`${to.kinds[node]} ${name}`, node]))
  const stops: [number, number][] = []
  for (let position = 0; position < saved.entity.length; position++)
    edit.findCuts(saved.columns, position, (lane, keep) => {
      for (const old of edit.stoppedBy(saved.columns, position, lane, keep)) {
        const node =
          from.names[old] && from.kinds[old] !== 'limit'
            ? namesakes.get(`${from.kinds[old]} ${from.names[old]}`)
            : undefined
        if (node !== undefined) stops.push([position, node])
      }
      ;(saved.columns[lane] as Column)[position] = keep
    })
  return stops
}

function restoreShared(
  { shared, frame }: Roster,
  keys: readonly CapturedKey[],
  specs: readonly KeySpec[],
): void {
  for (const key of shared.all.values())
    for (let index = 0; index < key.columns[0].length; index++) shared.write(key, index, initialOf(key.spec))
  for (const [i, saved] of keys.entries()) {
    const { length } = saved.columns[0]
    shared.reserve(length - 1)
    const key = shared.declare(saved.name, specs[i])
    for (let index = 0; index < length; index++)
      shared.write(key, index, savedValue(saved, index, specs[i], frame.references))
  }
}

export function restore(
  engine: Engine,
  bytes: Uint8Array | ArrayBuffer,
  options: RestoreOptions<never>,
): void {
  checkFields(options, ['trees', 'entities'], 'restore option', refuse)
  const saved = readArchive(SNAPSHOT, bytes).data as Snapshot
  const { edits, sharedSpecs, coming, heard, queues } = prepare(engine, saved, options)
  const { roster, stepper, frame, clock } = engine
  const { schedule, mailbox } = roster

  const former = roster.populations.map((agents) => ({ agents, entities: agents.entities() }))
  for (const agents of roster.populations) agents.reset(agents.tree)
  roster.Agent.tree.fill(0)
  roster.active.length = 0
  restoreShared(roster, saved.shared, sharedSpecs)

  const sameTiers = `${saved.periods}` === `${schedule.lod.periods}`
  const installed = saved.populations.map((captured, i) => {
    const agents = roster.find(edits[i].tree) ?? roster.assign(edits[i].tree)
    roster.declare(agents)
    if (!sameTiers) captured.bucket.fill(schedule.buckets.arrivals)
    captured.flags.set(captured.flags.map((flags) => flags & ~RowFlag.Queued))
    const stops = cutRemoved(captured, edits[i])
    return { agents, captured, stops, rows: install(roster, captured, edits[i], agents) }
  })
  recount(roster)
  schedule.budget?.clear()
  for (const [tier, queue] of sameTiers ? queues.entries() : [])
    for (const eid of queue)
      schedule.budget?.enqueue(roster.populationOf(eid) as Population, roster.rowOf(eid), tier)
  mailbox.restore((...batches: Batch[]) => {
    for (const [i, messages] of [coming, heard].entries())
      for (const { scope, squad, signal, payload } of messages)
        mailbox.add(batches[i], scope, squad, signal, payload)
  })
  schedule.lod.focus = saved.focus.slice()
  schedule.lod.settled = saved.settledFocus.slice()
  roster.nextStream = saved.nextStream
  roster.isStepping = saved.isStepping
  clock.pending = saved.pending
  stepper.setClock(saved.begun, saved.now)
  stepper.resume()

  // The game's code runs last, in observers and hooks, when everything is in place.
  for (const { agents, entities } of former)
    for (const eid of entities) {
      if (roster.populationOf(eid) === agents || !entityExists(frame.world, eid)) continue
      removeComponent(frame.world, eid, agents.component)
      if (!roster.populationOf(eid)) roster.detach(eid)
    }
  for (const { agents, captured, stops, rows } of installed) {
    for (const eid of captured.entity) if (roster.populationOf(eid) === agents) roster.announce(eid, agents)
    for (const [position, node] of stops)
      if (agents.entity[rows[position]] === captured.entity[position])
        frame.aside(agents, rows[position], () => agents.stop(rows[position], node, 'reloaded'))
  }
}
