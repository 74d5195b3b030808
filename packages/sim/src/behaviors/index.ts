import type { Tree } from 'bt-ecs'
import { buildTree } from 'bt-ecs/formats'
import { civilianKeys, guardKeys } from './blackboards.ts'
import { document as guard } from './generated/guard.bt.ts'
import { document as townsfolk } from './generated/townsfolk.bt.ts'
import { leaves } from './leaves.ts'

export { civilianKeys, guardKeys } from './blackboards.ts'
export { leaves } from './leaves.ts'

/** Compiles the stock trees, from the files in `trees/`. Pass them to several crowds, and they share the generated code. */
export function createTrees(): Record<'civilian' | 'npc' | 'guard', Tree> {
  return {
    civilian: buildTree(townsfolk, { tree: 'civilian', leaves, blackboard: civilianKeys }),
    npc: buildTree(townsfolk, { tree: 'npc', leaves, blackboard: civilianKeys }),
    guard: buildTree(guard, { leaves, blackboard: guardKeys }),
  }
}
