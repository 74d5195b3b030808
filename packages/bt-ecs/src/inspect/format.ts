import type { Tree } from '../compile.ts'
import { isKey } from '../definition/keys.ts'
import type { Trace, TraceEvent } from './recorder.ts'

/** The settings whose values say nothing without their names. */
const OPTIONS = /^(success|failure|again|finish|abort|scope|pool|to|into|payload|on|off|inertia|jitter)$/

/** What feeds a port or a key, much as a tree file spells it. */
function sourceText(source: unknown): string {
  if (isKey(source)) return source.name
  if (typeof source === 'function') return `${source.name || 'function'}()`
  if (typeof source !== 'object' || !source) return String(source)
  if ('constant' in source) return sourceText(source.constant)
  const parts = Object.values(source)
  if (!parts.length || parts.some((part) => typeof part !== 'number')) return '…'
  return Array.isArray(source) ? parts.join('..') : `(${parts.join(', ')})`
}

/** What a node's ports are connected to, as in `pace=run within=2`. */
export function portsText(tree: Tree<never>, node: number): string {
  const { bindings = {} }: { bindings?: object } = tree.nodes[node].settings
  return Object.entries(bindings)
    .map(([port, source]) => `${port}=${sourceText(source)}`)
    .join(' ')
}

/** A node with its ports, which tell one use of a leaf from another. */
export const phraseOf = (tree: Tree<never>, node: number): string =>
  `${labelOf(tree, node)} ${portsText(tree, node)}`.trimEnd()

/** A node in a few words: `hurt?`, `flee`, `cooldown 5`, `parallel success=one`. */
export function labelOf(tree: Tree<never>, node: number): string {
  const { kind, name, settings } = tree.nodes[node]
  if (name !== undefined) return kind.name === 'condition' ? `${name}?` : name
  if (kind.name === 'when' && 'test' in settings && typeof settings.test === 'string')
    return `${settings.test}?`
  if (kind.name === 'set' && 'key' in settings && 'value' in settings)
    return `set ${sourceText(settings.key)} = ${sourceText(settings.value)}`
  const brief = (value: unknown): string[] => {
    if (Array.isArray(value))
      return value.length && value.every((item) => typeof item === 'number')
        ? [value.join(kind.name === 'weightedRandom' ? ':' : '..')]
        : []
    if (typeof value === 'object' && value) return 'name' in value ? [String(value.name)] : []
    if (value === Infinity) return ['forever']
    return value === undefined || typeof value === 'function' ? [] : [String(value)]
  }
  const words = Object.entries(settings).flatMap(([field, value]) =>
    brief(value).map((word) => (OPTIONS.test(field) ? `${field}=${word}` : word)),
  )
  return [kind.name, ...words].join(' ')
}

function describe(tree: Tree<never>, event: TraceEvent): string {
  const label = labelOf(tree, event.node)
  if (event.type === 'visit') return `${label}: ${event.result}`
  if (event.type === 'error') return `${label}: threw`
  return `${label}: stopped (${event.reason}${event.by < 0 || event.reason !== 'preempted' ? '' : ` by ${labelOf(tree, event.by)}`})`
}

/** A trace as text: a line for each event, indented as in the tree. */
export function formatTrace({ tree, events }: Trace): string {
  const depthOf = (node: number): number => (node === 0 ? 0 : 1 + depthOf(tree.table.parent[node]))
  return events.map((event) => '  '.repeat(depthOf(event.node)) + describe(tree, event)).join('\n')
}

/** Names the nearest branch above a node that has a name, since many branches end in the same leaves. */
export function within(tree: Tree<never>, node: number): string {
  if (node === 0) return ''
  const parent = tree.table.parent[node]
  const { name } = tree.nodes[parent]
  return name === undefined ? within(tree, parent) : ` in "${name}"`
}

/** A trace in one line, such as `Running patrol, because hurt? and near? failed.` */
export function summarize({ tree, events }: Trace): string {
  const isLeaf = (node: number) => tree.table.end[node] === node + 1
  const list = (picked: TraceEvent[]) =>
    new Intl.ListFormat('en-GB').format(new Set(picked.map(({ node }) => phraseOf(tree, node))))
  const visits = events.filter((event) => event.type === 'visit')
  const threw = events.filter(({ type }) => type === 'error')
  if (threw.length) return `Reset, because ${list(threw)} threw.`
  // The nodes that decided by themselves: nothing below them was visited.
  const deciders = visits.filter(
    ({ node }, i) => visits[i + 1] === undefined || tree.table.parent[visits[i + 1].node] !== node,
  )
  const stopped = events.filter(({ type, node }) => type === 'stop' && isLeaf(node))
  const [running, failed, passed] = ['running', 'failure', 'success'].map((wanted) =>
    deciders.filter(({ result, node }) => result === wanted && !stopped.some((event) => event.node === node)),
  )
  const outcome = visits[0]?.result ?? 'cut short'
  const lead = running.length
    ? `Running ${list(running)}${within(tree, running[0].node)}`
    : outcome === 'running'
      ? 'Running'
      : `Ended: ${outcome}`
  const reasons = [
    passed.length ? `${list(passed)} succeeded` : '',
    failed.length ? `${list(failed)} failed` : '',
  ].filter(Boolean)
  const ending = stopped.length ? ` Stopped ${list(stopped)}${within(tree, stopped[0].node)}.` : ''
  return `${lead}${reasons.length ? `, because ${reasons.join(', and ')}` : ''}.${ending}`
}
