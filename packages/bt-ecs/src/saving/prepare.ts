import { DEFAULT_NAME } from '../compiled.ts'
import { checkFields, mustBe, show } from '../definition/errors.ts'
import type { EntityMap, KeySpec } from '../definition/keys.ts'
import type { Edit } from '../edits/edit.ts'
import type { AgentRegistry } from '../system/agents/agent-registry.ts'
import { refuse } from '../system/errors.ts'
import type { Engine } from '../system/stepping/engine.ts'
import type { Column } from '../system/storage/key-columns.ts'
import type { SharedSpec } from '../system/storage/shared-keys.ts'
import type { Tree } from '../tree.ts'
import { SnapshotError } from './archive.ts'
import type { Captured, CapturedKey } from './capture.ts'
import { checkInstall } from './install.ts'
import type { Boxed, SavedMessage, Snapshot } from './snapshot.ts'

/** How `ai.restore` finds the saved trees and entities in this world. */
export interface RestoreOptions<W = object> {
  /** The trees that the saved agents run, if this system has not met them yet. They may have been edited. */
  trees?: readonly Tree<W>[]
  /** Saved entity ids to current ones, as bitECS's snapshot deserializer returns. Default: ids are the same. */
  entities?: EntityMap
  /** Runs once the snapshot is known to fit, to load what goes with it. If it throws, no tree has changed. */
  onAccepted?: () => void
}

function fail(problem: string): never {
  throw new SnapshotError(problem)
}

/** The tree for some saved agents: the unchanged one, or else the only one of its name. */
function findTree(
  registry: AgentRegistry,
  { id, outline }: Captured,
  given: readonly Tree<never>[],
): Tree<never> {
  const isUnchanged = (tree: Tree<never>) => tree.outline().hashes[0] === outline.hashes[0]
  // The default name says nothing, so such a tree has to show some kinship.
  const mayBeEdit = (tree: Tree<never>) => tree.name !== DEFAULT_NAME || tree.sharesLeafWith(outline)
  const named = (trees: readonly Tree<never>[]) =>
    [...new Set(trees)].filter(({ name }) => name === outline.name)
  const known = named(registry.populations.map(({ tree }) => tree))
  const former = registry.populations[id]?.tree
  const candidates = named(given).length ? named(given) : known
  if (candidates === known && known.includes(former) && isUnchanged(former)) return former
  const unchanged = candidates.filter(isUnchanged)
  const [tree, ...others] = unchanged.length ? unchanged : candidates.filter(mayBeEdit)
  if (!tree) fail(`the snapshot has agents of the tree ${show(outline.name)}: pass it to restore in "trees"`)
  if (others.length) fail(`several trees are named ${show(outline.name)}: give each its own name in compile`)
  return tree
}

/** Brings a snapshot's data into the terms of this world. Everything that can go wrong does so here. */
export function prepare({ registry, frame }: Engine, saved: Snapshot, options: RestoreOptions<never>) {
  checkFields(options, ['trees', 'entities', 'onAccepted'], 'restore option', refuse)
  const { trees = [], entities } = options
  if (!Array.isArray(options.trees ?? [])) refuse(mustBe('trees', 'a list', trees))
  if (entities !== undefined && typeof entities?.get !== 'function')
    refuse(mustBe('entities', 'a Map', entities))
  if (saved.hz !== frame.hz)
    fail(`the snapshot was taken at ${saved.hz} Hz, and this system runs at ${frame.hz}`)
  for (const tree of trees) registry.check(tree, [])
  // A versioned id may be negative, and bitECS's own map has it unsigned.
  const renumber = (eid: number) => (entities ? (entities.get(eid) ?? entities.get(eid >>> 0) ?? 0) : eid)
  const ids = { get: renumber }
  const unbox = (boxed: Boxed, spec: KeySpec | undefined) =>
    boxed.length && spec?.codec ? spec.codec.load(boxed[0], ids) : boxed[0]
  const translate = (key: CapturedKey, spec: KeySpec | undefined) => {
    if (key.spec.type === 'entity') key.columns[0] = (key.columns[0] as Int32Array).map(renumber)
    if (key.spec.type === 'opaque')
      key.columns[0] = (key.columns[0] as unknown as Boxed[]).map((boxed) => unbox(boxed, spec)) as Column
  }

  const seen = new Set<number>()
  const edits: Edit<Tree<never>>[] = []
  for (const agents of saved.populations) {
    const tree = findTree(registry, agents, trees)
    const others = edits.map((edit) => edit.tree)
    if (others.includes(tree))
      fail(`the snapshot has several trees named ${show(tree.name)}: pass them all to restore in "trees"`)
    registry.check(tree, others)
    const edit = tree.editFrom(agents.outline)
    edits.push(edit)
    for (const [i, old] of agents.entity.entries()) {
      const eid = renumber(old)
      if (!frame.entities.has(eid) || frame.entities.isPrefab(eid))
        fail(
          `entity ${old} of the snapshot is not in the world, or is a prefab there: restore the entities first, and pass their new ids as "entities"`,
        )
      if (entities && seen.size === seen.add(eid).size) fail(`"entities" maps two agents to entity ${eid}`)
      agents.entity[i] = eid
    }
    checkInstall(tree, agents.entity, frame.entities)
    for (const [source, key] of edit.keys) translate(agents.keys[source], tree.table.keys[key].spec)
  }

  const tables = [...edits.map(({ tree }) => tree), ...trees].map(({ table }) => table)
  const sharedSpecs = saved.shared.map((key): SharedSpec => {
    const declared = tables
      .flatMap(({ keys }) => keys)
      .find(({ name, spec }) => name === key.name && spec.scope === key.spec.scope)
    const spec: SharedSpec | undefined = (declared ?? registry.shared.find(key.name, key.spec))?.spec
    translate(key, spec)
    return spec && !spec.ids ? spec : { ...key.spec, ids }
  })
  const payloadOf = ({ signal, type, payload }: SavedMessage) => {
    const spec = tables
      .flatMap(({ signals }) => signals)
      .find(({ name, payload }) => name === signal && payload)?.payload
    if (type && spec && type !== spec.type) return undefined
    return (type ?? spec?.type) === 'entity' && payload.length
      ? renumber(payload[0] as number)
      : unbox(payload, spec)
  }
  const [coming, heard] = [saved.coming, saved.heard].map((messages) =>
    messages.map((message) => ({ ...message, payload: payloadOf(message) })),
  )
  return { edits, sharedSpecs, coming, heard, queues: saved.queues.map((queue) => queue.map(renumber)) }
}

export type Prepared = ReturnType<typeof prepare>
