import type { Context } from '../../definition/context.ts'
import { checkFields, mustBe } from '../../definition/errors.ts'
import { type Key, key } from '../../definition/keys.ts'
import type { NodeKind } from '../../definition/kind.ts'
import { createNode, type Node } from '../../definition/node.ts'
import type { Amount } from '../../definition/sources.ts'
import { isWatched } from '../../nodes/traits.ts'
import type { Population } from '../../system/agents/population.ts'
import { planAmount, planExpression, typeOfSource } from '../../table/sources.ts'
import { NEVER } from '../../table/table.ts'
import { helperOf, p, refuseResult } from '../../tick/runtime.ts'
import { type ClaimLayout, claimsNamed, EntityPool } from './entity-pool.ts'

/** The long form of `claim`'s setting. */
export interface ClaimOptions<W = object> {
  /** An entity key. If it changes, the child is stopped and the claim moves. */
  target: string | Key<number>
  /** How many agents may hold the entity at once. It is read on entry. Default 1. */
  max?: Amount<W>
  /** An agent that finds the entity full turns out a holder whose priority was lower on entry. Default 0. */
  priority?: Amount<W>
  /** Claims count together, in all trees, unless they name different pools. */
  pool?: string
  /** Names the subtree that an entity has its users run. That is written to `into`, the key of a `subtreeSlot`. */
  offers?: (target: number, ctx: Context<W>) => string | undefined
  into?: string | Key<string | undefined>
}

type ClaimParams = {
  target: number
  max: number
  priority: number
  pool: number
  isWatched: boolean
  offer?: { call: number; into: number }
}

export const claimKind: NodeKind<ClaimOptions<never>, ClaimParams> = {
  name: 'claim',
  arity: [1, 1],
  holds: true,
  quiet: isWatched,
  plan(settings, plan) {
    checkFields(settings, ['target', 'max', 'priority', 'pool', 'offers', 'into'], 'option', plan.fail)
    const { target, max = 1, priority = 0, pool, offers, into } = settings
    if (pool !== undefined && (typeof pool !== 'string' || !pool)) plan.fail(mustBe('pool', 'a name', pool))
    if (typeof target === 'number') plan.fail(mustBe('the target', 'an entity key', target))
    const hasOffer = (offers ?? into) !== undefined
    if (hasOffer && (into === undefined || typeOfSource(plan, into, '"into"').type !== 'opaque'))
      plan.fail('"offers" needs "into", the opaque key of a subtreeSlot')
    const layout: ClaimLayout = {
      place: plan.slot('claims', { lasting: true }),
      priority: plan.slot('scratch', { lasting: true }),
      order: plan.slot('scratch', { lasting: true }),
      held: plan.key('#held', key.entity()),
      made: plan.key('#claims', key.number({ scope: 'world' })),
    }
    const entity = planExpression(plan, target, key.entity(), 'the target')
    return {
      target: entity,
      max: planAmount(plan, max, 'max', { whole: true }),
      priority: planAmount(plan, priority, 'the priority', { min: -Infinity }),
      pool: plan.helper((agents: Population) => new EntityPool(agents, layout, claimsNamed(pool))),
      isWatched: plan.watch(entity),
      offer: hasOffer
        ? { call: plan.callback(offers, '"offers"'), into: plan.target(into as string, '"into"') }
        : undefined,
    }
  },
  emit(node, exits) {
    const [target, held, max, priority] = ['target', 'held', 'max', 'priority'].map((name) =>
      node.local(name),
    )
    const pool = helperOf<EntityPool>(node.params.pool)
    const leave = `${pool.leave('row')};`
    const { offer } = node.params
    const takeOffer = offer
      ? `${node.blame} const offer = ${node.value(offer.call)}(${target}, ctx); ${node.checkGone} ${p.write(offer.into, 'row', 'offer')};`
      : ''
    return `${node.evaluate(target, node.params.target)}
const ${held} = ${pool.heldBy('row')};
if (${held} === 0 || ${held} !== ${target}) {
if (${node.active}) { ${node.haltBelow()} ${node.release()} ${leave} if (${held} === 0) ${exits.failure} }
if (${target} === 0) ${exits.failure}
${node.evaluate(max, node.params.max)} ${node.evaluate(priority, node.params.priority)}
if (${priority} !== ${priority}) { ${node.blame} ${refuseResult('a number', priority)} }
${pool.priority} = ${priority};
if (!${pool.claim('row', target, `Math.min(${max}, ${NEVER}) | 0`)}) { ${node.checkGone} ${exits.failure} }
${takeOffer}
}
${node.children[0].tick({ success: `${leave} ${exits.success}`, failure: `${leave} ${exits.failure}`, running: exits.running })}`
  },
  halt: (node) => `${helperOf<EntityPool>(node.params.pool).leave('row')};`,
}

/**
 * Holds a place at an entity for as long as its child runs. It fails if there is no entity or no room, and when
 * the entity is removed or the agent is turned out.
 */
export function claim<W = object>(target: string | Key<number> | ClaimOptions<W>, child: Node<W>): Node<W> {
  const hasOptions = typeof target === 'object' && target !== null && !('type' in target)
  return createNode(claimKind, (hasOptions ? target : { target }) as ClaimOptions<never>, [child])
}
