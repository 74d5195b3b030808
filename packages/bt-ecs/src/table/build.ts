import { type Fail, show, TreeError } from '../definition/errors.ts'
import type { Schema } from '../definition/keys.ts'
import type { AnyNode } from '../definition/node.ts'
import { ExpressionBuilder } from './expressions.ts'
import { type Draft, flatten } from './flatten.ts'
import { layOut } from './layout.ts'
import { type Lists, NodePlanner } from './planner.ts'
import { Keys, type Scope } from './scope.ts'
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
  const drafts = flatten(root, scope, keys, checkParameters)

  const lists: Lists = {
    columns,
    keys: keys.list,
    terms: [],
    values: [],
    slots: [],
    ports: [],
    signals: [],
    sent: [],
    pools: [],
    deadlines: [],
    payloads: new Map(),
  }
  const plan = (draft: Draft) => {
    for (const child of draft.children) plan(child)
    draft.params = draft.kind.plan?.(draft.definition.settings, new NodePlanner(draft, lists)) ?? []
  }
  plan(drafts[0])

  const { terms, deadlines, payloads: _, ...kept } = lists
  const lane = layOut(drafts, lists.slots, columns)
  const deadline = new Int32Array(drafts.length).fill(-1)
  for (const slot of deadlines) deadline[slot.node] = slot.column
  const flags = Uint8Array.from(drafts, (draft) => (draft.canRun ? Flag.CanRun : 0))
  const kinds = [...new Set(drafts.map((draft) => draft.kind))]
  const paramStart = new Int32Array(drafts.length + 1)
  for (const { index, params } of drafts) paramStart[index + 1] = paramStart[index] + params.length

  const table: NodeTable = {
    ...kept,
    kinds,
    kind: Uint8Array.from(drafts, (draft) => kinds.indexOf(draft.kind)),
    end: Int32Array.from(drafts, (draft) => draft.end),
    parent: Int32Array.from(drafts, (draft) => draft.parent?.index ?? -1),
    flags,
    lane,
    deadline,
    paramStart,
    params: Float64Array.from(drafts.flatMap((draft) => draft.params)),
    expressions: Float64Array.from(terms),
    alarm: markSleepers(drafts[0], flags) ? columns.push('timers') - 1 : -1,
  }
  return { table, nodes: drafts.map((draft) => draft.definition), paths: drafts.map((draft) => draft.path) }
}

/** Reports a wrong argument at the subtree that was given it, even if nothing inside reads it. */
function checkParameters(scope: Scope, fail: Fail): void {
  for (const [name, binding] of scope)
    if ('source' in binding)
      new ExpressionBuilder([], [], binding.outer, fail).build(
        binding.source,
        binding.spec,
        `parameter ${show(name)}`,
      )
}

/** Flags the way to each node that only waits and has nothing above it that needs ticking meanwhile. */
function markSleepers(draft: Draft, flags: Uint8Array): boolean {
  let found = draft.kind.sleeps?.(draft) === true
  for (const child of draft.children)
    if (draft.kind.quiet?.(child) && markSleepers(child, flags)) found = true
  if (found) flags[draft.index] |= Flag.HasSleeper
  return found
}
