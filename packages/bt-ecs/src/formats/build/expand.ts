import { show } from '../../definition/errors.ts'
import { fingerprint } from '../../hash.ts'
import { MAX_DEPTH, MAX_NODES } from '../../table/table.ts'
import { AUTOREMAP, portArgs } from '../built-ins/catalog.ts'
import { refuse, unknown } from '../document/errors.ts'
import type { Instance, Scope } from '../document/instance.ts'
import { type DocumentNode, type TreeDefinition, type TreeDocument, topTrees } from '../document/model.ts'
import { fromPortText, textOf } from '../document/values.ts'

/** Of all arguments together. A long script in a subtree that is used many times multiplies too. */
const MAX_ARGUMENT_CHARACTERS = 4_000_000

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
  const models = new Map(
    document.models.flatMap((each) => (each.type === 'subtree' ? [[each.id, each]] : [])),
  )
  const uses = new Map<string, number>()
  let size = 0
  let characters = 0

  function enter(tree: TreeDefinition, use?: DocumentNode, outer?: Scope): Scope {
    const chain = [tree.name]
    for (let above = outer; above; above = above.outer) {
      chain.unshift(above.tree.name)
      if (above.tree === tree) refuse(use?.place, `a tree cannot contain itself: ${chain.join(' > ')}`)
    }
    const given = new Map(use ? portArgs(use) : [])
    const autoremap = use?.args[AUTOREMAP] === 'true'
    if (!document.dialect && autoremap)
      refuse(use?.place, `${AUTOREMAP} needs dialect btcpp; declare parameters instead`)
    for (const port of (document.dialect && !autoremap && models.get(tree.name)?.ports) || []) {
      if (given.has(port.name)) continue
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
    if (++size > MAX_NODES)
      refuse(top.place, `a tree is limited to ${MAX_NODES} nodes, with its subtrees written out`)
    for (const value of Object.values(node.args)) characters += textOf(value).length
    if (characters > MAX_ARGUMENT_CHARACTERS)
      refuse(
        top.place,
        `a tree's arguments are limited to ${MAX_ARGUMENT_CHARACTERS} characters, with its subtrees written out`,
      )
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
