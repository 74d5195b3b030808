import type { ProfileOptions } from 'bt-ecs/profile'
import { createCrowd } from './create-crowd.ts'
import type { Points } from './crowd/scatter.ts'
import { roomFor } from './crowd/spawning.ts'
import type { Point } from './map/index.ts'
import { type CrowdSystem, crowdOf } from './system/index.ts'
import { generateTown } from './town/index.ts'

/** What `profileInCrowd` takes, beside the options of `profileTree`. */
export interface CrowdProfileOptions<W extends object = object> extends Omit<ProfileOptions<W>, 'host'> {
  /** Makes the game's own crowd in the world. Default: `createCrowd`, in a town that is large enough. */
  crowd?: (world: W, agents: number) => CrowdSystem<W>
}

/**
 * The options of `profileTree` for a tree whose leaves use a crowd. Each agent gets a body on free ground,
 * before `spawn` sees it. The whole crowd is stepped, and only the trees are timed.
 */
export function profileInCrowd<W extends object = object>(
  options: CrowdProfileOptions<W> = {},
): ProfileOptions<W> {
  const inTown = (world: W, people: number) => createCrowd({ world, map: generateTown({ people }).map })
  const { crowd: create = inTown, spawn, ...rest } = options
  let points: Points = []
  let spawned = 0
  return {
    ...rest,
    host(world, agents) {
      const crowd = create(world, agents)
      const timings = crowd.time()
      points = roomFor(crowd as unknown as CrowdSystem, { type: 'spawn', count: agents })
      spawned = 0
      return { ai: crowd.ai, timeOfTrees: () => timings.trees, dispose: () => crowd.dispose() }
    },
    spawn(eid, ai) {
      const crowd = crowdOf(ai.world)
      crowd.add(eid, { position: crowd.space.toGame(points.at(spawned++) as Point) })
      spawn?.(eid, ai)
    },
  }
}
