import type { Context } from 'bt-ecs'
import type { CrowdSystem } from './crowd-system.ts'
import { CROWD, type Host } from './host.ts'

/** The crowd of a world, for a leaf to use. */
export function crowdOf<W extends object>(world: W): CrowdSystem<W> {
  const crowd = (world as Host<CrowdSystem<W>>)[CROWD]
  if (crowd === undefined)
    throw new Error(
      'this world has no crowd: pass it to createCrowdSystem or createCrowd, and for a profile, use profileInCrowd',
    )
  return crowd
}

/** As `crowdOf`, for a leaf that `waits`. The crowd wakes only its own agents, so others stay awake. */
export function crowdAwaitedBy<W extends object>(ctx: Context<W>): CrowdSystem<W> {
  const crowd = crowdOf(ctx.world)
  if (!crowd.ai.isTicking) ctx.stayAwake()
  return crowd
}
