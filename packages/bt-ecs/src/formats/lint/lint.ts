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
import { type DocumentNode, nodesIn, type TreeDocument, topTrees, withOwnNodes } from '../document/model.ts'
import { parseTree } from '../parse.ts'
import { printTree } from '../print.ts'
import { type Finding, formatFinding, toFinding } from './finding.ts'
import { lintFlow } from './flow.ts'
import { findKeyUses } from './key-uses.ts'
import { lintKeys } from './keys.ts'
import { lintNames } from './names.ts'
import { type KnownGame, knownGame, type LintOptions } from './subject.ts'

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

function lintOne(game: KnownGame, instances: Instance[], options: LintOptions): Finding[] {
  const subject = { ...game, instances }
  const faults = orError(() => {
    const { document, leaves } = game
    const cast = { leaves: leaves ?? new Map(), standIn, standInFunction: leaves ? undefined : () => 0 }
    buildWith(document, options, cast, instances[0])
    return []
  })
  const doubts = orError(() => {
    const { keys, uses } = findKeyUses(subject)
    return [...lintFlow(subject, uses), ...lintKeys(keys, subject)]
  })
  return [...faults, ...lintNames(subject), ...doubts]
}

function lintDocument(parsed: TreeDocument, options: LintOptions): Finding[] {
  const leaves = leavesByName(options.leaves)
  const document = withOwnNodes(parsed, (id) => leaves.has(id))
  const { trees, main } = document
  // With the game at hand, the question is whether the tree that it runs is sound. Otherwise each could be that one.
  const isChosen = options.tree !== undefined || options.leaves !== undefined
  const tops = new Set(
    isChosen
      ? [chooseTree(document, options.tree)]
      : [...trees.filter(({ name }) => name === main), ...topTrees(trees)],
  )
  if (tops.size > MAX_TOPS)
    refuse(trees[MAX_TOPS].place, `lint takes at most ${MAX_TOPS} trees that no other uses`, 'split the file')
  const game = knownGame(document, options)
  let size = 0
  return (tops.size ? [...tops] : trees.slice(0, 1)).flatMap((top) =>
    orError(() => {
      if (size > MAX_LINTED_NODES) return []
      const instances = nodesIn(expand(document, top))
      size += instances.length
      if (size > MAX_LINTED_NODES)
        refuse(top.place, `lint takes at most ${MAX_LINTED_NODES} nodes in all`, 'split the file')
      return lintOne(game, instances, options)
    }),
  )
}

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
  const findings = orError(() =>
    lintDocument(typeof source === 'string' ? parseTree(source, options) : source, options),
  )
  // A subtree that is used twice has its findings twice.
  return [...new Map(findings.map((finding) => [formatFinding(finding), finding])).values()].sort(
    ({ place: a }, { place: b }) =>
      a && b ? a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column : 0,
  )
}
