import { breakTo, type Code, type Exits, Jump, type Jumps } from '../definition/exits.ts'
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
export const exitsBy = <Exit extends Code>(make: (outcome: Outcome) => Exit) =>
  Object.fromEntries(OUTCOMES.map((outcome) => [outcome, make(outcome)])) as Required<Exits<Exit>>

export const returns = (): Jumps => exitsBy((outcome) => new Jump(`return ${STATUS_OF[outcome]};`))

/**
 * Outcomes are jumps, not values, so a tree comes out as the branches that one would write by hand.
 * An exit that is more than a jump is written once, after a labelled block that `body` breaks out of.
 */
export function route(exits: Exits, body: (jumps: Jumps) => Code, newLabel: () => string): string {
  const targets = new Map<string, { label: string; jump: Jump }>()
  function targetOf(exit: string) {
    const label = targets.get(exit)?.label ?? newLabel()
    const target = targets.get(exit) ?? { label, jump: breakTo(label) }
    targets.set(exit, target)
    return target
  }
  const done = targetOf('')
  let code = `${body(
    exitsBy((outcome) => {
      const exit = exits[outcome] ?? exits.failure
      return exit instanceof Jump ? exit : targetOf(exit.trim()).jump
    }),
  )}`
  for (const [exit, { label, jump }] of targets)
    if (exit && jump.isUsed) code = `${label}: { ${code} ${done.jump} } ${exit}`
  return `${done.jump.isUsed ? `${done.label}: ` : ''}{ ${code} }`
}
