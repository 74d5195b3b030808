import { expand } from '../build/expand.ts'
import { refuse } from '../document/errors.ts'
import type { Instance } from '../document/instance.ts'
import { mapNodes, nodesIn, type TreeDefinition, type TreeDocument, topTrees } from '../document/model.ts'
import type { Version } from '../xml/vocabulary.ts'
import { spelledArguments } from './arguments.ts'
import { Blackboard } from './blackboard.ts'
import { checkQuirks } from './quirks.ts'
import { checkLabels, checkNode, checkTree } from './structure.ts'
import { targetOf } from './target.ts'

const MAX_TOPS = 1000
/** In all the trees of a file, with their subtrees written out. */
const MAX_NODES = 100_000

/** The nodes of each tree that could be run, in pre-order and with its subtrees written out. */
function writtenOut(document: TreeDocument): Instance[][] {
  const { trees, main } = document
  const seen = new Set<TreeDefinition>()
  const all: Instance[][] = []
  let size = 0
  for (const top of [...trees.filter(({ name }) => name === main), ...topTrees(trees), ...trees]) {
    if (seen.has(top)) continue
    const instances = nodesIn(expand(document, top))
    for (const { scope } of instances) seen.add(scope.tree)
    size += instances.length
    if (all.push(instances) > MAX_TOPS || size > MAX_NODES)
      refuse(
        top.place,
        `an export is limited to ${MAX_TOPS} trees that no other uses, and ${MAX_NODES} nodes`,
        'split the file',
      )
  }
  return all
}

/**
 * A document in dialect btcpp, spelt so that it means in BehaviorTree.CPP what it means here. Where no spelling
 * does, this throws a `TreeFileError` with the place and a remedy.
 */
export function runnable(document: TreeDocument, version: Version): TreeDocument {
  const target = targetOf(document, version)
  for (const tree of document.trees) checkTree(tree, target)
  // This comes first because it keeps to the limits.
  for (const instances of writtenOut(document)) if (version === 4) checkLabels(instances)
  const spelled = mapNodes(document, (node) => {
    checkNode(node, target)
    return { ...node, args: spelledArguments(node, target) }
  })
  const trees = writtenOut(spelled)
  for (const instances of trees) checkQuirks(instances, target)
  const blackboard = new Blackboard(trees.flat(), target)
  return mapNodes(spelled, (node) => ({ ...node, args: { ...node.args, ...blackboard.mendedScripts(node) } }))
}
