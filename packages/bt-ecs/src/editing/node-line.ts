import { BUILT_INS } from '../formats/built-ins/catalog.ts'
import { tolerating } from '../formats/document/errors.ts'
import type { Line } from '../formats/text/outline.ts'
import { MARKS, readHead } from '../formats/text/parse-node.ts'
import { printHead } from '../formats/text/print.ts'
import { isName, printName, printValue, readName, type Token, tokenize } from '../formats/text/tokens.ts'

/** What a node's line says. Unlike a `DocumentNode`, it may lack arguments or children, as it does in mid-edit. */
export interface NodeLine {
  readonly label?: string
  /** As in a `DocumentNode`. */
  readonly type: string
  readonly id?: string
  /** Each as it is spelt in the file. A first child that stands on this line is one of them. */
  readonly args: ReadonlyMap<string, string>
}

const NOWHERE = { file: '', line: 1, column: 1 }

const INLINE_NAMES: Readonly<Record<string, string>> = { service: 'job', filter: 'measure', score: 'measure' }

export const tokensOf = (text: string): Token[] => tokenize(text, NOWHERE)

const spelling = (tokens: readonly Token[]) =>
  tokens.map(({ text, gap }, i) => (i ? gap : '') + text).join('')

/** A name without its quotes. Anything else stays as it is. */
export const nameIn = (token: Token): string =>
  isName(token) ? readName([token], 'a name', token.place) : token.text

/** The argument that stands for a first child on the node's own line, if the node can have one there. */
export function inlineArgument(type: string): string | undefined {
  const inline = BUILT_INS.get(type)?.inline
  return inline === '' ? (INLINE_NAMES[type] ?? 'test') : inline
}

/** The argument that is written without its name. */
export function unnamedArgument(type: string): string | undefined {
  const entry = BUILT_INS.get(type)
  return entry?.inline === '' ? inlineArgument(type) : entry?.positional
}

/** Whether a node is written `node key = value`. */
export const assigns = (type: string): boolean => type === 'set' || type === 'gives'

/** Reads a line as the parser does, but asks nothing of its arguments. `parent` is the type of the node above. */
export function readNodeLine(line: Line, parent?: string): NodeLine {
  const { name: label, word, type, builtIn, isSubtree, unnamed, named } = readHead(line, parent)
  const args = new Map<string, string>()
  const target = assigns(type) ? named.shift() : undefined
  if (target) args.set('key', printName(target.name)).set('value', spelling(target.tokens))
  else if (unnamed.length && !isSubtree) args.set(unnamedArgument(type) ?? '', spelling(unnamed))
  for (const { name, tokens } of named) args.set(name, spelling(tokens))
  return { label, type, id: isSubtree ? unnamed.map(nameIn).join(' ') : builtIn ? undefined : word, args }
}

/** A node's line by itself, or undefined if it cannot be read. */
export function nodeIn(text: string, parent?: string): NodeLine | undefined {
  return tolerating(() => {
    const tokens = tokensOf(text)
    return tokens.length ? readNodeLine({ tokens, place: NOWHERE, children: [] }, parent) : undefined
  })
}

export function printArguments({ type, args }: NodeLine): string {
  const rest = new Map(args)
  const take = (name = '') => {
    rest.delete(name)
    return args.get(name)
  }
  const first = assigns(type)
    ? `${take('key') ?? 'key'} = ${take('value') ?? 0}`
    : take(unnamedArgument(type))
  return [...(first ? [first] : []), ...[...rest].map(([name, value]) => `${printName(name)}=${value}`)].join(
    ' ',
  )
}

export const printNodeLine = (node: NodeLine): string =>
  `${node.label ? `${printName(node.label)}: ` : ''}${printHead(node)} ${printArguments(node)}`.trimEnd()

/** What someone typed, spelt so that it stays one argument of one line, whatever is in it. */
export function spell(typed: string, as: 'name' | 'child' | 'value'): string {
  const text = typed.trim()
  let tokens: Token[] = []
  try {
    tokens = /[\r\n\0]/.test(text) ? [] : tokensOf(text)
  } catch {
    // An open quote is protected below, like any other text.
  }
  const isWhole = tokens.length > 0 && isName(tokens[0]) && spelling(tokens) === text
  if (isWhole && tokens.length === 1) return text
  if (as === 'name') return printName(text)
  const isLeaf = isWhole && tokens.length === 2 && Object.values(MARKS).includes(tokens[1].text)
  return as === 'child' && isLeaf ? text : printValue(text)
}

/** A line with other code in it. Its indentation stays, and so does its comment, in its column if there is room. */
export function withCode(line: string, code: string): string {
  const tokens = tokensOf(line)
  const last = tokens[tokens.length - 1]
  const start = tokens[0].gap + code
  // A word's token is normalised, so it may be shorter than the word.
  const after = /^["'`]/.test(last.text) ? last.place.column - 1 + last.text.length : last.place.column - 1
  const column = line.indexOf('#', after)
  if (column < 0) return start
  const isAligned = line.slice(0, column).endsWith('  ')
  return `${start} `.padEnd(isAligned ? column : 0) + line.slice(column)
}
