import { fromText, numberAtStart } from '../../btcpp/literals.ts'
import { CONDITIONS } from '../../btcpp/scripted.ts'
import { show } from '../../definition/errors.ts'
import { key } from '../../definition/keys.ts'
import { checkKeyName } from '../build/open-keys.ts'
import { AUTOREMAP, fieldTypeOf } from '../built-ins/catalog.ts'
import { refuse } from '../document/errors.ts'
import { namesKey } from '../document/instance.ts'
import type { DocumentNode, Place, Value } from '../document/model.ts'
import { calleeOf, fromPortText, isScalar, literalOf, pointerIn, textOf } from '../document/values.ts'
import { isPortName } from '../xml/vocabulary.ts'
import type { Port, PortType, Target } from './target.ts'

const RANGES = { int: [-(2 ** 31), 2 ** 31 - 1], unsigned: [0, 2 ** 32 - 1] }
const IS_BOOLEAN = /^([01]|true|True|TRUE|false|False|FALSE)$/
/** How each port that can go on for ever says so. */
const ENDLESS = new Map([
  ['Repeat', '-1'],
  ['RetryUntilSuccessful', '-1'],
  ['Timeout', '0'],
])

/** Whether a port converts text to a number or a boolean. */
export const converts = (type: PortType): boolean => !['string', 'any', 'unknown'].includes(type)

/** The text from which a port of this type reads what we read from `text`. Undefined if there is none. */
export function spellingFor(type: PortType, text: string): string | undefined {
  if (!converts(type)) return text
  if (type === 'bool') {
    const value = fromText(text, key.boolean())
    return IS_BOOLEAN.test(text) ? text : typeof value === 'boolean' ? `${value}` : undefined
  }
  const number = numberAtStart(text.trim())
  // A port that is a number here may be an enum there, which reads names.
  if (number === undefined) return type === 'number' ? text : undefined
  if (type === 'double' || type === 'float') return /^[\s+]/.test(text) ? `${number}` : text
  if (type !== 'int' && type !== 'unsigned') return `${number}`
  const [min, max] = RANGES[type]
  return Number.isInteger(number) && number >= min && number <= max ? `${number}` : undefined
}

function checkedKey(name: string, place: Place | undefined, { version }: Target): string {
  if (/^["[{]/.test(name) || literalOf(name) !== undefined || calleeOf(name))
    refuse(
      place,
      `BehaviorTree.CPP would take ${name} for the name of a key`,
      'give a number, text in quotes or a key',
    )
  checkKeyName(name, place)
  if (version === 3 && name.startsWith('@'))
    refuse(place, `version 3 of BehaviorTree.CPP has no way to reach ${name}`, 'pass the key to each subtree')
  return name
}

function spelledLiteral(value: Value, arg: string, type: PortType, place: Place | undefined): Value {
  const text = textOf(value)
  if (pointerIn(text) || text === '=')
    refuse(
      place,
      `BehaviorTree.CPP would take the text ${show(text)} for the name of a key`,
      'change the text, or begin it with json: if it is JSON',
    )
  if (typeof value === 'string' && value.startsWith('+') && !converts(type))
    refuse(
      place,
      `BehaviorTree.CPP does not read ${value} as a number`,
      'leave out the +, or put it in quotes if it is text',
    )
  const spelled =
    spellingFor(type, text) ??
    refuse(
      place,
      `in BehaviorTree.CPP, ${arg} is of type ${type}, which cannot hold ${show(text)}`,
      type in RANGES ? 'give a whole number in its range' : 'give a value of that type',
    )
  return isScalar(spelled) ? spelled : { text: spelled }
}

/** Undefined for a port that is not connected. */
function spelledPort(
  node: DocumentNode,
  arg: string,
  value: Value,
  port: Port,
  target: Target,
): Value | undefined {
  const { type, id, place } = node
  const text = textOf(value)
  if (fieldTypeOf(type, arg) === undefined && !isPortName(arg))
    refuse(
      place,
      `BehaviorTree.CPP allows no port the name ${show(arg)}`,
      'begin it with a letter from A to Z, go on with letters, digits, _ and -, and do not call it name or ID',
    )
  if (text === '' && (port.direction === 'output' || converts(port.type))) return undefined
  if (port.direction === 'output') return checkedKey(text, place, target)
  if (fieldTypeOf(type, arg) === 'amount' && /^(forever|Infinity)$/.test(text))
    return ENDLESS.get(type) ?? refuse(place, `BehaviorTree.CPP has no endless ${arg}`, 'give a whole number')
  if (!namesKey(value)) return spelledLiteral(value, arg, port.type, place)
  const vector = id !== undefined && type !== 'subtree' && value.startsWith('(') && literalOf(value)
  return vector ? { text: Object.values(vector).join(';') } : checkedKey(value, place, target)
}

/** The defaults of a subtree's model that BehaviorTree.CPP would not apply: all in version 3, and else empty ones. */
function neededDefaults({ type, id = '', args }: DocumentNode, target: Target): [string, Value][] {
  const ports =
    (type === 'subtree' && args[AUTOREMAP] !== 'true' && target.subtreeModels.get(id)?.ports) || []
  return ports.flatMap(({ name, default: text }): [string, Value][] => {
    const isApplied = target.version === 4 && text !== '' && isPortName(name)
    return text === undefined || isApplied || Object.hasOwn(args, name)
      ? []
      : [[name, fromPortText(text, name)]]
  })
}

/** A node's arguments, as BehaviorTree.CPP has to be given them. */
export function spelledArguments(node: DocumentNode, target: Target): DocumentNode['args'] {
  const entries = [...Object.entries(node.args), ...neededDefaults(node, target)].map(([arg, value]) => {
    const port = target.portOf(node, arg)
    if (port) return [arg, spelledPort(node, arg, value, port, target)]
    if (arg === 'output_key' && !pointerIn(value)) checkedKey(textOf(value), node.place, target)
    const isOptional = CONDITIONS.includes(arg) || arg === 'return_on_mismatch'
    return [arg, isOptional && !textOf(value).trim() ? undefined : value]
  })
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}
