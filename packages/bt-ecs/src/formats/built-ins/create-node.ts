import { CONDITIONS } from '../../btcpp/scripted.ts'
import { mustBe, show } from '../../definition/errors.ts'
import { MAX_DEPTH } from '../../table/table.ts'
import { refuse, unknown } from '../document/errors.ts'
import { compact, type DocumentNode, type Place, type Value } from '../document/model.ts'
import { textOf } from '../document/values.ts'
import { BUILT_INS, fieldTypeOf, NAMED_TYPES } from './catalog.ts'
import type { BuiltIn } from './entry.ts'

interface NodeParts extends Omit<DocumentNode, 'args'> {
  readonly args: Iterable<readonly [string, Value]>
  /** What the file calls the node, for messages. */
  readonly written?: string
}

export function checkDepth(depth: number, place: Place): void {
  if (depth > MAX_DEPTH) refuse(place, `a tree is limited to ${MAX_DEPTH} levels`)
}

/** Checks what a parser has read against the node's entry. Every format's nodes are made here. */
export function createDocumentNode({
  type,
  id,
  name,
  children,
  place,
  args: given,
  written = id ?? type,
}: NodeParts): DocumentNode {
  const builtIn = BUILT_INS.get(type)
  if (!builtIn && !NAMED_TYPES.includes(type))
    refuse(place, unknown('type of node', type, [...NAMED_TYPES, ...BUILT_INS.keys()]))
  if (builtIn ? id !== undefined : !id)
    refuse(place, builtIn ? `${type} takes no id` : `this ${type} needs a name`)

  const args = new Map<string, Value>()
  for (const [arg, value] of given) {
    if (args.has(arg)) refuse(place, `${show(arg)} is given twice`)
    const fieldType = fieldTypeOf(type, arg)
    if (builtIn && !fieldType) {
      const known = arg.startsWith('_') ? CONDITIONS : Object.keys(builtIn.fields)
      refuse(place, unknown('argument', arg, known).after(`${written} has an `))
    }
    if (typeof fieldType === 'object' && !fieldType.includes(textOf(value)))
      refuse(place, mustBe(arg, `one of ${fieldType.join(', ')}`, textOf(value)))
    args.set(arg, fieldType && fieldType !== 'value' ? textOf(value) : value)
  }
  for (const [field, { required }] of Object.entries(builtIn?.fields ?? {}))
    if (required && !args.has(field)) refuse(place, `${written} needs its argument ${show(field)}`)

  const node = compact({ type, id, name: name || undefined, args: Object.fromEntries(args), children, place })
  checkChildren(node, builtIn?.children ?? (type === 'control' ? [1, Infinity] : [0, 0]), written)
  return node
}

export function checkChildren(
  node: DocumentNode,
  [fewest, most]: BuiltIn['children'],
  written: string,
): void {
  const { type, children, place } = node
  if (children.length < fewest || children.length > most) {
    const count =
      most === Infinity
        ? `at least ${fewest}`
        : fewest < most
          ? `${fewest} ${most > fewest + 1 ? 'to' : 'or'} ${most}`
          : most || 'no'
    const noun = (most === Infinity ? fewest : most) === 1 ? 'child' : 'children'
    refuse(place, `${written} takes ${count} ${noun}, but has ${children.length}`)
  }
  for (const child of children) checkParent(child, type)
}

export function checkParent({ type, place }: DocumentNode, parent: string): void {
  const within = BUILT_INS.get(type)?.within
  if (within && !within.includes(parent)) refuse(place, `${type} has to be a child of ${within.join(' or ')}`)
}
