import { checkFields, mustBe } from '../definition/errors.ts'
import { axesOf, type Key, type KeyScope } from '../definition/keys.ts'
import type { NodeCode, NodeKind, Planner } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import { NEVER } from '../table/table.ts'

/** For `waitFor`, `received` and `interruptOn`. */
export interface ListenOptions {
  /** The key that receives the signal's payload. */
  into?: string | Key
}

export type Listening = ListenOptions & { signal: string }

const planListening = ({ signal, into }: Listening, plan: Planner): number[] => [
  plan.signal(signal, into),
  into === undefined ? -1 : plan.target(into, 'into'),
  plan.slot('cooldowns', { lasting: true }),
]

/** Runs `then` if the signal came. A node hears it once, even if a loop enters the node again in that tick. */
function ifHeard(node: NodeCode, then: string): string {
  const [signal, into, lastHeard] = node.params
  const receive = into < 0 ? '' : `${node.blame} p.receive(row, ${signal}, ${into});`
  return `if (${node.heard(signal)} && ${node.slot(lastHeard)} !== now) { ${node.slot(lastHeard)} = now; ${receive} ${then} }`
}

function planListener(settings: Listening, plan: Planner): number[] {
  checkFields(settings, ['signal', 'into'], 'option', plan.fail)
  return planListening(settings, plan)
}

export const waitForKind: NodeKind<Listening> = {
  name: 'waitFor',
  arity: [0, 0],
  holds: true,
  sleeps: () => true,
  plan: planListener,
  emit: (node, exits) => `${ifHeard(node, `${node.release()} ${exits.success}`)}
${node.hold()} ${node.alarm ? `${node.alarm} = ${NEVER};` : ''} ${exits.running}`,
}

/** Runs until the signal comes, and then succeeds. */
export const waitFor = (signal: string, options?: ListenOptions): Node =>
  createNode(waitForKind, { signal, ...options })

export const receivedKind: NodeKind<Listening> = {
  name: 'received',
  arity: [0, 0],
  plan: planListener,
  emit: (node, exits) => `${ifHeard(node, exits.success)} ${exits.failure}`,
}

/** A condition that succeeds on the tick for which the signal came. */
export const received = (signal: string, options?: ListenOptions): Node =>
  createNode(receivedKind, { signal, ...options })

export const interruptOnKind: NodeKind<Listening> = {
  name: 'interruptOn',
  arity: [1, 1],
  quiet: () => true,
  plan: planListener,
  emit: (node, exits) =>
    `${ifHeard(node, `${node.haltBelow()} ${exits.failure}`)}\n${node.children[0].tick(exits)}`,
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

export const sendKind: NodeKind<SendOptions & { signal: string }> = {
  name: 'send',
  arity: [0, 0],
  plan(settings, plan) {
    checkFields(settings, ['signal', 'to', 'payload'], 'option', plan.fail)
    const { signal, to = 'squad', payload } = settings
    if (typeof signal !== 'string' || !signal) plan.fail(mustBe('the signal', 'a name', signal))
    const audience = ['squad', 'world'].indexOf(to as string)
    if (audience < 0 && !(to as { agent?: unknown })?.agent)
      plan.fail(mustBe('to', "'squad', 'world' or { agent }", to))
    const agent =
      typeof to === 'object'
        ? plan.expression(to.agent, { type: 'entity', scope: 'agent' }, 'the receiver')
        : -1
    const address = [plan.value(signal), audience, agent]
    if (payload === undefined) return address
    const spec = plan.typeOf(payload, 'the payload')
    plan.payload(signal, spec)
    return [
      ...address,
      plan.expression(payload, spec, 'the payload'),
      axesOf(spec).length,
      spec.values ? plan.value(spec.values) : -1,
    ]
  },
  emit(node, exits) {
    const [signal, audience, agent, expression, axes, choices] = node.params
    const parts = ['x', 'y', 'z'].slice(0, expression === undefined ? 0 : axes || 1)
    const read = parts.map((name, axis) => node.evaluate(name, expression + axis)).join(' ')
    const payload = !parts.length
      ? 'undefined'
      : axes
        ? `{ ${parts} }`
        : choices < 0
          ? 'x'
          : `${node.value(choices)}[x]`
    const address = ["'squad', p.squad[row]", "'world', 0"][audience] ?? "'agent', receiver"
    return `${node.blame} ${read} ${agent < 0 ? '' : node.evaluate('receiver', agent)}
p.mailbox.post(${address}, ${node.value(signal)}, ${payload}); ${exits.success}`
  },
}

/** Sends a signal, which arrives on the next step, and succeeds. */
export const send = (signal: string, options?: SendOptions): Node =>
  createNode(sendKind, { signal, ...options })
