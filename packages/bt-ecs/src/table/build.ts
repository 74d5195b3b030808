import { TreeError } from '../definition/errors.ts'
import type { Schema } from '../definition/keys.ts'
import type { AnyNode } from '../definition/node.ts'
import { type Draft, flatten } from './flatten.ts'
import { layOut } from './layout.ts'
import { type Lists, NodePlanner } from './planner.ts'
import { Keys } from './scope.ts'
import { planSleep } from './sleep.ts'
import { type ColumnStore, Flag, type NodeTable } from './table.ts'

export interface Built {
  readonly table: NodeTable
  /** For each row of the table, the node that it came from. */
  readonly nodes: readonly AnyNode[]
  /** For each row of the table, the way to it from the root. */
  readonly paths: readonly string[]
}

/** Checks a definition and lays it out as a node table. */
export function buildTable(root: AnyNode, schema: Schema): Built {
  const columns: ColumnStore[] = ['running']
  const keys = new Keys(columns)
  const scope = keys.declare(schema, { subtree: '', owner: -1 }, (problem) => {
    throw new TreeError('blackboard', problem)
  })
  const drafts = flatten(root, scope, keys)

  const lists: Lists = {
    columns,
    keys: keys.list,
    terms: [],
    values: [],
    slots: [],
    ports: [],
    signals: [],
    sent: [],
    addKey: keys.add.bind(keys),
    helpers: [],
    deadlines: [],
    payloads: new Map(),
  }
  const plan = (draft: Draft) => {
    for (const child of draft.children) plan(child)
    draft.params = draft.kind.plan?.(draft.definition.settings, new NodePlanner(draft, lists)) ?? {}
    draft.canSettle = draft.kind.settles?.(draft) === true
    draft.hasDeadline ||= draft.children.some((child) => child.hasDeadline)
  }
  plan(drafts[0])

  const { terms, deadlines, payloads: _, addKey: __, ...kept } = lists
  const lane = layOut(drafts, lists.slots, columns)
  const deadline = new Int32Array(drafts.length).fill(-1)
  for (const slot of deadlines) deadline[slot.node] = slot.column
  const flags = Uint8Array.from(
    drafts,
    ({ canRun, canSettle, hasDeadline }) =>
      +canRun * Flag.CanRun + +canSettle * Flag.CanSettle + +hasDeadline * Flag.HasDeadline,
  )
  const kinds = [...new Set(drafts.map((draft) => draft.kind))]
  const watched = planSleep(drafts, flags)
  for (const key of watched ?? []) keys.list[key].isWatched = true

  const table: NodeTable = {
    ...kept,
    kinds,
    kind: Uint8Array.from(drafts, (draft) => kinds.indexOf(draft.kind)),
    end: Int32Array.from(drafts, (draft) => draft.end),
    parent: Int32Array.from(drafts, (draft) => draft.parent?.index ?? -1),
    flags,
    lane,
    deadline,
    params: drafts.map((draft) => draft.params),
    expressions: Float64Array.from(terms),
    alarm: watched ? columns.push('timers') - 1 : -1,
    watchesShared: keys.list.some(
      ({ isWatched, spec }) => isWatched && (spec.scope !== 'agent' || spec.type === 'entity'),
    ),
  }
  return { table, nodes: drafts.map((draft) => draft.definition), paths: drafts.map((draft) => draft.path) }
}
