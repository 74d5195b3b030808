import type { Tree } from 'bt-ecs'
import { buildTreeWith } from 'bt-ecs/formats'
import { civilianKeys, guardKeys } from './blackboards.ts'
import { document as guard } from './generated/guard.bt.ts'
import { document as townsfolk } from './generated/townsfolk.bt.ts'
import { leaves } from './leaves.ts'

export { civilianKeys, guardKeys } from './blackboards.ts'
export { leaves } from './leaves.ts'

/** Compiles the stock trees, from the files in `trees/`. Pass them to several crowds, and they share the generated code. */
export function createTrees(): Record<'civilian' | 'npc' | 'guard', Tree> {
  return {
    civilian: buildTreeWith([], townsfolk, { tree: 'civilian', leaves, blackboard: civilianKeys }),
    npc: buildTreeWith([], townsfolk, { tree: 'npc', leaves, blackboard: civilianKeys }),
    guard: buildTreeWith([], guard, { leaves, blackboard: guardKeys }),
  }
}
