import { checkFields, mustBe } from '../definition/errors.ts'
import { axesOf, type Key, type KeyScope } from '../definition/keys.ts'
import type { NodeCode, NodeKind, Planner } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import type { Population } from '../system/agents/population.ts'
import { Inbox, Listens } from '../system/signals/inbox.ts'
import { planListening, planSending } from '../table/signals.ts'
import { planExpression, typeOfSource } from '../table/sources.ts'
import { NEVER } from '../table/table.ts'
import { c } from '../tick/columns-code.ts'
import { p } from '../tick/runtime.ts'
import { always, likeFirstChild, passive } from './traits.ts'

/** For `waitFor`, `received` and `interruptOn`. */
export interface ListenOptions {
  /** The key that receives the signal's payload. */
  into?: string | Key
  /** Of several that come in one step, hears only the last. Default false: each is heard, in order. */
  latest?: boolean
}

export type Listening = ListenOptions & { signal: string }

type Listener = { signal: number; into: number; latest: boolean }

/** A system has one inbox, from when one of its trees first listens. */
function openInbox(agents: Population): Inbox {
  agents.mailbox.inbox ??= new Inbox(agents.mailbox)
  agents.inbox = agents.mailbox.inbox
  return agents.inbox
}

function planListener(settings: Listening, plan: Planner): Listener {
  checkFields(settings, ['signal', 'into', 'latest'], 'option', plan.fail)
  const { signal, into, latest = false } = settings
  if (typeof latest !== 'boolean') plan.fail(mustBe('latest', 'true or false', latest))
  plan.helper(openInbox)
  return {
    signal: planListening(plan, signal, into),
    into: into === undefined ? -1 : plan.target(into, 'into'),
    latest,
  }
}

/** Runs `then` if the node hears the signal. `how` is code for more of `Listens`. */
function ifHeard(node: NodeCode<Listener>, how: string, then: string): string {
  const { signal, into, latest } = node.params
  const hears = p.inbox.hear(
    p,
    'row',
    node.index,
    signal,
    into,
    latest ? `${Listens.Latest} | (${how})` : how,
  )
  return `if (${node.heard(signal)}) { ${node.blame} if (${hears}) { ${node.canSettle ? node.unsettled() : ''} ${then} } }`
}

const asWait = (node: NodeCode) => (node.canRun ? `${node.active} ? 0 : ${Listens.Anew}` : `${Listens.Anew}`)

const isTransition = ({ parent, end }: NodeCode) => parent?.kind.transitions && end < parent.end

export const waitForKind: NodeKind<Listening, Listener> = {
  name: 'waitFor',
  arity: [0, 0],
  holds: true,
  sleeps: always,
  plan: planListener,
  emit: (node, exits) => `${ifHeard(node, asWait(node), `${node.release()} ${exits.success}`)}
${node.hold()} ${node.alarm ? `${node.alarm} = ${NEVER};` : ''} ${exits.running}`,
}

/** Runs until the signal comes, and then succeeds. */
export const waitFor = (signal: string, options?: ListenOptions): Node =>
  createNode(waitForKind, { signal, ...options })

export const receivedKind: NodeKind<Listening, Listener> = {
  name: 'received',
  arity: [0, 0],
  settles: always,
  plan: planListener,
  emit: (node, exits) =>
    `${ifHeard(node, `${isTransition(node) ? Listens.InOrder : 0}`, `${exits.success}`)} ${exits.failure}`,
}

/** A condition that succeeds on the tick for which the signal came. */
export const received = (signal: string, options?: ListenOptions): Node =>
  createNode(receivedKind, { signal, ...options })

export const interruptOnKind: NodeKind<Listening, Listener> = {
  ...passive,
  name: 'interruptOn',
  settles: likeFirstChild,
  plan: planListener,
  emit: (node, exits) =>
    `${ifHeard(node, asWait(node), `${node.haltBelow()} ${exits.failure}`)}\n${node.children[0].tick(exits)}`,
}

