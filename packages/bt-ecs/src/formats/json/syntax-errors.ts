import { type ParseErrorCode, printParseErrorCode } from 'jsonc-parser'
import { Problem, show } from '../../definition/errors.ts'

type Code = ReturnType<typeof printParseErrorCode>

const EXPECTED: Partial<Record<Code, string>> = {
  PropertyNameExpected: 'the name of a field',
  ValueExpected: 'a value',
  ColonExpected: 'a colon',
  CommaExpected: 'a comma',
  CloseBraceExpected: '"}"',
  CloseBracketExpected: '"]"',
  EndOfFileExpected: 'the end of the file',
}

const FAULTS: Partial<Record<Code, string>> = {
  UnexpectedEndOfString: 'is not closed on its line',
  UnexpectedEndOfNumber: 'is not a complete number',
  InvalidUnicode: 'has an escape that JSON does not allow',
  InvalidEscapeCharacter: 'has an escape that JSON does not allow',
  InvalidCharacter: 'holds a tab or another control character',
}

/** By how a stray word begins, what its writer most likely meant. */
const REMEDIES: readonly [RegExp, string][] = [
  [/^\s/, 'write a plain space instead of this one'],
  [/^#/, 'a comment begins with //'],
  [/^(true|false|null|none)$/i, 'write true, false or null'],
  [/^(NaN|Infinity)$/, 'JSON has only finite numbers'],
  [/^['“”‘’\p{L}]/u, 'names and text stand in straight double quotes'],
]

/** Says what is wrong with the token at which the parser stopped. */
export function syntaxProblem(code: ParseErrorCode, token: string): Problem {
  const name = printParseErrorCode(code)
  const start = token.length > 40 ? `${token.slice(0, 40)}…` : token
  const found = start.startsWith('"') ? start : show(start)
  if (FAULTS[name]) return new Problem(`${found} ${FAULTS[name]}`)
  if (EXPECTED[name]) return new Problem(`expected ${EXPECTED[name]} but found ${found}`)
  return new Problem(`unexpected ${found}`, REMEDIES.find(([beginning]) => beginning.test(token))?.[1])
}
