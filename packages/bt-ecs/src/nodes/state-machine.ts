import { checkFields, mustBe, show, unknownName } from '../definition/errors.ts'
import type { Jump } from '../definition/exits.ts'
import type { NodeCode, NodeKind } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import { MAX_CHOICES } from './branching.ts'
import { type Test, toCondition } from './leaves.ts'
import { runningChild, tickChosen } from './random.ts'
import { type ListenOptions, received } from './signals.ts'
import { always } from './traits.ts'

/** A way out of a state: when a test passes, when a signal comes, or when the state's subtree finishes. */
export type Transition<W = object, Name extends string = string> = { to: Name } & (
  | { when: Test<W> }
  | ({ signal: string } & ListenOptions)
  | { on: 'success' | 'failure' | 'done' }
)

/** One state of a `stateMachine`. */
export interface State<W = object, Name extends string = string> {
  run: Node<W>
  /** The first that applies is taken. */
  transitions?: readonly Transition<W, Name>[]
}

/** A transition in a state's settings. One without `on` takes the state's next child as its test. */
export interface StateExit {
  readonly to: string
  readonly on?: string
}

export interface StateSettings {
  /** The name of every state of the machine, in order. */
  readonly states: readonly string[]
  readonly transitions: readonly StateExit[]
}

const TRIGGERS = [undefined, 'success', 'failure', 'done']
const [TEST, ON_SUCCESS, ON_FAILURE, ON_DONE] = TRIGGERS.keys()

/** The variables that a machine shares with its states. */
const variablesOf = (machine: NodeCode) => ({
  /** The state to go to, or -1. */
  next: machine.local('next'),
  /** The machine has already changed state in this tick. */
  moved: machine.local('moved'),
  /** The next state has to wait for the next tick. */
  later: machine.local('later'),
})

export const stateKind: NodeKind<StateSettings, { ways: { trigger: number; to: number }[] }> = {
  name: 'state',
  arity: [1, MAX_CHOICES],
  holds: true,
  resumes: true,
  inline: true,
  transitions: true,
  quiet: always,
  retests: ({ children }) => children.slice(0, -1),
  plan(settings, plan) {
    checkFields(settings, ['states', 'transitions'], 'state field', plan.fail)
    const { states, transitions } = settings
    const tests = plan.node.children.slice(0, -1)
    for (const test of tests) plan.instant(test, "a transition's test")
    const ways = transitions.map((transition) => {
      if ('isMalformed' in transition)
        plan.fail('each transition needs exactly one of when, signal and on, and into and latest need signal')
      checkFields(transition, ['to', 'on'], 'transition field', plan.fail)
      const { to, on } = transition
      if (!states.includes(to)) plan.fail(unknownName('state', to, states))
      if (!TRIGGERS.includes(on))
        plan.fail(mustBe(`"on" of the transition to ${show(to)}`, 'success, failure or done', on))
      return { trigger: TRIGGERS.indexOf(on), to: states.indexOf(to) }
    })
    return { ways }
  },
  emit(node, exits) {
    const { next, moved, later } = variablesOf(node.parent as NodeCode)
    const body = node.children[node.children.length - 1]
    const resumed = node.local('resumed')
    const targets = (...triggers: number[]) =>
      node.params.ways.filter(({ trigger }) => triggers.includes(trigger)).map(({ to }) => to)
    const leave = `${node.haltBelow()} ${node.release()} ${exits.failure}`
    const tests = targets(TEST).map((to, i) =>
      node.children[i].tick({ success: `${next} = ${to}; ${leave}`, failure: '', running: '' }),
    )
    // Like a loop, the machine goes on in the same tick only after a subtree that had been running.
    const end = (trigger: number, exit: Jump) =>
      `${next} = ${targets(trigger, ON_DONE)[0] ?? -1}; ${later} = !${resumed}; ${node.release()} ${exit}`
    return `if (!${moved}) { ${tests.join('\n')} } else { ${tests.length ? node.stayAwake : ''} }
const ${resumed} = ${body.active};
${body.tick({ success: end(ON_SUCCESS, exits.success), failure: end(ON_FAILURE, exits.failure), running: exits.running })}`
  },
}

export const stateMachineKind: NodeKind = {
  name: 'stateMachine',
  arity: [1, MAX_CHOICES],
  exclusive: true,
  quiet: always,
  emit(node, exits) {
    const { next, moved, later } = variablesOf(node)
    const state = node.local('state')
    const unlessMoving = (exit: Jump) => `if (${next} < 0) ${exit}`
    return `for (let ${state} = Math.max(${runningChild(node)}, 0), ${moved} = false; ; ${moved} = true) {
let ${next} = -1, ${later} = false;
${tickChosen(node, state, { success: unlessMoving(exits.success), failure: unlessMoving(exits.failure), running: exits.running })}
${state} = ${next};
if (${later}) { ${node.children.map((child, i) => `if (${state} === ${i}) { ${child.hold()} }`).join('\n')} ${exits.running} }
}`
  },
}

function toState<W>(name: string, states: string[], state: State<W>): Node<W> {
  const { run, transitions: given = [], ...unknown } = { ...state }
  const tests: Node<W>[] = []
  const transitions = [given].flat().map((transition) => {
    const { when, signal, into, latest, ...exit } = { ...transition } as StateExit & {
      when?: Test<W>
      signal?: string
    } & ListenOptions
    if (when !== undefined) tests.push(toCondition(when))
    const listening = { ...(into !== undefined && { into }), ...(latest !== undefined && { latest }) }
    if (signal !== undefined) tests.push(received(signal, listening) as Node<W>)
    const triggers = [when, signal, exit.on].filter((trigger) => trigger !== undefined).length
    return triggers === 1 && ((into ?? latest) === undefined || signal !== undefined)
      ? exit
      : { ...exit, isMalformed: true }
  })
  return createNode(stateKind, { ...unknown, states, transitions }, [...tests, run], name)
}

/**
 * Runs one state's subtree at a time, beginning with the first. If a subtree finishes and no transition
 * applies, the machine finishes with its result.
 */
export function stateMachine<W = object, Name extends string = string>(
  states: Record<Name, State<W, NoInfer<Name>>>,
): Node<W> {
  const entries = Object.entries<State<W>>({ ...states })
  const names = entries.map(([name]) => name)
  return createNode(
    stateMachineKind,
    {},
    entries.map(([name, state]) => toState(name, names, state)),
  )
}
