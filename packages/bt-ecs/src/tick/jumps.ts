import type { Exits } from '../definition/kind.ts'
import { SKIPPED, Status } from '../definition/status.ts'

export const STATUS_OF = {
  success: Status.Success,
  failure: Status.Failure,
  running: Status.Running,
  skipped: SKIPPED,
}
export type Outcome = keyof typeof STATUS_OF
const OUTCOMES = Object.keys(STATUS_OF) as Outcome[]

/** The same exit, made by `make`, for every outcome. */
export const exitsBy = (make: (outcome: Outcome) => string) =>
  Object.fromEntries(OUTCOMES.map((outcome) => [outcome, make(outcome)])) as Required<Exits>

export const exitFor = (exits: Exits, outcome: Outcome): string => exits[outcome] ?? exits.failure

export const RETURNS = exitsBy((outcome) => `return ${STATUS_OF[outcome]};`)

const isJump = (code: string) => /^(break|continue|return) \w+;$/.test(code)

/**
 * Outcomes are jumps, not values, so a tree comes out as the branches that one would write by hand.
 * An exit that is more than a jump is written once, after a labelled block that `body` breaks out of.
 */
export function route(exits: Exits, body: (jumps: Exits) => string, newLabel: () => string): string {
  const done = newLabel()
  const labels = new Map([['', done]])
  const jumps = exitsBy((outcome) => {
    const exit = exitFor(exits, outcome).trim()
    if (isJump(exit)) return exit
    if (!labels.has(exit)) labels.set(exit, newLabel())
    return `break ${labels.get(exit)};`
  })
  let code = body(jumps)
  for (const [exit, label] of labels)
    if (exit && code.includes(`break ${label};`)) code = `${label}: {\n${code}\nbreak ${done}; }\n${exit}`
  return `${code.includes(`break ${done};`) ? `${done}: ` : ''}{\n${code}\n}`
}
