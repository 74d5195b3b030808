const MAX_NESTING = 64

export interface Language {
  /** What messages call a text in it, such as "an expression". */
  readonly noun: string
  /** Matches one token, globally. */
  readonly token: RegExp
  readonly maxLength: number
  /** What stands before a text that a message quotes. */
  readonly quotedAs: string
}

/** A cursor over a text's tokens, for a recursive parser. It keeps to the limits of length and nesting. */
export function readTokens(source: string, language: Language, fail: (problem: string) => never) {
  const { noun, maxLength, quotedAs } = language
  if (source.length > maxLength) fail(`${noun} is limited to ${maxLength} characters`)
  const tokens = [...source.matchAll(language.token)]
  let next = 0
  let depth = 0
  /** The next token, or nothing at the end. */
  const peek = () => tokens[next]?.[0] ?? ''
  return {
    peek,
    /** Moves past the next token, and gives it. */
    advance: () => tokens[next++][0],
    /** Moves past the next token if it is this one. */
    take: (token: string) => peek() === token && ++next > 0,
    expected(what: string): never {
      const found = peek() ? `"${peek()}" at character ${tokens[next].index + 1}` : 'the end'
      return fail(`expected ${what} but found ${found} of ${quotedAs}${JSON.stringify(source)}`)
    },
    nested<T>(parse: () => T): T {
      if (++depth > MAX_NESTING) fail(`${noun} is limited to ${MAX_NESTING} levels of nesting`)
      const parsed = parse()
      depth--
      return parsed
    },
  }
}
