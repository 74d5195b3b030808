import { checkFields, mustBe } from '../definition/errors.ts'
import { axesOf, type Key, type KeyScope } from '../definition/keys.ts'
import type { NodeCode, NodeKind, Planner } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import { Listens } from '../system/signals/inbox.ts'
import { NEVER } from '../table/table.ts'

/** For `waitFor`, `received` and `interruptOn`. */
export interface ListenOptions {
  /** The key that receives the signal's payload. */
  into?: string | Key
  /** Of several that come in one step, hears only the last. Default false: each is heard, in order. */
  latest?: boolean
}

export type Listening = ListenOptions & { signal: string }

function planListener(settings: Listening, plan: Planner): number[] {
  checkFields(settings, ['signal', 'into', 'latest'], 'option', plan.fail)
  const { signal, into, latest = false } = settings
  if (typeof latest !== 'boolean') plan.fail(mustBe('latest', 'true or false', latest))
  return [
    plan.signal(signal, into),
    into === undefined ? -1 : plan.target(into, 'into'),
    latest ? Listens.Latest : 0,
  ]
}

/** Runs `then` if the node hears the signal. `how` is code for more of `Listens`. */
function ifHeard(node: NodeCode, how: string, then: string): string {
  const [signal, into, latest] = node.params
  const hears = `p.inbox.hear(p, row, ${node.index}, ${signal}, ${into}, ${latest} | (${how}))`
  return `if (${node.heard(signal)}) { ${node.blame} if (${hears}) { ${then} } }`
}

const asWait = (node: NodeCode) => `${node.active} ? 0 : ${Listens.Anew}`

const isTransition = ({ parent, end }: NodeCode) => parent?.kind.name === 'state' && end < parent.end

export const waitForKind: NodeKind<Listening> = {
  name: 'waitFor',
  arity: [0, 0],
  holds: true,
  sleeps: () => true,
  plan: planListener,
  emit: (node, exits) => `${ifHeard(node, asWait(node), `${node.release()} ${exits.success}`)}
${node.hold()} ${node.alarm ? `${node.alarm} = ${NEVER};` : ''} ${exits.running}`,
}

/** Runs until the signal comes, and then succeeds. */
export const waitFor = (signal: string, options?: ListenOptions): Node =>
  createNode(waitForKind, { signal, ...options })

export const receivedKind: NodeKind<Listening> = {
  name: 'received',
  arity: [0, 0],
  plan: planListener,
  emit: (node, exits) =>
    `${ifHeard(node, `${isTransition(node) ? Listens.InOrder : 0}`, exits.success)} ${exits.failure}`,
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
    const address = [
      plan.value(signal),
      audience,
      agent,
      audience < 0 ? -1 : plan.slot('cooldowns', { lasting: true }),
    ]
    const spec = payload === undefined ? undefined : plan.typeOf(payload, 'the payload')
    plan.sends(signal, spec)
    if (!spec) return address
    return [
      ...address,
      plan.expression(payload, spec, 'the payload'),
      axesOf(spec).length,
      spec.values ? plan.value(spec.values) : -1,
    ]
  },
  emit(node, exits) {
    const [signal, audience, agent, lastSent, expression, axes, choices] = node.params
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
    const post = `${node.blame} ${read} ${agent < 0 ? '' : node.evaluate('receiver', agent)}
p.inbox.send(${address}, ${node.value(signal)}, ${payload});`
    if (lastSent < 0) return `${post} ${exits.success}`
    // Passing on to many each signal that many have passed on would multiply them in every step.
    const isEcho = `${node.slot(lastSent)} === now && p.mailbox.hasMail(p, row, ${node.value(signal)})`
    return `if (!(${isEcho})) { ${node.slot(lastSent)} = now; ${post} } ${exits.success}`
  },
}

/** Sends a signal, which arrives on the next step, and succeeds. */
export const send = (signal: string, options?: SendOptions): Node =>
  createNode(sendKind, { signal, ...options })
