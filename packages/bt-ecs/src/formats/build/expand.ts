import { show } from '../../definition/errors.ts'
import { fingerprint } from '../../hash.ts'
import { MAX_DEPTH, MAX_NODES } from '../../table/table.ts'
import { AUTOREMAP, portArgs } from '../built-ins/catalog.ts'
import { refuse, unknown } from '../document/errors.ts'
import type { Instance, Scope } from '../document/instance.ts'
import {
  type DocumentNode,
  nodeModelsById,
  type TreeDefinition,
  type TreeDocument,
  topTrees,
} from '../document/model.ts'
import { fromPortText, textOf } from '../document/values.ts'

/** What a subtree multiplies when it is used many times, and how much of each a tree may have. */
const LIMITS = {
  nodes: MAX_NODES,
  'keys, ports and arguments': 300_000,
  'characters of arguments': 4_000_000,
}

/** The tree to run: the named one, or the main one. */
export function chooseTree({ trees, main }: TreeDocument, name = main): TreeDefinition {
  const names = trees.map((tree) => tree.name)
  if (!trees.length) refuse(undefined, 'the file holds only node models, and no tree')
  if (name !== undefined) return trees[names.indexOf(name)] ?? refuse(undefined, unknown('tree', name, names))
  const tops = topTrees(trees)
  if (tops.length > 1)
    refuse(
      tops[1].place,
      `say which tree is the main one: ${tops.map((tree) => show(tree.name)).join(' or ')}`,
    )
  return tops[0] ?? trees[0]
}

/** Writes a tree's subtrees out in place, giving up as soon as a limit is passed. */
export function expand(document: TreeDocument, top: TreeDefinition): Instance {
  const trees = new Map(document.trees.map((tree) => [tree.name, tree]))
  const treeModels = new Map(
    document.models.filter(({ type }) => type === 'subtree').map((model) => [model.id, model]),
  )
  const nodeModels = nodeModelsById(document.models)
  const uses = new Map<string, number>()
  const left = { ...LIMITS }

  function spend(what: keyof typeof LIMITS, amount: number): void {
    left[what] -= amount
    if (left[what] < 0)
      refuse(top.place, `a tree is limited to ${LIMITS[what]} ${what}, with its subtrees written out`)
  }

  function enter(tree: TreeDefinition, use?: DocumentNode, outer?: Scope): Scope {
    const chain = [tree.name]
    for (let above = outer; above; above = above.outer) {
      chain.unshift(above.tree.name)
      if (above.tree === tree) refuse(use?.place, `a tree cannot contain itself: ${chain.join(' > ')}`)
    }
    const given = new Map(use ? portArgs(use) : [])
    const autoremap = use?.args[AUTOREMAP] === 'true'
    if (!document.dialect && autoremap)
      refuse(use?.place, `${AUTOREMAP} needs dialect btcpp`, 'declare parameters instead')
    const ports = (document.dialect && !autoremap && treeModels.get(tree.name)?.ports) || []
    spend('keys, ports and arguments', tree.keys.length + tree.params.length + ports.length)
    for (const port of ports) {
      if (given.has(port.name)) continue
      spend('characters of arguments', port.default?.length ?? 0)
      if (port.default !== undefined) given.set(port.name, fromPortText(port.default, port.name))
      else if (use)
        refuse(use.place, `port ${show(port.name)} of ${tree.name} has no default, so it has to be given`)
    }
    const path = JSON.stringify([outer?.id, use?.id, use?.name])
    const ordinal = uses.get(path) ?? 0
    uses.set(path, ordinal + 1)
    return { tree, id: fingerprint(path + ordinal), outer, given, autoremap }
  }

  function visit(node: DocumentNode, scope: Scope, depth: number, parent?: Instance): Instance {
    const values = Object.values(node.args)
    spend('nodes', 1)
    spend(
      'keys, ports and arguments',
      Math.max(values.length, nodeModels.get(node.id as string)?.ports.length ?? 0),
    )
    for (const value of values) spend('characters of arguments', textOf(value).length)
    if (depth > MAX_DEPTH)
      refuse(node.place, `a tree is limited to ${MAX_DEPTH} levels, with its subtrees written out`)
    const instance: Instance = { node, scope, parent, children: [] }
    const tree = node.type === 'subtree' && trees.get(node.id as string)
    if (tree) instance.children.push(visit(tree.root, enter(tree, node, scope), depth + 1, instance))
    for (const child of node.children) instance.children.push(visit(child, scope, depth + 1, instance))
    return instance
  }

  return visit(top.root, enter(top), 1)
}
