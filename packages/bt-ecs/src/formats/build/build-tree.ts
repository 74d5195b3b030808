import { type CompileOptions, RunnableTree, type Tree } from '../../compile.ts'
import { Problem, TreeError } from '../../definition/errors.ts'
import type { Schema } from '../../definition/keys.ts'
import type { AnyNode, Node } from '../../definition/node.ts'
import type { Extension } from '../built-ins/entry.ts'
import { suggest, TreeFileError } from '../document/errors.ts'
import type { Instance } from '../document/instance.ts'
import { nodesIn, type Place, type TreeDocument, withOwnNodes } from '../document/model.ts'
import { EVERY_EXTENSION } from '../extensions/index.ts'
import { Builder } from './builder.ts'
import { chooseTree, expand } from './expand.ts'
import type { Game } from './game.ts'
import { type Leaves, leavesByName } from './leaves.ts'

/** What `buildTree` takes beside the document. */
export interface BuildOptions<W = object> {
  /** The game's leaves, controls and functions, by the names that the file uses. */
  leaves?: Leaves<W>
  /** Keys beside those that the file declares. One that both have takes its column and codec from here. */
  blackboard?: Schema
  /** Which of the file's trees to build. Default: the main one. */
  tree?: string
  /** Named numbers for BehaviorTree.CPP's scripts and literals. */
  enums?: Readonly<Record<string, number>>
  /** As for `compile`. */
  prebuilt?: CompileOptions['prebuilt']
}

/** The text that a tree was loaded from, which the editor of the devtools works on. */
export interface TreeSource {
  /** The path of the tree's own file. */
  readonly file: string
  /** The text of that file and of those that it includes, by path. */
  readonly texts: Readonly<Record<string, string>>
  /** The Vite plugin supplies these. */
  readonly server?: {
    /** What the doc comments of the leaves say, by name. */
    readonly descriptions: Readonly<Record<string, string>>
    /** Makes an edited tree the module's own, for its agents and for newcomers. */
    adopt(tree: Tree): void
    /** Writes files. It writes none, and rejects, unless each still holds its `base`. */
    save(files: readonly { file: string; base: string; text: string }[]): Promise<void>
  }
}

/** A compiled tree that remembers its file. */
export class FileTree<W = object> extends RunnableTree<W> {
  readonly document: TreeDocument
  /** What it was built with. */
  readonly options: BuildOptions<W>
  /** For each row of the table, where its node was written. Nodes inside a supplied one have no place. */
  readonly places: readonly (Place | undefined)[]
  /** Set by `loadTree`, and by the Vite plugin's development server. */
  source: TreeSource | undefined

  constructor(
    root: AnyNode,
    name: string,
    document: TreeDocument,
    options: BuildOptions<W>,
    builder: Builder,
  ) {
    super(root as Node<W>, { name, blackboard: builder.blackboard(), prebuilt: options.prebuilt })
    this.document = document
    this.options = options
    this.places = this.nodes.map((node) => builder.places.get(node))
  }
}

/** The compiler lists the names that it knows. For a file, the likeliest one says more. */
function withGuess({ reason, remedy, unknown }: TreeError): Problem {
  return new Problem(reason, unknown ? suggest(unknown.name, unknown.known) : remedy, unknown)
}

/** `buildTree` for tools, which bring stand-ins for the leaves that they lack, and may have written the tree out. */
export function buildWith<W>(
  parsed: TreeDocument,
  options: BuildOptions<W>,
  game: Omit<Game, 'blackboard' | 'enums'>,
  given?: Instance,
): FileTree<W> {
  const document = given ? parsed : withOwnNodes(parsed, (id) => game.leaves.has(id))
  const expanded = given ?? expand(document, chooseTree(document, options.tree))
  const { blackboard = {}, enums = {} } = options
  const top = expanded.scope.tree
  const builder = new Builder(document, top, { ...game, blackboard, enums })
  const root = builder.build(expanded)
  try {
    return new FileTree(root, top.name, document, options, builder)
  } catch (cause) {
    if (!(cause instanceof TreeError)) throw cause
    // A node that no line made is inside the last node before it that one did.
    const holder = nodesIn(root).findLast(
      (node) => builder.places.has(node) && nodesIn(node).includes(cause.node as AnyNode),
    )
    const place = (holder && builder.places.get(holder)) ?? top.place
    throw new TreeFileError(place, withGuess(cause), { cause })
  }
}

/**
 * `buildTree` for a game that ships only the optional nodes that it uses: `planningNodes`, `tacticsNodes`, or with an
 * empty list, neither.
 */
export const buildTreeWith = <W extends object = object>(
  extensions: readonly Extension[],
  document: TreeDocument,
  options: BuildOptions<W> = {},
): FileTree<W> => buildWith(document, options, { leaves: leavesByName(options.leaves), extensions })

/** Binds a document's names to the game's leaves, and compiles it. Throws a `TreeFileError`. */
export const buildTree = <W extends object = object>(
  document: TreeDocument,
  options: BuildOptions<W> = {},
): FileTree<W> => buildTreeWith(EVERY_EXTENSION, document, options)
