import { mustBe } from '../definition/errors.ts'
import type { Exits, Jump, Jumps } from '../definition/exits.ts'
import type { NodeCode, NodeKind } from '../definition/kind.ts'
import { MAX_LANES } from '../nodes/parallel.ts'
import { planAmount } from '../table/sources.ts'

/** A number of children, where -1 is all of them and -2 all but one. */
export function threshold(
  count: number,
  children: number,
  fail: (problem: string) => never = throwRange,
): number {
  const resolved = count < 0 ? children + count + 1 : count
  if (!Number.isInteger(resolved) || resolved < 1 || resolved > children)
    fail(mustBe('a threshold', `a whole number from 1 to ${children}, or from -${children} to -1`, count))
  return resolved
}

function throwRange(problem: string): never {
  throw new RangeError(problem)
}

/** The exits of a node with lanes: it holds while they run, and clears them when it ends. */
function laneExits(node: NodeCode, exits: Jumps): Exits {
  const end = (exit: Jump) => `${node.clearLanes()} ${node.release()} ${exit}`
  return {
    success: end(exits.success),
    failure: end(exits.failure),
    skipped: end(exits.skipped),
    running: `${node.hold()} ${exits.running}`,
  }
}

/** How many children have to succeed, and to fail: each a number or the name of a key. */
interface CountingSettings {
  readonly success: unknown
  readonly failure: unknown
}

/** Parallel or ParallelAll, for when a child can be skipped or a threshold is a key. */
export const countingKind = (
  name: string,
  decidesEarly: boolean,
): NodeKind<CountingSettings, { resolve: number; success: number; failure: number }> => ({
  name,
  arity: [1, MAX_LANES],
  holds: true,
  lanes: true,
  concurrent: true,
  plan({ success, failure }, plan) {
    const amount = (count: unknown) => planAmount(plan, count, 'a threshold', { min: -Infinity, whole: true })
    return { resolve: plan.value(threshold), success: amount(success), failure: amount(failure) }
  },
  emit(node, exits) {
    const { resolve, success, failure } = node.params
    const all = node.children.length
    const [wins, losses, skips, given, limit, needed, fatal] = 'wins losses skips given limit needed fatal'
      .split(' ')
      .map((name) => node.local(name))
    const earlier = (result: 'success' | 'failure') =>
      node.children.map((child) => `+(${child.laneIs(result)})`).join(' + ')
    const body = (jumps: Jumps) => {
      const unlessAllSkipped = `if (${skips} === ${all}) ${jumps.skipped}`
      const decide = `if (${wins} + (${given} < 0 ? ${skips} : 0) >= ${needed}) ${jumps.success} ${unlessAllSkipped}
if (${losses} >= ${fatal} || ${all} - ${losses} < ${needed}) ${jumps.failure}`
      const counted = { success: `${wins}++;`, failure: `${losses}++;`, skipped: `${skips}++;`, running: '' }
      const ticks = node.children.map(
        (child) => `if ${child.laneIs('unfinished')} ${child.tick(counted)} ${decidesEarly ? decide : ''}`,
      )
      const last = `${unlessAllSkipped}
if (${wins} + ${losses} + ${skips} === ${all}) { if (${losses} >= ${fatal}) ${jumps.failure} ${jumps.success} }`
      return `${ticks.join('\n')}\n${decidesEarly ? '' : last} ${jumps.running}`
    }
    return `${node.evaluate(given, success)} ${node.evaluate(limit, failure)} ${node.blame}
const ${needed} = ${node.value(resolve)}(${given}, ${all}), ${fatal} = ${node.value(resolve)}(${limit}, ${all});
let ${wins} = ${earlier('success')}, ${losses} = ${earlier('failure')}, ${skips} = 0;
${node.route(laneExits(node, exits), body)}`
  },
})

/** Its children are the sequence to try and the clean-up. They have lanes so that a halt can tick the second. */
export const tryCatchKind: NodeKind<{ catchOnHalt: boolean }, { catchOnHalt: boolean; isTrying: number }> = {
  name: 'TryCatch',
  arity: [2, 2],
  holds: true,
  lanes: true,
  concurrent: true,
  plan: ({ catchOnHalt }, plan) => ({ catchOnHalt, isTrying: plan.slot('counters') }),
  emit(node, exits) {
    const [attempt, cleanUp] = node.children
    const running = (isTrying: number) =>
      `${node.hold()} ${node.slot(node.params.isTrying)} = ${isTrying}; ${exits.running}`
    return node.route(
      laneExits(node, exits),
      (
        jumps,
      ) => `if (!(${cleanUp.laneIs('running')})) ${attempt.tick({ ...jumps, failure: '', running: running(1) })}
${cleanUp.call({ success: jumps.failure, failure: jumps.failure, running: running(0) })}`,
    )
  },
  halt(node) {
    if (!node.params.catchOnHalt) return ''
    const tickOnce = node.children[1].call({ success: '', failure: '', running: '' })
    return `if (${node.slot(node.params.isTrying)} === 1 && reason !== 'error') { ${tickOnce} ${node.clearLanes()} }`
  },
}
