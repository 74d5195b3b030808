import { checkFields, mustBe } from '../definition/errors.ts'
import type { Key } from '../definition/keys.ts'
import type { NodeKind } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import type { Input } from '../definition/ports.ts'
import type { Amount } from '../definition/sources.ts'
import { planAmount, planExpression, typeOfSource } from '../table/sources.ts'
import { isWatched } from './traits.ts'

export const setKind: NodeKind<
  { key: string | Key; value: unknown },
  { target: number; value: number; isWatched: boolean }
> = {
  name: 'set',
  arity: [0, 0],
  plan(settings, plan) {
    const target = plan.target(settings.key, 'the target')
    const type = typeOfSource(plan, settings.key, 'the target')
    const value = planExpression(plan, settings.value, type, 'the value')
    // Writing what is there already does nothing, and a write that changes a watched key keeps the agent awake.
    const isWatched = plan.watch(value) && plan.watch(planExpression(plan, settings.key, type, 'the target'))
    return { target, value, isWatched }
  },
  settles: isWatched,
  emit: (node, exits) => `${node.assign(node.params.target, node.params.value)} ${exits.success}`,
}

/** Writes a key and succeeds. The value is a literal, another key or an expression such as `'ammo - 1'`. */
export const set = <W = object, T = unknown>(key: string | Key<T>, value: Input<NoInfer<T>, W>): Node<W> =>
  createNode(setKind, { key, value })

/** The two levels of a `hysteresis`. */
export interface Thresholds {
  /** It begins to succeed when the value reaches this. */
  on: number
  /** It fails again when the value is back at this. It may be on either side of `on`. */
  off: number
}

export const hysteresisKind: NodeKind<
  Thresholds & { value: unknown },
  { source: number; on: number; off: number; state: number; isWatched: boolean }
> = {
  name: 'hysteresis',
  arity: [0, 0],
  plan(settings, plan) {
    checkFields(settings, ['value', 'on', 'off'], 'option', plan.fail)
    const { value, on, off } = settings
    if (!Number.isFinite(on) || !Number.isFinite(off) || on === off)
      plan.fail(mustBe('on and off', 'two different numbers', [on, off]))
    const source = planAmount(plan, value, 'the value', { min: -Infinity })
    return { source, on, off, state: plan.slot('counters', { lasting: true }), isWatched: plan.watch(source) }
  },
  settles: isWatched,
  emit(node, exits) {
    const { source, on, off, state } = node.params
    const [value, isOn] = [node.local('value'), node.slot(state)]
    const beyond = on > off ? '>' : '<'
    return `${node.evaluate(value, source)}
if (${isOn} === 0 ? ${value} ${beyond}= ${on} : ${value} ${beyond} ${off}) { ${isOn} = 1; ${exits.success} }
${isOn} = 0; ${exits.failure}`
  },
}

/** A condition with two thresholds, which does not flicker while a value hovers around one. */
export const hysteresis = <W = object>(value: Amount<W>, thresholds: Thresholds): Node<W> =>
  createNode(hysteresisKind, { value, ...thresholds })
