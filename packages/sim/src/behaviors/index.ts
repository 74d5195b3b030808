import { compile, type Tree } from 'bt-ecs'
import { civilianKeys, guardKeys } from './blackboards.ts'
import { civilian, npc } from './civilian.ts'
import { guard } from './guard.ts'

export { civilianKeys, guardKeys } from './blackboards.ts'
export { leaves } from './leaves.ts'

/** Compiles the stock trees. Pass them to several crowds, and they share the generated code. */
export function createTrees(): Record<'civilian' | 'npc' | 'guard', Tree> {
  return {
    civilian: compile(civilian(), { name: 'civilian', blackboard: civilianKeys }),
    npc: compile(npc(), { name: 'npc', blackboard: civilianKeys }),
    guard: compile(guard(), { name: 'guard', blackboard: guardKeys }),
  }
}
