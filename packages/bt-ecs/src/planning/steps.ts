import { type Fail, mustBe, show, TreeError } from '../definition/errors.ts'
import { checkNamed } from '../definition/list-checks.ts'
import { isNode, type Node, named } from '../definition/node.ts'
import { memorySequence } from '../nodes/composites.ts'
import { guard } from '../nodes/guard.ts'
import { set } from '../nodes/values.ts'
import type { StepSettings } from './domain/domain.ts'
import type { Step } from './options.ts'

export const MAX_STEPS = 1000

/** A builder has to take its options apart before `compile` sees them, so it refuses a wrong shape itself. */
export const refuseIn =
  (builder: string): Fail =>
  (problem) => {
    throw new TreeError(builder, problem)
  }

export function checkSteps(steps: readonly Step<never>[], fail: Fail): void {
  checkNamed(steps, 'step', ['needs', 'gives', 'holds', 'cost', 'run'], MAX_STEPS, fail)
  for (const { name, gives = {}, run } of steps) {
    if (!isNode(run)) fail(mustBe(`"run" of step ${show(name)}`, 'a node', run))
    if (typeof gives !== 'object' || !gives || Array.isArray(gives))
      fail(mustBe(`what step ${show(name)} gives`, 'an object such as { fed: true }', gives))
  }
}

/** What carries a step out is a plain branch: its subtree, and then a `set` for each key that it gives. */
export function branchOf<W>({ name, gives = {}, holds, run }: Step<W>): Node<W> {
  const writes = Object.entries(gives).map(([key, value]) => set<W>(key, value))
  return named(name, memorySequence<W>(holds === undefined ? run : guard(holds, run), ...writes))
}

export const settingsOf = ({ run: _, ...settings }: Step<never>): StepSettings => settings
