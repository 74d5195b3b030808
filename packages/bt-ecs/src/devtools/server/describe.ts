import type { BehaviorSystem } from '../../behavior-system.ts'
import type { Tree } from '../../compile.ts'
import { phraseOf, portsText, within } from '../../inspect/format.ts'
import { type Inspector, labelOf, type NodeState, type Sleep, summarize } from '../../inspect/index.ts'
import type { AgentReport, ShapeNode } from '../protocol.ts'
import { FORCED, forcedOf, isForcible } from './forcing.ts'
import { formOf, valueText } from './values.ts'

/** What a game adds about one of its agents. */
export interface Description {
  /** Default: `Agent` and its id. */
  readonly title?: string
  /** Listed above the blackboard. */
  readonly facts?: Readonly<Record<string, unknown>>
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
      detail: portsText(tree, node),
      within: within(tree, node),
      isForcible: isForcible(tree.nodes[node]),
      kind: tree.nodes[node].kind.name,
      path,
      depth: above ? above.depth + 1 : 0,
      isNamed: rest.length > 0 || tree.nodes[node].name !== undefined,
      end: end[node],
    })
  }
  return nodes
}

/** What can be said of an agent whose tree has not been walked since it was picked. */
function summarizeState(tree: Tree<never>, states: readonly NodeState[]): string {
  const running = states.filter((state) => state.running).map(({ node }) => node)
  const deepest = running.filter((node, i) => !(running[i + 1] < tree.table.end[node]))
  const doing = deepest.map((node) => phraseOf(tree, node) + within(tree, node)).join(', and ')
  return `${doing ? `Running ${doing}` : 'Nothing is running'}. Its next tick will show the tests.`
}

function sleepText(tree: Tree<never>, { asleep, keptAwakeBy }: Sleep): string {
  if (asleep) return 'asleep'
  const names = new Set(keptAwakeBy.map((node) => labelOf(tree, node)))
  return names.size ? `kept awake by ${[...names].join(', ')}` : 'awake'
}

export function describeAgent<W extends object>(
  system: BehaviorSystem<W>,
  inspector: Inspector<W>,
  eid: number,
  { title, facts }: Required<Description>,
): AgentReport {
  const tree = system.treeOf(eid) as Tree<W>
  const latest = inspector.traceOf(eid)
  // A trace from before a reload or a restore describes something that is no longer so.
  const trace = latest?.tree === tree && latest.time <= system.time ? latest : undefined
  // Walking a sleeper changes nothing, and leaves a trace.
  if (!trace) system.endSleep(eid)
  const nodes = inspector.nodesOf(eid)
  const keys = inspector.keysOf(eid).map(({ name, scope, owner, value }, key) => ({
    name,
    label: scope === 'agent' ? name : `${name} (${scope})`,
    value: valueText(value),
    form: owner < 0 || scope !== 'agent' ? formOf(tree.table.keys[key].spec, value) : undefined,
  }))
  const plans = inspector.plansOf(eid).map(({ why }) => why)
  return {
    title,
    summary: trace ? summarize(trace) : summarizeState(tree, nodes),
    facts: Object.entries({
      ...Object.fromEntries(Object.entries(facts).map(([name, value]) => [name, valueText(value)])),
      ...(plans.length > 0 && { Plan: plans.join(' ') }),
      'LOD tier': valueText(system.tierOf(eid)),
      Tree: valueText(sleepText(tree, inspector.sleepOf(eid))),
    }),
    keys: keys.filter(({ name }) => name !== FORCED),
    signals: tree.table.signals.map(({ name, payload }) => ({
      name,
      payload: payload && formOf(payload, undefined),
    })),
    forced: forcedOf(system, eid),
    nodes,
    tick: trace && { secondsAgo: system.time - trace.time, events: trace.events },
  }
}
