import { createRequire } from 'node:module'
import * as blueshell from 'blueshell'
import { type Node, Status } from 'bt-ecs'
import { BehaviourTree, State } from 'mistreevous'

/**
 * Other libraries, running the leaves of one of our trees. None has cooldowns or timeouts on simulation
 * time, so those become leaves that read a step counter. They are left their natural, cheaper meaning:
 * mistreevous and behaviortree resume the running leaf without testing earlier conditions again, and
 * none of the three stops an action that it abandons.
 */
interface Actor {
  eid: number
  /** A number for each leaf that needs one. */
  memory: number[]
}

type Shape =
  | { kind: 'leaf'; tick(actor: Actor): Status }
  | { kind: 'sequence' | 'selector'; hasMemory: boolean; children: Shape[] }
type Hooks = Record<'test' | 'run' | 'start' | 'tick' | 'stop', (eid: number) => never>

const { Success, Failure, Running } = Status
let now = 0
let slots = 0

function translate({ kind, settings, children }: Node): Shape {
  const { hooks, seconds, times } = settings as { hooks: Hooks; seconds: number; times: number }
  const leaf = (tick: (actor: Actor) => Status): Shape => ({ kind: 'leaf', tick })
  const inOrder = (...steps: Shape[]): Shape => ({ kind: 'sequence', hasMemory: true, children: steps })
  const slot = ['action', 'wait', 'cooldown'].includes(kind.name) ? slots++ : -1
  switch (kind.name) {
    case 'condition':
      return leaf(({ eid }) => (hooks.test(eid) ? Success : Failure))
    case 'invert':
      return leaf(({ eid }) =>
        (children[0].settings as { hooks: Hooks }).hooks.test(eid) ? Failure : Success,
      )
    case 'effect':
      return leaf(({ eid }) => hooks.run(eid) ?? Success)
    case 'action':
      return leaf(({ eid, memory }) => {
        const status: Status = memory[slot] ? hooks.tick(eid) : (hooks.start(eid) ?? Running)
        if (status !== Running) hooks.stop(eid)
        memory[slot] = Number(status === Running)
        return status
      })
    case 'wait':
      return leaf(({ memory }) => {
        memory[slot] ||= now + seconds * 10
        if (now < memory[slot]) return Running
        memory[slot] = 0
        return Success
      })
    case 'cooldown':
      return inOrder(
        leaf(({ memory }) => (now >= memory[slot] ? Success : Failure)),
        translate(children[0]),
        leaf(({ memory }) => {
          memory[slot] = now + seconds * 10
          return Success
        }),
      )
    case 'timeout':
      return translate(children[0])
    case 'repeat':
      return inOrder(...Array.from({ length: times }, () => translate(children[0])))
    default:
      return {
        kind: /sequence/i.test(kind.name) ? 'sequence' : 'selector',
        hasMemory: kind.name.startsWith('memory'),
        children: children.map(translate),
      }
  }
}

/** Gives a function that ticks one actor. */
type Peer = (shape: Shape) => (actor: Actor) => () => void

const mistreevous: Peer = (shape) => {
  const states = [undefined, State.SUCCEEDED, State.FAILED, State.RUNNING]
  // Methods of the agent are found sooner than registered functions.
  const methods: Record<string, (this: Actor) => unknown> = {}
  const define = (node: Shape): object => {
    if (node.kind !== 'leaf') return { type: node.kind, children: node.children.map(define) }
    const call = `leaf${Object.keys(methods).length}`
    methods[call] = function () {
      return states[node.tick(this)]
    }
    return { type: 'action', call }
  }
  const definition = { type: 'root', child: define(shape) }
  return (actor) => {
    const tree = new BehaviourTree(definition as never, Object.assign(Object.create(methods), actor))
    return () => tree.step()
  }
}

const behaviortree: Peer = (shape) => {
  const { BehaviorTree, Selector, Sequence, Task, SUCCESS, FAILURE, RUNNING } = createRequire(
    import.meta.url,
  )('behaviortree')
  const results = [undefined, SUCCESS, FAILURE, RUNNING]
  const define = (node: Shape): object =>
    node.kind === 'leaf'
      ? new Task({ run: (actor: Actor) => results[node.tick(actor)] })
      : new (node.kind === 'sequence' ? Sequence : Selector)({ nodes: node.children.map(define) })
  const tree = define(shape)
  return (blackboard) => {
    const runner = new BehaviorTree({ tree, blackboard })
    return () => runner.step()
  }
}

const blueshellPeer: Peer = (shape) => {
  type ShellState = Actor & blueshell.BlueshellState
  const { rc, Action, Selector, Sequence } = blueshell
  const results = [rc.ERROR, rc.SUCCESS, rc.FAILURE, rc.RUNNING]
  class Leaf extends Action<ShellState, null> {
    tick!: (actor: Actor) => Status
    protected override onEvent(actor: ShellState) {
      return results[this.tick(actor)]
    }
  }
  let names = 0
  // Its state is looked up by each node's path, so short names are its best case.
  const define = (node: Shape): blueshell.BaseNode<ShellState, null> => {
    const name = (names++).toString(36)
    if (node.kind === 'leaf') return Object.assign(new Leaf(name), { tick: node.tick })
    return new (node.kind === 'sequence' ? Sequence : Selector)(
      name,
      node.children.map(define),
      node.hasMemory,
    )
  }
  const root = define(shape)
  return (actor) => {
    const state = { ...actor, __blueshell: {} }
    return () => root.handleEvent(state, null)
  }
}

export const PEERS = { mistreevous, behaviortree, blueshell: blueshellPeer }

/** Gives the step function of a crowd on a peer. */
export function peerStep(peer: keyof typeof PEERS, tree: Node, agents: number): () => void {
  const tickerFor = PEERS[peer](translate(tree))
  const tickers = Array.from({ length: agents }, (_, i) =>
    tickerFor({ eid: i + 1, memory: Array(slots).fill(0) }),
  )
  return () => {
    now++
    for (let i = 0; i < agents; i++) tickers[i]()
  }
}
