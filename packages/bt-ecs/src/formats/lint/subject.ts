import type { Schema } from '../../definition/keys.ts'
import { isNode } from '../../definition/node.ts'
import { modelOf } from '../describe.ts'
import type { Instance, Scope } from '../document/instance.ts'
import type {
  DocumentNode,
  KeyDeclaration,
  NodeModel,
  TreeDefinition,
  TreeDocument,
} from '../document/model.ts'
import { printLine } from '../text/print.ts'
import type { Suspect } from './suspicion.ts'

/** One tree with its subtrees written out, and all that is known of the game around it. */
export interface Subject {
  readonly document: TreeDocument
  /** Every node, in pre-order. */
  readonly instances: readonly Instance[]
  /** Undefined where the game's leaves are not at hand. */
  readonly leaves: ReadonlyMap<string, unknown> | undefined
  readonly models: ReadonlyMap<string, NodeModel>
  /** The models are of every node that the game has. */
  readonly modelsAreComplete: boolean
  readonly blackboard: Schema
  readonly enums: Readonly<Record<string, number>>
  readonly signals: readonly string[] | undefined
  readonly suspect: Suspect
  readonly declared: (scope: Scope) => Declared
}

/** What one tree declares, by name. */
interface Declared {
  readonly keys: ReadonlyMap<string, KeyDeclaration>
  readonly params: ReadonlySet<string>
  /** Both keys and parameters. */
  readonly all: ReadonlySet<string>
  /** Of all its enums. */
  readonly choices: ReadonlySet<string>
}

export function declaredIn({ trees }: TreeDocument): Subject['declared'] {
  const index = ({ keys, params }: TreeDefinition): Declared => ({
    keys: new Map(keys.map((key) => [key.name, key])),
    params: new Set(params.map(({ name }) => name)),
    all: new Set([...keys, ...params].map(({ name }) => name)),
    choices: new Set([...keys, ...params].flatMap(({ values = [] }) => values)),
  })
  const byTree = new Map(trees.map((tree) => [tree, index(tree)]))
  return ({ tree }) => byTree.get(tree) as Declared
}

/** What is known of a node of the game's: from the node itself, or else from a model. */
export function modelFor(
  { id = '', type }: DocumentNode,
  { leaves, models }: Subject,
): NodeModel | undefined {
  const leaf = leaves?.get(id.normalize())
  return isNode(leaf) ? modelOf(id, leaf) : type === 'subtree' ? undefined : models.get(id)
}

/** A node in a few words, for a message. */
export function mention({ node }: Instance): string {
  const { line } = printLine({ ...node, name: undefined, args: node.id === undefined ? node.args : {} })
  return `"${node.name ?? (line.length > 40 ? node.type : line)}"`
}
