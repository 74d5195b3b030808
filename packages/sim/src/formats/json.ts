import { parse } from '@humanwhocodes/momoa'

/** Says where a text stops being JSON. The engines' own messages often do not. */
function explain(json: string): string | undefined {
  try {
    parse(json)
  } catch (error) {
    const { message, line, column } = error as Error & { line?: number; column?: number }
    if (message.includes('end of input')) return 'it ends too soon'
    if (line) return `line ${line}, column ${column}: ${message.replace(/\.? \(\d+:\d+\)$/, '')}`
  }
}

/** Parses a file's text, with or without a byte order mark. An error says what it was, and the line. */
export function parseJson(text: string, what: string): unknown {
  const json = text.replace(/^\ufeff/, '')
  try {
    return JSON.parse(json)
  } catch (cause) {
    const problem = json.trim() === '' ? 'it is empty' : (explain(json) ?? (cause as Error).message)
    throw new SyntaxError(`${what} is not valid JSON: ${problem}`, { cause })
  }
}
