import { checkFields, mustBe } from '../definition/errors.ts'
import type { Jump, Jumps } from '../definition/exits.ts'
import type { NodeCode, NodeKind, Planner } from '../definition/kind.ts'
import { createNode, type Node, splitOptions } from '../definition/node.ts'
import { NEVER } from '../table/table.ts'
import { always } from './traits.ts'

/** A number of children. */
export type Threshold = 'all' | 'one' | number

/** When a `parallel` ends. */
export interface ParallelOptions {
  /** How many children have to succeed. Default `'all'`. */
  success?: Threshold
  /** How many failures make it fail. It also fails as soon as success is out of reach, the default. */
  failure?: Threshold
  /** Ticks finished children again, and counts only their latest results. For monitors. Default false. */
  again?: boolean
}

/** Each child has a column, and its code stays in one function. */
export const MAX_LANES = 256

/** The code that the kinds with a lane for each child share. */
function lanesOf(node: NodeCode, exits: Jumps) {
  const soonest = node.local('soonest')
  const { alarm } = node
  const end = (exit: Jump) => `${node.clearLanes()} ${node.release()} ${alarm ? `${alarm} = 0;` : ''} ${exit}`
  return {
    /** The agent may sleep until the soonest of the times that its running children ask for. */
    begin: alarm ? `let ${soonest} = ${NEVER};` : '',
    tick: (child: NodeCode, success: string, failure: string) =>
      `{ ${alarm ? `${alarm} = 0;` : ''} ${child.tick({ success, failure, running: alarm ? `${soonest} = Math.min(${soonest}, ${alarm});` : '' })} }`,
    exits: {
      success: end(exits.success),
      failure: end(exits.failure),
      running: `${node.hold()} ${alarm ? `${alarm} = ${soonest};` : ''} ${exits.running}`,
    },
  }
}

function planThreshold(threshold: unknown, role: string, plan: Planner): number {
  const all = plan.node.children.length
  const count = threshold === 'all' ? all : threshold === 'one' ? 1 : threshold
  if (!Number.isInteger(count) || (count as number) < 1 || (count as number) > all)
    plan.fail(mustBe(role, `'all', 'one' or a whole number from 1 to ${all}`, threshold))
  return count as number
}

type Counts = { winsNeeded: number; lossesNeeded: number; again: boolean }

function counting(name: string, decidesEarly: boolean): NodeKind<ParallelOptions, Counts> {
  return {
    name,
    arity: [1, MAX_LANES],
    holds: true,
    lanes: true,
    concurrent: true,
    quiet: always,
    retests: ({ params }) => (params.again ? 'any' : []),
    plan(settings, plan) {
      checkFields(settings, decidesEarly ? ['success', 'failure', 'again'] : ['success'], 'option', plan.fail)
      const { success = 'all', failure = 'all', again = false } = settings
      if (typeof again !== 'boolean') plan.fail(mustBe('again', 'true or false', again))
      const wins = planThreshold(success, 'success', plan)
      const outOfReach = plan.node.children.length - wins + 1
      return {
        winsNeeded: wins,
        lossesNeeded: Math.min(planThreshold(failure, 'failure', plan), outOfReach),
        again,
      }
    },
    emit(node, exits) {
      const { winsNeeded, lossesNeeded, again } = node.params
      const [wins, losses] = [node.local('wins'), node.local('losses')]
      const lanes = lanesOf(node, exits)
      const before = (child: NodeCode) => child.local('before')
      const read = again ? [] : node.children.map((child) => `const ${before(child)} = ${child.lane};`)
      const earlier = (result: 'success' | 'failure') =>
        again ? 0 : node.children.map((child) => `+(${child.laneIs(result, before(child))})`).join(' + ')
      const body = (jumps: Jumps) => {
        const decide = `if (${wins} >= ${winsNeeded}) ${jumps.success} if (${losses} >= ${lossesNeeded}) ${jumps.failure}`
        const ticks = node.children.map((child) => {
          const tick = lanes.tick(child, `${wins}++;`, `${losses}++;`)
          return `${again ? '' : `if ${child.laneIs('unfinished', before(child))}`} ${tick} ${decidesEarly ? decide : ''}`
        })
        const last = decidesEarly ? '' : `if (${wins} + ${losses} === ${node.children.length}) { ${decide} }`
        return `${ticks.join('\n')}\n${last} ${jumps.running}`
      }
      return `${read.join(' ')} let ${wins} = ${earlier('success')}, ${losses} = ${earlier('failure')}; ${lanes.begin}
${node.route(lanes.exits, body)}`
    },
  }
}

export const parallelKind = /* @__PURE__ */ counting('parallel', true)
export const parallelAllKind = /* @__PURE__ */ counting('parallelAll', false)

/** Ticks all its children, and stops the rest as soon as enough have succeeded or failed. */
export function parallel<W = object>(...children: Node<W>[]): Node<W>
export function parallel<W = object>(options: ParallelOptions, ...children: Node<W>[]): Node<W>
export function parallel<W>(...args: (ParallelOptions | Node<W>)[]): Node<W> {
  return createNode(parallelKind, ...splitOptions<ParallelOptions, W>(args))
}

/** Runs every child to its end, and then succeeds if enough of them did: all, by default. */
export function parallelAll<W = object>(...children: Node<W>[]): Node<W>
export function parallelAll<W = object>(
  options: Pick<ParallelOptions, 'success'>,
  ...children: Node<W>[]
): Node<W>
export function parallelAll<W>(...args: (ParallelOptions | Node<W>)[]): Node<W> {
  return createNode(parallelAllKind, ...splitOptions<ParallelOptions, W>(args))
}

/** What becomes of a `simpleParallel`'s background. */
export interface SimpleParallelOptions {
  /** When the main task ends: stop the background at once, the default, or wait for its current run. */
  finish?: 'immediately' | 'wait'
}

export const simpleParallelKind: NodeKind<SimpleParallelOptions, { waits: boolean }> = {
  name: 'simpleParallel',
  arity: [2, 2],
  holds: true,
  lanes: true,
  concurrent: true,
  quiet: always,
  plan(settings, plan) {
    checkFields(settings, ['finish'], 'option', plan.fail)
    const { finish = 'immediately' } = settings
    if (finish !== 'immediately' && finish !== 'wait')
      plan.fail(mustBe('finish', 'immediately or wait', finish))
    return { waits: finish === 'wait' }
  },
  emit(node, exits) {
    const [main, background] = node.children
    const lanes = lanesOf(node, exits)
    const body = (jumps: Jumps) => {
      const finish = `{ if (${main.laneIs('success')}) ${jumps.success} if (${main.laneIs('failure')}) ${jumps.failure} }`
      const backgroundEnded = `${finish} ${node.stayAwake}`
      return `if ${main.laneIs('unfinished')} ${lanes.tick(main, '', '')}
${node.params.waits ? `if (!(${background.laneIs('running')}))` : ''} ${finish}
${lanes.tick(background, backgroundEnded, backgroundEnded)}
${jumps.running}`
    }
    return `${lanes.begin} ${node.route(lanes.exits, body)}`
  },
}

/** Gives the result of a main task, and runs a background branch over and over beside it. */
export function simpleParallel<W = object>(main: Node<W>, background: Node<W>): Node<W>
export function simpleParallel<W = object>(
  options: SimpleParallelOptions,
  main: Node<W>,
  background: Node<W>,
): Node<W>
export function simpleParallel<W>(...args: (SimpleParallelOptions | Node<W>)[]): Node<W> {
  return createNode(simpleParallelKind, ...splitOptions<SimpleParallelOptions, W>(args))
}
