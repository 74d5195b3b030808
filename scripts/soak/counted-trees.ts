import { readFileSync } from 'node:fs'
import { civilianKeys, guardKeys, leaves } from '@bt-ecs/sim'
import { type ActionHooks, action, type Tree } from 'bt-ecs'
import { loadTree } from 'bt-ecs/formats'

export interface HookCounts {
  starts: number
  stops: number
}

const source = (name: string) =>
  readFileSync(new URL(`../../packages/sim/trees/${name}.bt`, import.meta.url), 'utf8')

/** Each edit replaces a branch in which people hold something, so that a reload has to let go of it. */
const editCivilians = (text: string) => text.replaceAll('parallel success=one failure=one', 'simpleParallel')
const editGuards = (text: string) => text.replace('chase: limit 2 pool=chasers', 'chase: timeout 20')

function countedLeaves(counts: HookCounts) {
  const entries = Object.entries(leaves).map(([name, leaf]) => {
    const { hooks } = leaf.settings as { hooks: ActionHooks<object, Record<never, never>> }
    const { start, stop } = hooks
    if (!start || !stop) return [name, leaf]
    const counted: typeof hooks = {
      ...hooks,
      start(...args) {
        counts.starts++
        start(...args)
      },
      stop(...args) {
        counts.stops++
        stop(...args)
      },
    }
    return [name, action(name, counted)]
  })
  return Object.fromEntries(entries) as typeof leaves
}

/** The stock trees, compiled afresh, with actions that count their hooks. */
export function countedTrees(counts: HookCounts, isEdited: boolean): Record<string, Tree> {
  const leaves = countedLeaves(counts)
  const townsfolk = isEdited ? editCivilians(source('townsfolk')) : source('townsfolk')
  const guard = isEdited ? editGuards(source('guard')) : source('guard')
  return {
    civilian: loadTree(townsfolk, { tree: 'civilian', leaves, blackboard: civilianKeys }),
    npc: loadTree(townsfolk, { tree: 'npc', leaves, blackboard: civilianKeys }),
    guard: loadTree(guard, { leaves, blackboard: guardKeys }),
  }
}
