import { createWorld } from 'bitecs'
import { createTrees } from './behaviors/index.ts'
import { Crowd } from './crowd/crowd.ts'
import { type CrowdOptions, readOptions, type Settings } from './crowd/data/options.ts'
import { generateTown } from './town/index.ts'

/** Makes a crowd with nobody in it yet. With no options: a new world, the generated town and the stock trees. */
export function createCrowd<W extends object = object>(options: CrowdOptions<W> = {}): Crowd<W> {
  const { world = createWorld(), map = generateTown().map, trees, ...rest } = readOptions(options)
  return new Crowd({ ...rest, world, map, trees: { ...createTrees(), ...trees } } as Settings)
}
