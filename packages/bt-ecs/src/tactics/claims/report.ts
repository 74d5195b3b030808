import type { BehaviorSystem } from '../../behavior-system.ts'
import type { Population } from '../../system/agents/population.ts'
import { ENGINE } from '../../system/stepping/engine.ts'
import { claimsNamed, EntityPool } from './entity-pool.ts'

/** One agent's hold on one entity, through one node. */
export interface ClaimReport {
  readonly agent: number
  readonly target: number
  /** The row of the `claim` in the agent's tree. */
  readonly node: number
  readonly priority: number
}

function claimsIn(agents: Population, rows: Iterable<number>): ClaimReport[] {
  const pools = agents.pools.filter((pool) => pool instanceof EntityPool)
  return (pools.length ? [...rows] : []).flatMap((row) =>
    pools
      .filter((pool) => pool.heldBy(row) !== 0)
      .map((pool) => ({
        agent: agents.entity[row],
        target: pool.heldBy(row),
        node: pool.node,
        priority: pool.priorityOf(row),
      })),
  )
}

/** The claims that one agent holds or, without one, all that there are. */
export function claimsOf<W extends object>(ai: BehaviorSystem<W>, agent?: number): ClaimReport[] {
  const { registry } = ai[ENGINE]
  if (agent === undefined) return registry.active.flatMap((agents) => claimsIn(agents, agents.inOrder()))
  const agents = registry.populationOf(agent)
  return agents ? claimsIn(agents, [registry.rowOf(agent)]) : []
}

/** The agents that hold an entity, by ascending id. */
export function holdersOf<W extends object>(ai: BehaviorSystem<W>, target: number, pool?: string): number[] {
  const claims = ai[ENGINE].registry.claimsByName.get(claimsNamed(pool))
  const holders: number[] = []
  if (!claims || !ai.entities.has(target)) return holders
  for (let ticket = claims.firstAt(target & ai.entities.mask); ticket !== 0; ticket = claims.after(ticket))
    holders.push(claims.holderOf(ticket))
  return holders.sort((a, b) => a - b)
}
