import { show } from '../../definition/errors.ts'
import { BUILT_INS, fieldTypeOf } from '../built-ins/catalog.ts'
import { createDocumentNode } from '../built-ins/create-node.ts'
import { refuse } from '../document/errors.ts'
import type { DocumentNode, Place, Value } from '../document/model.ts'
import { closest } from '../document/spelling.ts'
import { firstRepeat } from '../repeats.ts'
import type { Line } from './outline.ts'
import { isName, positionsOf, readName, readValue, type Token } from './tokens.ts'

/** What follows the name of a leaf, by its type. */
export const MARKS: Readonly<Record<string, string>> = { condition: '?', effect: '!' }

const typeMarkedBy = (token: Token | undefined) =>
  Object.keys(MARKS).find((type) => MARKS[type] === token?.text)

interface Argument {
  readonly name: string
  readonly tokens: readonly Token[]
  readonly place: Place
}

/** Reads `unnamed a=1 b=x * 2`. Each value runs up to the next name that has an equals sign after it. */
export function readArguments(tokens: readonly Token[]): { unnamed: Token[]; named: Argument[] } {
  const signs = positionsOf('=', tokens)
  const endOf = (i: number) => (i < signs.length ? signs[i] - 1 : tokens.length)
  const named = signs.map((sign, i) => {
    const { place } = tokens[sign]
    if (!isName(tokens[sign - 1]))
      refuse(place, 'expected the name of an argument before "="', 'to compare, write ==')
    const value = tokens.slice(sign + 1, endOf(i + 1))
    if (value.at(-1)?.text === ',') value.pop()
    return { name: readName([tokens[sign - 1]], 'a name', place), tokens: value, place }
  })
  const again = firstRepeat(named, ({ name }) => name)
  if (again) refuse(again.place, `${show(again.name)} is given twice`)
  return { unnamed: tokens.slice(0, endOf(0)), named }
}

/** A first child on its parent's line: `hurt?`, `look!`, or an expression. */
function readInline(tokens: readonly Token[], parent: string, near: Place): DocumentNode {
  const place = tokens[0]?.place ?? near
  const isJob = parent === 'service' && tokens.length === 1
  const isMeasure = (parent === 'filter' || parent === 'score') && tokens.length === 1
  const type = isJob ? 'effect' : isMeasure ? 'action' : tokens.length === 2 && typeMarkedBy(tokens[1])
  if (!type)
    return createDocumentNode({
      type: 'when',
      args: [['test', readValue(tokens, place)]],
      children: [],
      place,
    })
  const id = readName([tokens[0]], 'the name of a leaf', place)
  return createDocumentNode({ type, id, args: [], children: [], place })
}

/** Whether the tokens after a node's word begin with a name, or an expression, that is not an argument's name. */
const hasUnnamed = ([first, second]: readonly Token[]) =>
  first?.text === '!'
    ? first.gap !== '' && second?.gap === ''
    : (isName(first) || first?.text === '(') && second?.text !== '='

/**
 * The words of planning and tactics are common ones, which games have as names of their own nodes. So each is
 * built in only where it has a shape that a game's node cannot have, or is under a node that has.
 */
function builtInFor(word: string, rest: readonly Token[], lines: readonly Line[], parent: string) {
  const entry = BUILT_INS.get(word)
  if (!entry?.extension || entry.within?.includes(parent) || hasUnnamed(rest)) return entry
  const unlabelled = lines.map(({ tokens }) => tokens.slice(tokens[1]?.text === ':' ? 2 : 0))
  const hasSteps = unlabelled.some(([word, ...after]) => word?.text === 'step' && hasUnnamed(after))
  return hasSteps ? entry : undefined
}

/** Cuts a line into its label, its node and its arguments. Without a parent, every built-in word is taken as that. */
export function readHead({ tokens, place, children: lines }: Line, parent: string | undefined) {
  const hasLabel = tokens[1]?.text === ':'
  const name = hasLabel ? readName([tokens[0]], 'a label', place) : undefined
  const [head, ...rest] = tokens.slice(hasLabel ? 2 : 0)
  if (!head) refuse(tokens[1].place, 'a colon makes the word before it a label, so a node has to follow it')
  const word = readName([head], 'a node', place)
  // `when !alerted` begins an expression, and `shout!` is an effect.
  const entry = parent === undefined ? BUILT_INS.get(head.text) : builtInFor(head.text, rest, lines, parent)
  const marked = rest[0]?.gap === '' || !entry ? typeMarkedBy(rest[0]) : undefined
  const builtIn = marked ? undefined : entry
  const isSubtree = !marked && head.text === 'subtree'
  const type = marked ?? (builtIn || isSubtree ? word : lines.length ? 'control' : 'action')
  return { name, word, type, builtIn, isSubtree, ...readArguments(rest.slice(marked ? 1 : 0)) }
}

/** Reads `[label:] node [arguments]`, and the lines under it. */
export function readNode(line: Line, parent = ''): DocumentNode {
  const { place, children: lines } = line
  const { name, word, type, builtIn, isSubtree, unnamed, named } = readHead(line, parent)
  const args: [string, Value][] = []
  const inline: DocumentNode[] = []
  if (type === 'set' || type === 'gives') {
    const target = named.shift()
    if (!target || unnamed.length) refuse(place, `expected "${type} key = value"`)
    args.push(['key', target.name], ['value', readValue(target.tokens, target.place)])
  } else if (unnamed.length && !isSubtree) {
    if (builtIn?.inline === '') inline.push(readInline(unnamed, type, place))
    else if (builtIn?.positional) args.push([builtIn.positional, readValue(unnamed, place)])
    else {
      const guess = !builtIn && closest(word, [...BUILT_INS.keys(), 'subtree'])
      const hint = guess ? `; did you mean ${show(guess)}?` : ''
      refuse(
        unnamed[0].place,
        `unexpected ${show(unnamed[0].text)}: arguments of ${word} are written name=value${hint}`,
      )
    }
  }
  for (const argument of named)
    if (argument.name === builtIn?.inline) inline.push(readInline(argument.tokens, type, argument.place))
    else args.push([argument.name, readValue(argument.tokens, argument.place)])

  const takesTest = type === 'when' || builtIn?.inline !== undefined
  const stray = takesTest && named.find(({ name }) => name !== builtIn?.inline && !fieldTypeOf(type, name))
  if (stray && !closest(stray.name, Object.keys(builtIn?.fields ?? {})))
    refuse(stray.place, `${type} has no argument ${show(stray.name)}`, 'to compare, write ==')

  const id = isSubtree ? readName(unnamed, 'the name of a tree', place) : builtIn ? undefined : word
  return createDocumentNode({
    type,
    id,
    name,
    args,
    children: [...inline, ...lines.map((child) => readNode(child, type))],
    place,
  })
}
