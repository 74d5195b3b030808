import { checkFields, mustBe } from '../definition/errors.ts'
import type { NodeKind } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import type { Amount } from '../definition/sources.ts'
import { Status } from '../definition/status.ts'
import { Pool } from '../system/agents/pool.ts'
import { planAmount } from '../table/sources.ts'
import { NEVER } from '../table/table.ts'
import { c } from '../tick/columns-code.ts'
import { helperOf, randomCode } from '../tick/runtime.ts'
import { type GoesOn, opposite } from './composites.ts'
import { always, likeFirstChild, passive } from './traits.ts'

const remap = (name: string, onSuccess: GoesOn, onFailure: GoesOn): NodeKind => ({
  ...passive,
  name,
  transparent: true,
  settles: likeFirstChild,
  emit: (node, exits) =>
    node.children[0].tick({ ...exits, success: exits[onSuccess], failure: exits[onFailure] }),
})

export const invertKind = /* @__PURE__ */ remap('invert', 'failure', 'success')
export const forceSuccessKind = /* @__PURE__ */ remap('forceSuccess', 'success', 'success')
export const forceFailureKind = /* @__PURE__ */ remap('forceFailure', 'failure', 'failure')

/** Swaps its child's success and failure. */
export const invert = <W = object>(child: Node<W>): Node<W> => createNode(invertKind, {}, [child])

/** Succeeds when its child finishes, either way. */
export const forceSuccess = <W = object>(child: Node<W>): Node<W> => createNode(forceSuccessKind, {}, [child])

/** Fails when its child finishes, either way. */
export const forceFailure = <W = object>(child: Node<W>): Node<W> => createNode(forceFailureKind, {}, [child])

/**
 * A child that had been running starts again in the same tick, so a loop loses no time. One that finished
 * at once starts again on the next tick, which is what keeps a tick bounded.
 */
function loop(
  name: string,
  goesOn: GoesOn,
  whenStopped: GoesOn,
): NodeKind<{ times?: unknown }, { limit?: { times: number; counter: number } }> {
  return {
    ...passive,
    name,
    holds: true,
    resumes: true,
    plan(settings, plan) {
      if (!('times' in settings) || settings.times === Infinity) return {}
      return {
        limit: {
          times: planAmount(plan, settings.times, 'the count', { whole: true }),
          counter: plan.slot('counters'),
        },
      }
    },
    emit(node, exits) {
      const [child] = node.children
      const { limit } = node.params
      const [left, count, resumed] = ['left', 'count', 'resumed'].map((name) => node.local(name))
      const begin = limit
        ? `let ${left} = ${node.active} ? ${node.slot(limit.counter)} : 0;
if (${left} === 0) { ${node.evaluate(count, limit.times)} if (!(${count} >= 1)) { ${node.haltBelow()} ${node.release()} ${exits[goesOn]} } ${left} = Math.min(${count}, ${NEVER}) | 0; }`
        : ''
      const keep = limit ? `${node.slot(limit.counter)} = ${left};` : ''
      const tick = child.tick({
        success: '',
        failure: '',
        running: `${keep} ${exits.running}`,
        skipped: `${node.release()} ${exits.skipped}`,
        [opposite(goesOn)]: `${node.release()} ${exits[whenStopped]}`,
      })
      return `${begin}
for (let ${resumed} = ${child.active}; ; ${resumed} = false) {
${tick}
${limit ? `if (--${left} <= 0) { ${node.release()} ${exits[goesOn]} }` : ''}
if (!${resumed}) { ${node.hold()} ${keep} ${exits.running} }
}`
    },
  }
}

export const repeatKind = /* @__PURE__ */ loop('repeat', 'success', 'failure')
export const retryKind = /* @__PURE__ */ loop('retry', 'failure', 'success')
export const repeatUntilFailureKind = /* @__PURE__ */ loop('repeatUntilFailure', 'success', 'success')

/** Runs its child until it has succeeded this many times, which may be `Infinity`. Fails when it does. */
export const repeat = <W = object>(times: Amount<W>, child: Node<W>): Node<W> =>
  createNode(repeatKind, { times }, [child])

/** Runs its child until it succeeds, and fails after this many tries in all, which may be `Infinity`. */
export const retry = <W = object>(times: Amount<W>, child: Node<W>): Node<W> =>
  createNode(retryKind, { times }, [child])

