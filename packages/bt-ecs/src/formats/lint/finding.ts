import { placeText, shortened, TreeFileError } from '../document/errors.ts'
import type { Place } from '../document/model.ts'

/** `invalid` is a file that cannot be read or built. docs/tree-files.md describes the others. */
export type Rule =
  | 'invalid'
  | 'unreachable'
  | 'unreachable-goal'
  | 'late-condition'
  | 'restarting-action'
  | 'cannot-interrupt'
  | 'endless-wait'
  | 'never-written'
  | 'two-writers'
  | 'unknown-leaf'
  | 'unknown-port'
  | 'unknown-key'
  | 'unknown-signal'
  | 'unknown-choice'
  | 'not-a-number'
  | 'unchecked'

/** One thing that lint has found: where it is, why it matters and what to do. */
export interface Finding {
  readonly rule: Rule
  /** A tree with an error cannot be loaded or run. One with warnings can, but is unlikely to do what was meant. */
  readonly severity: 'error' | 'warning'
  /** Absent only for a document that came from no file. */
  readonly place: Place | undefined
  readonly reason: string
  readonly remedy: string
}

export const warning = (rule: Rule, place: Place | undefined, reason: string, remedy: string): Finding => ({
  rule,
  severity: 'warning',
  place,
  reason,
  remedy,
})

/** A finding on one line, as compilers print them: `file:line:column: warning: reason; remedy [rule]`. */
export const formatFinding = ({ rule, severity, place, reason, remedy }: Finding): string =>
  `${place ? `${placeText(place)}: ` : ''}${severity}: ${shortened(`${reason}; ${remedy}`)} [${rule}]`

export const isError = ({ severity }: Finding): boolean => severity === 'error'

const RULE_FOR_UNKNOWN: Readonly<Record<string, Rule>> = {
  key: 'unknown-key',
  port: 'unknown-port',
  parameter: 'unknown-port',
  argument: 'unknown-port',
}

/** An error as a finding. */
export function toFinding(error: Error): Finding {
  const {
    place,
    reason,
    remedy = 'correct this to load the tree',
    unknown,
  } = error instanceof TreeFileError ? error : new TreeFileError(undefined, error.message)
  const rule = (unknown && RULE_FOR_UNKNOWN[unknown.what]) ?? 'invalid'
  return { rule, severity: 'error', place, reason, remedy }
}
