import { createWorld } from 'bitecs'
import { createTrees } from './behaviors/index.ts'
import { Crowd } from './crowd/crowd.ts'
import { type CrowdOptions, checkOptions } from './crowd/options.ts'
import { generateTown } from './town/index.ts'

/** Makes a crowd with nobody in it yet. With no options: a new world, the generated town and the stock trees. */
export function createCrowd<W extends object = object>(options: CrowdOptions<W> = {}): Crowd<W> {
  checkOptions(options)
  const { world = createWorld() as W, map = generateTown().map, trees = {}, possession } = options
  // The stock npc is the stock civilian and more, so it cannot stand in for a civilian of the game's.
  const offered = possession?.trees ?? (trees.civilian && !trees.npc ? {} : { civilian: 'npc' })
  const completed = {
    map,
    trees: { ...createTrees(), ...trees },
    possession: { ...possession, trees: offered },
  }
  return new Crowd(world, { ...options, ...completed } as CrowdOptions & { map: typeof map })
}
