import { evaluate, parse } from '@humanwhocodes/momoa'
import { lineCounter } from './text.ts'

/** Up to here, a text may have been typed. Momoa makes an object of each number, which a large map has no room for. */
const MOST_TYPED = 500_000

/** The engine's parser is many times faster. Momoa takes comments and trailing commas, and places any error. */
function parseEither(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch (error) {
    if (json.length > MOST_TYPED) throw error
    return evaluate(parse(json, { mode: 'jsonc', allowTrailingCommas: true }).body)
  }
}

/** Says where a text stops being JSON, from the error of either parser. */
function explain(
  json: string,
  { message, line, column }: Error & { line?: number; column?: number },
): string {
  if (json.trim() === '') return 'it is empty'
  if (line ? message.includes('end of input') : !json.trimEnd().endsWith('}')) return 'it ends too soon'
  if (line) return `line ${line}, column ${column}: ${message.replace(/\.? \(\d+:\d+\)$/, '')}`
  // V8 gives either an offset or the ten characters on each side.
  const [, position, excerpt] = /at position (\d+)|\.{3}"(.*)"\.{3}/s.exec(message) ?? []
  const offset = excerpt ? json.indexOf(excerpt) + 10 : Number(position)
  return offset >= 0 ? `line ${lineCounter(json)(offset)}: ${message}` : message
}

/** Parses a file's text, with or without a byte order mark. An error says what it was, and the line. */
export function parseJson(text: string, what: string): unknown {
  const json = text.replace(/^\ufeff/, '')
  try {
    return parseEither(json)
  } catch (cause) {
    const problem = cause instanceof RangeError ? 'it nests too deep' : explain(json, cause as Error)
    throw new SyntaxError(`${what} is not valid JSON: ${problem}`, { cause })
  }
}