/** Runs its child, but stops it and fails when the signal comes. */
export function interruptOn<W = object>(signal: string, child: Node<W>): Node<W>
export function interruptOn<W = object>(signal: string, options: ListenOptions, child: Node<W>): Node<W>
export function interruptOn<W>(signal: string, ...rest: [Node<W>] | [ListenOptions, Node<W>]): Node<W> {
  return createNode(interruptOnKind, { signal, ...(rest.length > 1 && rest[0]) }, [rest.at(-1) as Node<W>])
}

/** Whom a `send` is for, and what it carries. */
export interface SendOptions {
  /** The sender's squad (the default), everyone, or the agent that an entity key holds. The sender hears it too. */
  to?: Exclude<KeyScope, 'agent'> | { agent: string | Key<number> }
  /** A key or an expression. */
  payload?: string | Key
}

type Sending = {
  signal: number
  /** Either the expression of the one receiver, or else the slot of the step in which it was last sent to many. */
  agent?: number
  lastSent?: number
  toSquad: boolean
  payload?: Payload
}
type Payload = { expression: number; axes: number; choices?: number }

/** Statements that read a payload, and then the expression for it. */
function payloadCode(node: NodeCode, { expression, axes, choices }: Payload): [read: string, value: string] {
  const parts = ['x', 'y', 'z'].slice(0, axes || 1)
  const read = parts.map((name, axis) => node.evaluate(name, expression + axis)).join(' ')
  return [read, axes ? `{ ${parts.join(', ')} }` : choices === undefined ? 'x' : `${node.value(choices)}[x]`]
}

export const sendKind: NodeKind<SendOptions & { signal: string }, Sending> = {
  name: 'send',
  arity: [0, 0],
  plan(settings, plan) {
    checkFields(settings, ['signal', 'to', 'payload'], 'option', plan.fail)
    const { signal, to = 'squad', payload } = settings
    if (typeof signal !== 'string' || !signal) plan.fail(mustBe('the signal', 'a name', signal))
    const isToMany = to === 'squad' || to === 'world'
    if (!isToMany && !to?.agent) plan.fail(mustBe('to', "'squad', 'world' or { agent }", to))
    const address = isToMany
      ? { lastSent: plan.slot('cooldowns', { lasting: true }) }
      : { agent: planExpression(plan, to.agent, { type: 'entity', scope: 'agent' }, 'the receiver') }
    const spec = payload === undefined ? undefined : typeOfSource(plan, payload, 'the payload')
    planSending(plan, signal, spec)
    return {
      ...address,
      signal: plan.value(signal),
      toSquad: to === 'squad',
      payload: spec && {
        expression: planExpression(plan, payload, spec, 'the payload'),
        axes: axesOf(spec).length,
        choices: spec.values && plan.value(spec.values),
      },
    }
  },
  emit(node, exits) {
    const { agent, lastSent, toSquad, payload } = node.params
    const signal = node.value(node.params.signal)
    const [scope, target] =
      agent !== undefined
        ? ['agent', node.expression(agent)]
        : toSquad
          ? ['squad', c.squad.at('row')]
          : ['world', 0]
    const [read, value] = payload ? payloadCode(node, payload) : ['', 'undefined']
    const post = `${node.blame} ${read} ${p.mailbox.post(`'${scope}'`, target, signal, value)};`
    if (lastSent === undefined) return `${post} ${exits.success}`
    // Passing on to many each signal that many have passed on would multiply them in every step.
    const isEcho = `${node.slot(lastSent)} === now && ${p.mailbox.hasMail(p, 'row', signal)}`
    return `if (!(${isEcho})) { ${node.slot(lastSent)} = now; ${post} } ${exits.success}`
  },
}

/** Sends a signal, which arrives on the next step, and succeeds. */
export const send = (signal: string, options?: SendOptions): Node =>
  createNode(sendKind, { signal, ...options })
