import { CONDITIONS } from '../../btcpp/scripted.ts'
import { mustBe, show } from '../../definition/errors.ts'
import { MAX_DEPTH } from '../../table/table.ts'
import { DESCRIPTIONS, type Description, fieldTypeOf, NAMED_TYPES } from './descriptions.ts'
import { refuse, unknown } from './errors.ts'
import { compact, type DocumentNode, type Place, type Value } from './model.ts'
import { textOf } from './values.ts'

interface NodeParts extends Omit<DocumentNode, 'args'> {
  readonly args: Iterable<readonly [string, Value]>
  /** What the file calls the node, for messages. */
  readonly written?: string
}

export function checkDepth(depth: number, place: Place): void {
  if (depth > MAX_DEPTH) refuse(place, `a tree is limited to ${MAX_DEPTH} levels`)
}

/** Checks what a parser has read against the node's description. Every format's nodes are made here. */
export function createDocumentNode({
  type,
  id,
  name,
  children,
  place,
  args: given,
  written = id ?? type,
}: NodeParts): DocumentNode {
  const description = DESCRIPTIONS.get(type)
  if (!description && !NAMED_TYPES.includes(type))
    refuse(place, unknown('type of node', type, [...NAMED_TYPES, ...DESCRIPTIONS.keys()]))
  if (description ? id !== undefined : !id)
    refuse(place, description ? `${type} takes no id` : `this ${type} needs a name`)

  const args = new Map<string, Value>()
  for (const [arg, value] of given) {
    if (args.has(arg)) refuse(place, `${show(arg)} is given twice`)
    const fieldType = fieldTypeOf(type, arg)
    if (description && !fieldType) {
      const known = arg.startsWith('_') ? CONDITIONS : Object.keys(description.fields)
      refuse(place, `${written} has an ${unknown('argument', arg, known)}`)
    }
    if (typeof fieldType === 'object' && !fieldType.includes(textOf(value)))
      refuse(place, mustBe(arg, `one of ${fieldType.join(', ')}`, textOf(value)))
    args.set(arg, fieldType && fieldType !== 'value' ? textOf(value) : value)
  }
  for (const [field, { required }] of Object.entries(description?.fields ?? {}))
    if (required && !args.has(field)) refuse(place, `${written} needs its argument ${show(field)}`)

  const node = compact({ type, id, name: name || undefined, args: Object.fromEntries(args), children, place })
  checkChildren(node, description?.children ?? (type === 'control' ? [1, Infinity] : [0, 0]), written)
  return node
}

export function checkChildren(
  node: DocumentNode,
  [fewest, most]: Description['children'],
  written: string,
): void {
  const { type, children, place } = node
  if (children.length < fewest || children.length > most) {
    const count =
      most === Infinity ? `at least ${fewest}` : fewest < most ? `${fewest} or ${most}` : most || 'no'
    const noun = (most === Infinity ? fewest : most) === 1 ? 'child' : 'children'
    refuse(place, `${written} takes ${count} ${noun}, but has ${children.length}`)
  }
  for (const child of children) checkParent(child, type)
}

export function checkParent({ type, place }: DocumentNode, parent: string): void {
  const within = DESCRIPTIONS.get(type)?.within
  if (within && within !== parent) refuse(place, `${type} has to be a child of ${within}`)
}
