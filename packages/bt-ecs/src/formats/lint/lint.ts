import { Tree } from '../../compile.ts'
import type { AnyNode } from '../../definition/node.ts'
import { Status } from '../../definition/status.ts'
import { composite } from '../../nodes/custom.ts'
import { effect } from '../../nodes/leaves.ts'
import { buildWith, FileTree } from '../build/build-tree.ts'
import { chooseTree, expand } from '../build/expand.ts'
import { leavesByName } from '../build/leaves.ts'
import { documentOf, leavesOf } from '../describe.ts'
import { refuse, TreeFileError } from '../document/errors.ts'
import type { Instance } from '../document/instance.ts'
import {
  type DocumentNode,
  nodesIn,
  type TreeDefinition,
  type TreeDocument,
  topTrees,
  withOwnNodes,
} from '../document/model.ts'
import { EVERY_EXTENSION } from '../extensions/index.ts'
import { parseTree } from '../parse.ts'
import { printTree } from '../print.ts'
import { type Finding, formatFinding, toFinding } from './finding.ts'
import { lintFlow } from './flow.ts'
import { findKeyUses } from './key-uses.ts'
import { lintKeys } from './keys.ts'
import { lintNames } from './names.ts'
import { lintPlans } from './plans.ts'
import { lintSignals } from './signals.ts'
import { type KnownGame, knownGame, type LintOptions } from './subject.ts'
import { lintValues } from './values.ts'

const MAX_TOPS = 1000
/** In all the trees of a file, with their subtrees written out. */
const MAX_LINTED_NODES = 100_000

/** Fits wherever a node of the game's could, so that the rest of the tree can be compiled. */
const standIn = ({ id = '' }: DocumentNode, children: AnyNode[]): AnyNode =>
  children.length ? composite(id, () => Status.Success)(...children) : effect(id, () => {})

/** Runs `attempt`, and turns a fault in the file into a finding. */
function orError(attempt: () => Finding[]): Finding[] {
  try {
    return attempt()
  } catch (error) {
    if (!(error instanceof TreeFileError)) throw error
    return [toFinding(error)]
  }
}

function lintOne(game: KnownGame, instances: Instance[]): Finding[] {
  const subject = { ...game, instances }
  let tree: FileTree<never> | undefined
  const faults = orError(() => {
    const { document, leaves, blackboard, enums } = game
    const cast = { leaves: leaves ?? new Map(), standIn, standInFunction: leaves ? undefined : () => 0 }
    tree = buildWith(document, { blackboard, enums }, { ...cast, extensions: EVERY_EXTENSION }, instances[0])
    return []
  })
  const doubts = orError(() => {
    const { keys, uses } = findKeyUses(subject)
    return [
      ...lintFlow(subject, uses),
      ...lintKeys(keys, subject),
      ...(tree ? lintPlans(subject, tree, keys) : []),
    ]
  })
  return [...faults, ...lintNames(subject), ...lintSignals(subject), ...lintValues(subject), ...doubts]
}

function lintDocument(parsed: TreeDocument, options: LintOptions, everyTree: boolean): Finding[] {
  const leaves = leavesByName(options.leaves)
  const document = withOwnNodes(parsed, (id) => leaves.has(id))
  const { trees, main } = document
  const tops = new Set(
    everyTree
      ? [...trees.filter(({ name }) => name === main), ...topTrees(trees)]
      : [chooseTree(document, options.tree)],
  )
  if (tops.size > MAX_TOPS)
    refuse(trees[MAX_TOPS].place, `lint takes at most ${MAX_TOPS} trees that no other uses`, 'split the file')
  // A game need not fit a tree that its main one does not use, such as one of an included library.
  const isUnused = ({ name }: TreeDefinition) => everyTree && options.leaves && name !== (main ?? name)
  const [game, noGame] = [options, { models: options.models }].map((each) => knownGame(document, each))
  let size = 0
  return (tops.size ? [...tops] : trees.slice(0, 1)).flatMap((top) =>
    orError(() => {
      if (size > MAX_LINTED_NODES) return []
      const instances = nodesIn(expand(document, top))
      size += instances.length
      if (size > MAX_LINTED_NODES)
        refuse(top.place, `lint takes at most ${MAX_LINTED_NODES} nodes in all`, 'split the file')
      return lintOne(isUnused(top) ? noGame : game, instances)
    }),
  )
}

/** The findings of `attempt` in the order of their places. */
function inOrder(attempt: () => Finding[]): Finding[] {
  // A subtree that is used twice has its findings twice.
  return [...new Map(orError(attempt).map((finding) => [formatFinding(finding), finding])).values()].sort(
    ({ place: a }, { place: b }) =>
      a && b ? a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column : 0,
  )
}

/** Like `lintTree`, but for every tree of a file that no other uses, even with the leaves at hand. */
export const lintFile = (document: TreeDocument, options: LintOptions): Finding[] =>
  inOrder(() => lintDocument(document, options, true))

/**
 * Finds the faults and likely mistakes in the text of a file, a document or a compiled tree, in the order
 * of their places. It does not throw for a bad file. A tree built in code has the places of its `.bt` form.
 */
export function lintTree(source: string | TreeDocument | Tree<never>, options: LintOptions = {}): Finding[] {
  if (source instanceof FileTree) return lintTree(documentOf(source), { ...source.options, ...options })
  if (source instanceof Tree) {
    const game = { leaves: leavesOf(source), blackboard: source.blackboard, file: source.name }
    return lintTree(printTree(source), { ...game, ...options })
  }
  // With the game at hand, the question is whether the tree that it runs is sound. Otherwise each could be that one.
  const everyTree = options.tree === undefined && options.leaves === undefined
  return inOrder(() =>
    lintDocument(typeof source === 'string' ? parseTree(source, options) : source, options, everyTree),
  )
}