/** Runs its child until it fails, and then succeeds. */
export const repeatUntilFailure = <W = object>(child: Node<W>): Node<W> =>
  createNode(repeatUntilFailureKind, {}, [child])

export const runOnceKind: NodeKind<object, { result: number }> = {
  ...passive,
  name: 'runOnce',
  plan: (_, plan) => ({ result: plan.slot('counters', { lasting: true }) }),
  settles: always,
  emit(node, exits) {
    const result = node.slot(node.params.result)
    return `if (${result} === ${Status.Success}) ${exits.success}
if (${result} === ${Status.Failure}) ${exits.failure}
${node.children[0].tick({
  success: `${result} = ${Status.Success}; ${exits.success}`,
  failure: `${result} = ${Status.Failure}; ${exits.failure}`,
  running: exits.running,
})}`
  },
}

/** Runs its child until it has finished once, and from then on gives that result without ticking it. */
export const runOnce = <W = object>(child: Node<W>): Node<W> => createNode(runOnceKind, {}, [child])

export const chanceKind: NodeKind<{ probability: unknown }, { odds: number }> = {
  ...passive,
  name: 'chance',
  plan: ({ probability }, plan) => ({ odds: planAmount(plan, probability, 'the probability', { max: 1 }) }),
  emit(node, exits) {
    const odds = node.local('odds')
    return `if (!${node.active}) { ${node.evaluate(odds, node.params.odds)} if (!(${randomCode()} < ${odds})) ${exits.failure} }
${node.children[0].tick(exits)}`
  },
}

/** On each entry, runs its child with this probability, from 0 to 1, and otherwise fails. */
export const chance = <W = object>(probability: Amount<W>, child: Node<W>): Node<W> =>
  createNode(chanceKind, { probability }, [child])

/** The long form of `limit`'s setting. */
export interface LimitOptions<W = object> {
  /** How many agents may be inside at once. */
  max: Amount<W>
  /** Among whom they are counted. Default `'squad'`; agents that were given no squad are all in squad 0. */
  scope?: 'squad' | 'world'
  /** Limits with the same pool and scope count together, even in different trees. */
  pool?: string
}

type Limit = { max: number; slot: number; pool: number; bySquad: boolean }

export const limitKind: NodeKind<LimitOptions<never>, Limit> = {
  ...passive,
  name: 'limit',
  plan(settings, plan) {
    checkFields(settings, ['max', 'scope', 'pool'], 'option', plan.fail)
    const { max, scope = 'squad', pool } = settings
    if (scope !== 'squad' && scope !== 'world') plan.fail(mustBe('scope', 'squad or world', scope))
    if (pool !== undefined && typeof pool !== 'string') plan.fail(mustBe('pool', 'a name', pool))
    const slot = plan.slot('claims', { lasting: true })
    return {
      max: planAmount(plan, max, 'max', { whole: true }),
      slot,
      pool: plan.helper(
        (agents: never) => new Pool(agents, slot, pool === undefined ? pool : `${scope} ${pool}`),
      ),
      bySquad: scope === 'squad',
    }
  },
  emit(node, exits) {
    const [max, pool] = [node.local('max'), helperOf<Pool>(node.params.pool)]
    const place = node.params.bySquad ? c.squad.at('row') : 0
    const leave = `${pool.leave('row')};`
    // A running agent is tested again only if it has changed squad.
    return `if (${node.slot(node.params.slot)} - 1 !== ${place}) { ${node.evaluate(max, node.params.max)}
if (!${pool.enter('row', place, `Math.min(${max}, ${NEVER}) | 0`)}) { ${node.haltBelow()} ${exits.failure} } }
${node.children[0].tick({ success: `${leave} ${exits.success}`, failure: `${leave} ${exits.failure}`, running: exits.running })}`
  },
  halt: (node) => `${helperOf<Pool>(node.params.pool).leave('row')};`,
}

/** Lets only so many agents of a squad, or of the world, into its child at once. The others fail. */
export function limit<W = object>(max: Amount<W> | LimitOptions<W>, child: Node<W>): Node<W> {
  const hasOptions = typeof max === 'object' && max !== null && 'max' in max
  return createNode(limitKind, (hasOptions ? max : { max }) as LimitOptions<never>, [child])
}
