import { mustBe, show } from '../definition/errors.ts'
import type { Key, KeySpec } from '../definition/keys.ts'
import type { Planner } from '../definition/kind.ts'
import type { NodePlanner } from './planner.ts'
import { checkType } from './scope.ts'

const listsOf = (plan: Planner) => (plan as NodePlanner).lists

function notePayload(plan: Planner, signal: string, spec: KeySpec): void {
  const { payloads } = listsOf(plan)
  checkType(spec, payloads.get(signal) ?? spec, `the payload of signal ${show(signal)}`, plan.fail)
  payloads.set(signal, spec)
}

/** Has a node listen for a signal, whose payload goes `into` a key. Returns the signal's place in the table. */
export function planListening(plan: Planner, name: string, into?: string | Key): number {
  if (typeof name !== 'string' || !name) plan.fail(mustBe('the signal', 'a name', name))
  const { signals, columns, keys } = listsOf(plan)
  let index = signals.findIndex((signal) => signal.name === name)
  if (index < 0)
    index = signals.push({ name, column: columns.push('signals', 'signals') - 2, payload: undefined }) - 1
  if (into !== undefined) {
    const { spec } = keys[plan.target(into, 'into')]
    notePayload(plan, name, spec)
    signals[index].payload ??= spec
  }
  return index
}

/** Says that a node sends a signal, perhaps with a payload of this type. */
export function planSending(plan: Planner, signal: string, payload?: KeySpec): void {
  listsOf(plan).sent.push(signal)
  if (payload) notePayload(plan, signal, payload)
}
