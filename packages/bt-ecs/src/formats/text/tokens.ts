import { show } from '../../definition/errors.ts'
import { refuse } from '../document/errors.ts'
import type { Place, Value } from '../document/model.ts'
import { isWord, WORD } from '../document/values.ts'

export interface Token {
  readonly text: string
  readonly place: Place
  /** The blanks between it and the token before. */
  readonly gap: string
}

const TOKEN = new RegExp(
  String.raw`(\s*)(#.*|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|\x60[^\x60]*\x60|${WORD}|\d+|[<>=!]=|\S)`,
  'suy',
)

/** Cuts one line into words, quoted text and signs, and drops its comment. */
export function tokenize(source: string, { file, line }: Place): Token[] {
  const tokens: Token[] = []
  TOKEN.lastIndex = 0
  for (let match = TOKEN.exec(source); match && match[2][0] !== '#'; match = TOKEN.exec(source)) {
    const [, gap, text] = match
    const place = { file, line, column: match.index + gap.length + 1 }
    if (/^["'`]$/.test(text)) refuse(place, `the text that begins with ${text} is not closed on its line`)
    if (/^[“”‘’]$/.test(text)) refuse(place, `${text} is a typographic quote`, 'write a straight one')
    tokens.push({ text: isQuoted(text) ? text : text.normalize(), place, gap })
  }
  return tokens
}

const isQuoted = (text: string) => /^["'`]/.test(text)

function unquote({ text, place }: Token): string {
  if (text[0] === "'") return text.slice(1, -1)
  try {
    return JSON.parse(`"${text.slice(1, -1).replaceAll('\t', '\\t')}"`)
  } catch {
    return refuse(place, `${text} has an escape or a character that JSON text does not allow`)
  }
}

export const isName = (token: Token | undefined): boolean =>
  token !== undefined && (isQuoted(token.text) || isWord(token.text))

/** A name that is one word, or any text in quotes. `place` is where a missing one should have been. */
export function readName(tokens: readonly Token[], what: string, place: Place): string {
  const [first, second] = tokens
  if (!isName(first))
    refuse(first?.place ?? place, `expected ${what}${first ? ` but found ${show(first.text)}` : ''}`)
  if (second)
    refuse(second.place, `unexpected ${show(second.text)} after ${what}`, 'put several words in quotes')
  return isQuoted(first.text) ? unquote(first) : first.text
}

/** Text in quotes stands for itself. Anything else is source, which backticks can protect. */
export function readValue(tokens: readonly Token[], place: Place): Value {
  const [first] = tokens
  if (!first) refuse(place, 'expected a value')
  if (tokens.length === 1 && isQuoted(first.text))
    return first.text[0] === '`' ? unquote(first) : { text: unquote(first) }
  return tokens.map(({ text, gap }, i) => (i ? gap : '') + text).join('')
}

/** The positions of a sign outside all brackets. */
export function positionsOf(sign: string, tokens: readonly Token[]): number[] {
  const open: Token[] = []
  const positions: number[] = []
  for (const [i, token] of tokens.entries()) {
    if (token.text === sign && !open.length) positions.push(i)
    if (/^[([{]$/.test(token.text)) open.push(token)
    if (/^[)\]}]$/.test(token.text) && !open.pop()) refuse(token.place, `this ${token.text} closes nothing`)
  }
  if (open.length) refuse(open[0].place, `this ${open[0].text} is not closed on its line`)
  return positions
}

export function splitAt(sign: string, tokens: readonly Token[]): Token[][] {
  const cuts = [-1, ...positionsOf(sign, tokens)]
  return cuts.map((cut, i) => tokens.slice(cut + 1, cuts[i + 1]))
}

export const quote = (text: string): string => JSON.stringify(text)
export const printName = (name: string): string => (isWord(name) ? name : quote(name))

/** A value as `readValue` will find it again. */
export function printValue(value: Value): string {
  if (typeof value !== 'string') return quote(value.text)
  return readsBack(value) ? value : `\`${quote(value).slice(1, -1).replaceAll('`', '\\u0060')}\``
}

function readsBack(source: string): boolean {
  const place = { file: '', line: 1, column: 1 }
  try {
    const tokens = tokenize(source, place)
    const isCut =
      ['=', ':'].some((sign) => positionsOf(sign, tokens).length) || /^[?]|[?!,]$|[\r\n\0]/.test(source)
    return !isCut && readValue(tokens, place) === source
  } catch {
    return false
  }
}
