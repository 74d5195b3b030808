import type { Schema } from '../../definition/keys.ts'
import { isNode } from '../../definition/node.ts'
import { leavesByName } from '../build/leaves.ts'
import { modelOf } from '../describe.ts'
import type { Instance, Scope } from '../document/instance.ts'
import {
  type DocumentNode,
  type KeyDeclaration,
  type NodeModel,
  nodeModelsById,
  type TreeDefinition,
  type TreeDocument,
} from '../document/model.ts'
import { createSpellChecker, type SpellChecker } from '../document/spelling.ts'
import type { LoadOptions } from '../load.ts'
import { printLine } from '../text/print.ts'

/** Lint needs none of these. The more it is given, the more it finds. */
export interface LintOptions extends Omit<LoadOptions<never>, 'prebuilt'> {
  /** Models of all the game's nodes, such as those of a parsed `TreeNodesModel` file. Any other name is an error. */
  models?: readonly NodeModel[]
  /** Every signal of the game's, so that any other is an error. Default: it may have any. */
  signals?: readonly string[]
  /** For the name of a port that takes text, the texts that the game knows. Any other gets a warning. */
  choices?: Readonly<Record<string, readonly string[]>>
}

/** One tree with its subtrees written out, and the game around it. */
export interface Subject extends KnownGame {
  /** Every node, in pre-order. */
  readonly instances: readonly Instance[]
}

/** A document, and all that is known of the game that it is for. */
export interface KnownGame {
  readonly document: TreeDocument
  /** Undefined where the game's leaves are not at hand. */
  readonly leaves: ReadonlyMap<string, unknown> | undefined
  readonly models: ReadonlyMap<string, NodeModel>
  /** The models are of every node that the game has. */
  readonly modelsAreComplete: boolean
  readonly blackboard: Schema
  readonly enums: Readonly<Record<string, number>>
  readonly signals: readonly string[] | undefined
  readonly choices: ReadonlyMap<string, readonly string[]>
  readonly spellCheck: SpellChecker
  /** What is known of a node of the game's: from the node itself, or else from a model. */
  readonly modelFor: (node: DocumentNode) => NodeModel | undefined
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

function declaredIn({ trees }: TreeDocument): KnownGame['declared'] {
  const index = ({ keys, params }: TreeDefinition): Declared => ({
    keys: new Map(keys.map((key) => [key.name, key])),
    params: new Set(params.map(({ name }) => name)),
    all: new Set([...keys, ...params].map(({ name }) => name)),
    choices: new Set([...keys, ...params].flatMap(({ values = [] }) => values)),
  })
  const byTree = new Map(trees.map((tree) => [tree, index(tree)]))
  return ({ tree }) => byTree.get(tree) as Declared
}

function modelFinder(leaves: KnownGame['leaves'], models: KnownGame['models']): KnownGame['modelFor'] {
  const ofLeaves = new Map<string, NodeModel>()
  return ({ id = '', type }) => {
    const leaf = leaves?.get(id.normalize())
    if (!isNode(leaf)) return type === 'subtree' ? undefined : models.get(id)
    if (!ofLeaves.has(id)) ofLeaves.set(id, modelOf(id, leaf))
    return ofLeaves.get(id)
  }
}

export function knownGame(document: TreeDocument, options: LintOptions): KnownGame {
  const models = nodeModelsById([...document.models, ...(options.models ?? [])])
  const leaves = options.leaves && leavesByName(options.leaves)
  return {
    document,
    leaves,
    models,
    modelsAreComplete: options.models !== undefined,
    blackboard: options.blackboard ?? {},
    enums: options.enums ?? {},
    signals: options.signals,
    choices: new Map(Object.entries(options.choices ?? {})),
    spellCheck: createSpellChecker(),
    modelFor: modelFinder(leaves, models),
    declared: declaredIn(document),
  }
}

/** A node in a few words, for a message. */
export function mention({ node }: Instance): string {
  const { line } = printLine({ ...node, name: undefined, args: node.id === undefined ? node.args : {} })
  return `"${node.name ?? (line.length > 40 ? node.type : line)}"`
}
