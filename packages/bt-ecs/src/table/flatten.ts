import { type Fail, mustBe, TreeError } from '../definition/errors.ts'
import type { NodeKind, NodeView, Params, Scope } from '../definition/kind.ts'
import { type AnyNode, isNode } from '../definition/node.ts'
import type { Keys } from './scope.ts'
import { MAX_DEPTH, MAX_NODES } from './table.ts'

/** A node on its way into the table. */
export interface Draft extends NodeView {
  readonly definition: AnyNode
  readonly parent: Draft | undefined
  readonly children: Draft[]
  readonly scope: Scope
  readonly path: string
  readonly fail: Fail
  end: number
  params: Params
  canRun: boolean
  canSettle: boolean
  hasDeadline: boolean
  /** The keys that it has asked to watch. */
  readonly watched: number[]
}

function arityInWords([fewest, most]: NodeKind['arity']): string {
  if (fewest === most) return `${fewest}`
  return most === Infinity ? `at least ${fewest}` : `${fewest} to ${most}`
}

/** Lists a definition's nodes in pre-order, with each subtree written out in place. */
export function flatten(root: AnyNode, rootScope: Scope, keys: Keys): Draft[] {
  const drafts: Draft[] = []
  const subtreeOf = new Map<Scope, string>()

  function visit(
    definition: unknown,
    parent: Draft | undefined,
    scope: Scope,
    above: string,
    position: string,
    depth: number,
  ) {
    if (!isNode(definition)) {
      const hint = typeof definition === 'function' ? ' (call it, or wrap it in action or condition)' : ''
      const path = parent ? above.slice(0, -' > '.length) : 'root'
      throw new TreeError(
        path,
        mustBe(parent ? `child${position}` : 'a tree', 'a node', definition) + hint,
        parent?.definition,
      )
    }
    const { kind, name, children } = definition
    const path = above + (typeof name === 'string' ? name : kind.name) + position
    const fail: Fail = (problem) => {
      throw new TreeError(path, problem, definition)
    }
    if (name !== undefined && (typeof name !== 'string' || !name)) fail(mustBe('the name', 'some text', name))
    if (depth > MAX_DEPTH) fail(`a tree is limited to ${MAX_DEPTH} levels`)
    if (drafts.length === MAX_NODES)
      fail(`a tree is limited to ${MAX_NODES} nodes, with its subtrees written out`)
    if (children.length < kind.arity[0] || children.length > kind.arity[1])
      fail(mustBe(`the number of children of ${kind.name}`, arityInWords(kind.arity), children.length))

    if (kind.scope) {
      const subtree = `${subtreeOf.get(scope) ?? ''}/${name}`
      const home = { subtree, owner: drafts.length }
      const inner = kind.scope(definition.settings, scope, (own) => keys.declare(own, home, fail), fail)
      subtreeOf.set(inner, subtree)
      visit(children[0], parent, inner, `${path} > `, '', depth + 1)
      return
    }
    const index = drafts.length
    const draft: Draft = {
      definition,
      kind,
      index,
      end: 0,
      parent,
      children: [],
      scope,
      path,
      fail,
      params: {},
      canRun: false,
      canSettle: false,
      hasDeadline: false,
      watched: [],
    }
    drafts.push(draft)
    parent?.children.push(draft)
    for (let i = 0; i < children.length; i++)
      visit(children[i], draft, scope, `${path} > `, children.length > 1 ? `[${i}]` : '', depth + 1)
    draft.end = drafts.length
    draft.canRun = kind.holds === true || draft.children.some((child) => child.canRun)
  }

  visit(root, undefined, rootScope, '', '', 1)
  return drafts
}
