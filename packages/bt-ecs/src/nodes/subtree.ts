import { checkFields, show, unknownName } from '../definition/errors.ts'
import type { Schema, ValueOf } from '../definition/keys.ts'
import type { NodeKind, ScopeSettings } from '../definition/kind.ts'
import { type Bindable, bindable, createNode, type Node } from '../definition/node.ts'
import type { Input } from '../definition/ports.ts'
import { ExpressionBuilder } from '../table/expressions.ts'
import { checkSpec, checkType, defaultSource, lookUp } from '../table/scope.ts'

/** The names that a `subtree` can see. */
export interface SubtreeOptions<Params extends Schema> {
  /** What each use passes in: a key, which the subtree may also write, or a value. */
  params?: Params
  /** Its own keys. Each use has its own agent keys; squad and world keys are shared by name. */
  keys?: Schema
}

/** A subtree, whose parameters `with` connects to keys and values. */
export type Subtree<W, Params extends Schema> = Bindable<
  W,
  { [K in keyof Params]?: Input<ValueOf<Params[K]>, W> }
>

export const subtreeKind: NodeKind<ScopeSettings> = {
  name: 'subtree',
  arity: [1, 1],
  // It sees its own keys and its parameters, and nothing else.
  scope(settings, outer, declare, fail) {
    checkFields(settings, ['params', 'keys', 'bindings'], 'option', fail)
    const { params = {}, keys = {}, bindings = {} } = settings
    const scope = declare(keys)
    const given = new Map(Object.entries(bindings))
    for (const name of given.keys())
      if (!Object.hasOwn(params, name)) fail(unknownName('parameter', name, Object.keys(params)))
    for (const [name, spec] of Object.entries(params)) {
      const what = `parameter ${show(name)}`
      if (scope.has(name)) fail(`${what} is also a key of the subtree`)
      checkSpec(spec, what, fail)
      const source = given.get(name) ?? defaultSource(name, spec, outer, what, fail)
      const alias = lookUp(outer, source, fail)
      if (alias) checkType(alias.spec, spec, what, fail)
      // A wrong argument is reported here, even if nothing inside reads it.
      else new ExpressionBuilder([], [], outer, fail).build(source, spec, what)
      scope.set(name, alias ?? { spec, source, outer })
    }
    return scope
  },
  emit: (node, exits) => node.children[0].tick(exits),
}

/** A reusable branch that sees only its parameters and its own keys. It behaves as if written in place. */
export function subtree<W = object, Params extends Schema = Record<never, never>>(
  name: string,
  options: SubtreeOptions<Params>,
  root: Node<W>,
): Subtree<W, Params> {
  return bindable(createNode(subtreeKind, options, [root], name))
}
