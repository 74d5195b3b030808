import type { BehaviorSystem } from '../../behavior-system.ts'
import type { Tree } from '../../compile.ts'
import { isKey } from '../../definition/keys.ts'
import { type Inspector, labelOf, summarize } from '../../inspect/index.ts'
import type { AgentReport, ShapeNode } from '../protocol.ts'

/** What a game adds about one of its agents. */
export interface Description {
  /** Default: `Agent` and its id. */
  readonly title?: string
  /** Listed above the blackboard. */
  readonly facts?: Readonly<Record<string, unknown>>
}

const LONGEST_VALUE = 200

function describeBindings({ bindings = {} }: { bindings?: object }): string {
  const text = (bound: unknown) => {
    if (isKey(bound)) return bound.name
    const value = typeof bound === 'object' && bound && 'constant' in bound ? bound.constant : bound
    return typeof value === 'object' ? `(${valueText(value)})` : valueText(value)
  }
  return Object.entries(bindings)
    .map(([port, bound]) => `${port}=${text(bound)}`)
    .join(' ')
}

export function describeNodes(tree: Tree<never>): ShapeNode[] {
  const { parent, end } = tree.table
  const nodes: ShapeNode[] = []
  for (const [node, path] of tree.paths.entries()) {
    const above = nodes[parent[node]] as ShapeNode | undefined
    // A subtree has no row of its own, so its name is found only in the path to its top node.
    const [subtree, ...rest] = path.slice(above ? above.path.length + ' > '.length : 0).split(' > ')
    const label = labelOf(tree, node)
    nodes.push({
      label: rest.length && !tree.nodes[node].name ? `${subtree.replace(/\[\d+\]$/, '')}: ${label}` : label,
      detail: describeBindings(tree.nodes[node].settings),
      kind: tree.nodes[node].kind.name,
      path,
      depth: above ? above.depth + 1 : 0,
      isNamed: rest.length > 0 || tree.nodes[node].name !== undefined,
      end: end[node],
    })
  }
  return nodes
}

/** Values cross the port as text, since an opaque one may be anything. */
function valueText(value: unknown, depth = 0): string {
  if (typeof value === 'number') return String(Number(value.toFixed(2)) || Number(value.toPrecision(2)))
  if (typeof value === 'function') return 'a function'
  if (typeof value !== 'object' || !value) return String(value).slice(0, LONGEST_VALUE)
  if (depth > 1) return '…'
  const fields = Object.entries(value).map(
    ([name, field]) => (Array.isArray(value) ? '' : `${name} `) + valueText(field, depth + 1),
  )
  return fields.join(', ').slice(0, LONGEST_VALUE)
}

export function describeAgent<W extends object>(
  system: BehaviorSystem<W>,
  inspector: Inspector<W>,
  eid: number,
  { title, facts }: Required<Description>,
): AgentReport {
  const tree = system.treeOf(eid) as Tree<W>
  const trace = inspector.traceOf(eid)
  // A trace from before a reload or a restore describes something that is no longer so.
  const isCurrent = trace?.tree === tree && trace.time <= system.time
  return {
    title,
    facts: Object.entries({ ...facts, 'LOD tier': system.tierOf(eid) }).map(([name, value]) => [
      name,
      valueText(value),
    ]),
    keys: inspector
      .keysOf(eid)
      .map(({ name, scope, value }) => [scope === 'agent' ? name : `${name} (${scope})`, valueText(value)]),
    nodes: inspector.nodesOf(eid),
    tick: isCurrent
      ? { secondsAgo: system.time - trace.time, summary: summarize(trace), events: trace.events }
      : undefined,
  }
}
