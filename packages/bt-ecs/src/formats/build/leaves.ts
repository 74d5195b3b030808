import type { Context } from '../../definition/context.ts'
import { mustBe, show } from '../../definition/errors.ts'
import type { ScopeSettings } from '../../definition/kind.ts'
import { type AnyNode, isNode, type Node } from '../../definition/node.ts'
import type { Ports } from '../../definition/ports.ts'
import type { HookSettings } from '../../nodes/hooks.ts'
import { action, condition, effect } from '../../nodes/leaves.ts'
import { BUILT_INS } from '../built-ins/catalog.ts'
import { refuse } from '../document/errors.ts'
import type { DocumentNode } from '../document/model.ts'
import { closest } from '../document/spelling.ts'

/**
 * What a name in a file can stand for: a node, the builder of a `composite` or `decorator`, or a plain
 * function, which becomes a condition for `name?`, an effect for `name!`, and otherwise an action.
 */
type Supplied<W> = Node<W> | ((eid: number, ctx: Context<W>) => unknown) | ((...children: never[]) => unknown)

/** The game's side of a file: an object or module whose fields are the names, or a list of named nodes. */
export type Leaves<W = object> =
  { readonly [name: string]: Supplied<W> | object | string | number | boolean } | readonly Node<W>[]

export function leavesByName(leaves: Leaves<never> = {}): Map<string, unknown> {
  if (typeof leaves !== 'object' || !leaves)
    throw new TypeError(mustBe('leaves', 'an object or a list', leaves))
  const entries = Array.isArray(leaves) ? leaves.map((leaf) => [leaf?.name, leaf]) : Object.entries(leaves)
  const byName = new Map<string, unknown>()
  for (const [name, leaf] of entries) {
    if (typeof name !== 'string')
      throw new TypeError(mustBe('each of a list of leaves', 'a named node', leaf))
    if ((byName.get(name.normalize()) ?? leaf) !== leaf)
      throw new TypeError(`two leaves are named ${show(name)}`)
    byName.set(name.normalize(), leaf)
  }
  return byName
}

/** The built-in node of which a name is most likely a misspelling, or BehaviorTree.CPP's spelling. */
export function closestBuiltIn({ id = '', children }: DocumentNode, dialect?: 'btcpp'): string | undefined {
  const fitting = [...BUILT_INS].filter(
    ([type, entry]) =>
      entry.children[1] > 0 === children.length > 0 && !(entry.extension && (entry.within || type === id)),
  )
  const same = fitting.find(([type, { standard }]) => standard === id && type !== id)
  const names = fitting.flatMap(([type, { standard }]) => (dialect ? (standard ?? []) : type))
  return same?.[0] ?? closest(id, names)
}

/** The words for a name that the game does not supply. `guess` is the closest that it does. */
export function unknownNode(
  node: DocumentNode,
  guess: string | undefined,
  trees: ReadonlySet<string>,
  dialect?: 'btcpp',
) {
  const { type, id = '' } = node
  const meant = guess ?? (type === 'subtree' ? undefined : closestBuiltIn(node, dialect))
  const { extension, positional } = BUILT_INS.get(id) ?? {}
  const orBuiltIn = extension
    ? `, or for the built-in node, ${positional ? `write "${id} ${positional.toUpperCase()}"` : 'give it steps'}`
    : ''
  const otherwise = type === 'subtree' ? 'define or include it' : `supply it among the leaves${orBuiltIn}`
  return {
    reason: `unknown ${type === 'subtree' ? 'tree' : 'node'} ${show(id)}`,
    remedy: trees.has(id)
      ? 'to use the tree of that name, make this a subtree node'
      : meant
        ? `did you mean ${show(meant)}?`
        : otherwise,
  }
}

/** The node that the game supplies for a name, with these children and nothing bound yet. */
export function instantiate(
  supplied: unknown,
  { type, id = '', place }: DocumentNode,
  children: AnyNode[],
): AnyNode {
  if (!isNode(supplied) && typeof supplied !== 'function')
    refuse(place, mustBe(show(id), 'a node or a function', supplied))
  if (type !== 'control') {
    if (isNode(supplied)) return supplied
    return (type === 'condition' ? condition : type === 'effect' ? effect : action)(id, supplied as never)
  }
  // A leaf's function would take the children for an entity and a context.
  const built = isNode(supplied) ? { ...supplied, children } : supplied.length < 2 && supplied(...children)
  if (!isNode(built) || !built.kind.arity[1])
    refuse(
      place,
      `${show(id)} has children here, but is a leaf`,
      'a node with children is made with composite or decorator',
    )
  if (built.kind.arity[1] === 1 && children.length > 1)
    refuse(place, `${id} takes 1 child, but has ${children.length}`)
  return built
}

/** The ports of a supplied node, or its parameters if it is a subtree. Scratch is left out. */
export function portsOf({ settings }: AnyNode): Map<string, Pick<Ports[string], 'direction' | 'spec'>> {
  const { hooks, params = {} } = settings as Partial<HookSettings> & ScopeSettings
  return new Map<string, Pick<Ports[string], 'direction' | 'spec'>>([
    ...Object.entries(hooks?.ports ?? {}).filter(([, port]) => port?.direction !== 'scratch'),
    ...Object.entries(params).map(([name, spec]) => [name, { direction: 'input', spec }] as const),
  ])
}
