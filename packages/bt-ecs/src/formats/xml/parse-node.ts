import { isNumber } from '../../btcpp/literals.ts'
import { CONDITIONS } from '../../btcpp/scripted.ts'
import { mustBe, show } from '../../definition/errors.ts'
import { AUTOREMAP, BUILT_INS, fieldTypeOf, isImported, NAMED_TYPES } from '../built-ins/catalog.ts'
import { checkChildren, createDocumentNode } from '../built-ins/create-node.ts'
import { refuse, TreeFileError, unknown } from '../document/errors.ts'
import { namesKey } from '../document/instance.ts'
import type { DocumentNode, NodeModel, Place, Value } from '../document/model.ts'
import { closest } from '../document/spelling.ts'
import { fromPortText, isScalar, pointerIn, textOf } from '../document/values.ts'
import type { Element } from './elements.ts'
import { Extra, isOfOtherVersion, TYPE_BY_ID, VERSION_3_NAMES, type Version } from './vocabulary.ts'

/** What a node has to know of its file. */
interface FileContext {
  readonly version: Version
  readonly models: ReadonlyMap<string, NodeModel>
  readonly trees: ReadonlySet<string>
}

const GENERIC_TAGS = ['Action', 'Condition', 'Control', 'Decorator', 'SubTree', 'SubTreePlus']

const RENAMED = new Map([
  ...[...VERSION_3_NAMES].map(([now, before]) => [before, now] as const),
  ['threshold', 'success_count'],
  ['__shared_blackboard', AUTOREMAP],
])

export const required = ({ tag, attributes, place }: Element, name: string): string =>
  attributes.get(name) ?? refuse(place, `<${tag}> needs the attribute ${name}`)

function typeOf(
  { tag, attributes, children, place }: Element,
  id: string,
  { models, trees }: FileContext,
  builtIn?: string,
): string {
  const given = attributes.get(Extra.type)
  if (given !== undefined)
    return NAMED_TYPES.includes(given) ? given : refuse(place, unknown(Extra.type, given, NAMED_TYPES))
  if (tag.startsWith('SubTree') && GENERIC_TAGS.includes(tag)) return 'subtree'
  if (builtIn) return builtIn
  const modelled = models.get(id)?.type
  if (children.length) return tag === 'Action' || tag === 'Condition' ? 'action' : 'control'
  if (tag === 'Control' || tag === 'Decorator' || modelled === 'control' || modelled === 'decorator')
    return 'control'
  if (tag === 'Condition') return 'condition'
  // Version 3 lets a tree's ID stand as an element.
  return modelled ?? (tag === id && trees.has(id) ? 'subtree' : 'action')
}

/** The value of one attribute; undefined where an editor has left it empty. */
function readValue(type: string, name: string, text: string, place: Place): Value | undefined {
  const fieldType = fieldTypeOf(type, name)
  if (fieldType === undefined || fieldType === 'value') return fromPortText(text, name)
  if (!text.trim() && !BUILT_INS.get(type)?.fields[name]?.required) return undefined
  if (fieldType === 'name' || fieldType === 'script') return text
  if (typeof fieldType === 'object')
    return fieldType.includes('true')
      ? text.toLowerCase().replace(/^1$/, 'true').replace(/^0$/, 'false')
      : text
  const value = fromPortText(text.trim(), name)
  return isImported(type) && !namesKey(value) ? readInteger(textOf(value), name, place) : value
}

/**
 * A time or a count. BehaviorTree.CPP's integers end at the first other character, as in `500ms`. An exponent,
 * and the fraction of a time, keep the meaning that they have in our other formats.
 */
function readInteger(text: string, name: string, place: Place): string {
  const isFractionalCount = !name.endsWith('msec') && Number(text) % 1
  if (isNumber(text) && !isFractionalCount) return text
  const integer = Number.parseInt(text, 10)
  return Number.isNaN(integer) ? refuse(place, mustBe(name, 'a number or a {key}', text)) : `${integer}`
}

function readExtraArgs(json: string, place: Place): [string, Value][] {
  const isValue = (value: unknown) =>
    typeof value === 'string' || typeof (value as { text?: unknown })?.text === 'string'
  try {
    const entries = Object.entries<Value>(JSON.parse(json))
    if (entries.every(([, value]) => isValue(value))) return entries
  } catch {}
  return refuse(place, mustBe(Extra.args, 'a JSON object of arguments', json))
}

function readArgs(element: Element, type: string, { version }: FileContext): [string, Value][] {
  const isVersion3 = version === 3
  const { tag, attributes, place } = element
  return [...attributes].flatMap(([written, text]): [string, Value][] => {
    if (written === Extra.args) return readExtraArgs(text, place)
    if (written === 'name' || (written === 'ID' && GENERIC_TAGS.includes(tag))) return []
    const renamed = RENAMED.get(written)
    const name = renamed && fieldTypeOf(type, renamed) ? renamed : written
    const isRemapped = isVersion3 && type === 'subtree' && pointerIn(text)
    if (name.startsWith('_') && !fieldTypeOf(type, name) && !isRemapped) {
      // Editors keep notes in such attributes, but a misspelt condition must not pass for one.
      if (closest(name, [...CONDITIONS, AUTOREMAP]))
        refuse(place, unknown('attribute', name, [...CONDITIONS, AUTOREMAP]))
      return []
    }
    const value = readValue(type, name, text, place)
    if (isVersion3 && name === 'output_key' && type === 'SetBlackboard')
      return [[name, pointerIn(text) ?? text]]
    // In version 3, <SubTree> names keys without braces.
    const isBareKey =
      isVersion3 && tag === 'SubTree' && typeof value === 'object' && /^[\w@]+$/.test(text) && !isScalar(text)
    return value === undefined ? [] : [[name, isBareKey ? text : value]]
  })
}

export function readNode(element: Element, context: FileContext): DocumentNode {
  const { tag, attributes, place } = element
  const id = GENERIC_TAGS.includes(tag) ? required(element, 'ID') : tag
  const children = element.children.map((child) => readNode(child, context))

  function readAs(type: string): DocumentNode {
    const isBuiltIn = BUILT_INS.has(type)
    if (!children.length && BUILT_INS.get(type)?.children[1] === Infinity)
      refuse(place, `${show(id)} takes at least 1 child, but has 0`)
    const node = createDocumentNode({
      type,
      id: isBuiltIn ? undefined : id,
      written: id,
      name: attributes.get('name'),
      args: readArgs(element, type, context),
      children,
      place,
    })
    if (type === 'control' && (tag === 'Decorator' || context.models.get(id)?.type === 'decorator'))
      checkChildren(node, [1, 1], id)
    return node
  }

  const type = typeOf(element, id, context, TYPE_BY_ID.get(id))
  if (!BUILT_INS.has(type) || !isOfOtherVersion(id, context.version)) return readAs(type)
  // A project may have a node of its own with this ID. Where the built-in one fits too, the game decides.
  const own = readAs(typeOf(element, id, context))
  try {
    return { ...readAs(type), own: { type: own.type, id, args: own.args } }
  } catch (error) {
    if (error instanceof TreeFileError) return own
    throw error
  }
}
