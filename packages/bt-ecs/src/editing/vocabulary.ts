import type { KeySpec } from '../definition/keys.ts'
import { isNode } from '../definition/node.ts'
import { leavesByName, portsOf } from '../formats/build/leaves.ts'
import { modelOf } from '../formats/describe.ts'
import { type KeyDeclaration, type NodeModel, nodesIn, type TreeDocument } from '../formats/document/model.ts'
import { signalOf } from '../formats/lint/signals.ts'
import type { LintOptions } from '../formats/lint/subject.ts'

export interface PortInfo {
  readonly name: string
  readonly direction: string
  readonly type?: string
  /** The choices of an enum. */
  readonly values?: readonly string[]
  readonly default?: string
  readonly description?: string
}

export interface LeafInfo {
  readonly id: string
  readonly type: NodeModel['type']
  /** A plain function is whatever the file uses it as. */
  readonly isFunction?: boolean
  readonly about?: string
  readonly ports: readonly PortInfo[]
}

/** What a game offers to its tree files, as plain data. */
export interface Vocabulary {
  readonly leaves: readonly LeafInfo[]
  readonly keys: readonly KeyDeclaration[]
  readonly signals: readonly string[]
  /** As the option of lint. */
  readonly choices: Readonly<Record<string, readonly string[]>>
}

export const NO_VOCABULARY: Vocabulary = { leaves: [], keys: [], signals: [], choices: {} }

/** Until a file has used it, a function with such a name is taken for a condition. */
const ASKS = /^(is|has|can|was|sees|hears)[A-Z]/

function defaultOf({ initial }: KeySpec): string | undefined {
  if (typeof initial !== 'object' || !initial) return initial === undefined ? undefined : String(initial)
  return 'x' in initial ? `(${Object.values(initial).join(', ')})` : undefined
}

/** `descriptions` has a sentence for each leaf, by name. The document's models add what the leaves do not say. */
export function vocabularyOf(
  document: TreeDocument,
  { leaves, blackboard = {}, signals, choices = {} }: LintOptions,
  descriptions: Readonly<Record<string, string>> = {},
): Vocabulary {
  const nodes = document.trees.flatMap(({ root }) => nodesIn(root))
  const uses = new Map(nodes.map(({ id, type }) => [id, type as LeafInfo['type']]))
  const infos = new Map<string, LeafInfo>(
    document.models.flatMap((model) => (model.type === 'subtree' ? [] : [[model.id, model]])),
  )
  for (const [id, leaf] of leavesByName(leaves)) {
    const about = Object.hasOwn(descriptions, id) ? descriptions[id] : undefined
    const modelled = infos.get(id)
    if (isNode(leaf)) {
      const ports = [...portsOf(leaf)].map(([name, { direction, spec }]) => {
        const { description } = modelled?.ports.find((port) => port.name === name) ?? {}
        return {
          name,
          direction,
          type: spec.type,
          values: spec.values,
          default: defaultOf(spec),
          description,
        }
      })
      infos.set(id, { id, type: modelOf(id, leaf).type, about, ports })
    } else if (typeof leaf === 'function') {
      const type = uses.get(id) ?? modelled?.type ?? (ASKS.test(id) ? 'condition' : 'action')
      infos.set(id, { id, type, isFunction: true, about, ports: modelled?.ports ?? [] })
    }
  }
  return {
    leaves: [...infos.values()].sort((a, b) => a.id.localeCompare(b.id)),
    keys: Object.entries(blackboard).map(([name, { type, values }]) => ({ name, type, values, game: true })),
    signals: signals ?? [...new Set(nodes.flatMap((node) => signalOf(node) || []))],
    choices,
  }
}
