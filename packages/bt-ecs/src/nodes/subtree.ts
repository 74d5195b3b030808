import { checkFields } from '../definition/errors.ts'
import type { Schema, ValueOf } from '../definition/keys.ts'
import type { NodeKind, ScopeSettings } from '../definition/kind.ts'
import { type Bindable, bindable, createNode, type Node } from '../definition/node.ts'
import type { Input } from '../definition/ports.ts'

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
  scope(settings, fail) {
    checkFields(settings, ['params', 'keys', 'bindings'], 'option', fail)
    return settings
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
