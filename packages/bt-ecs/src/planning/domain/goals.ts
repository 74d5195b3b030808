import type { Domain } from './domain.ts'
import { type Condition, type Conjunct, include, type Mask, merge, type Pattern } from './state.ts'

/** A goal, with as much of its domain as can matter to it. */
export interface CompiledGoal {
  readonly name: string
  readonly condition: Condition
  /** The steps that can bring it nearer, or make such a step possible. No cheapest plan needs any other. */
  readonly steps: Int32Array
  readonly parts: readonly Conjunct[]
  readonly reads: Mask
  /**
   * Rules most steps out by a state's first cell alone. For each step of the domain it has a mask and the bits that
   * the step needs, and then a mask and the bits with which the step has nothing left to give.
   */
  readonly masks: Int32Array
}

/** A mask and bits that no state has. */
const NEVER = [0, 1]

const isInFirstCell = ({ pattern }: Conjunct) => pattern?.[0] === 0

function firstCellOf(parts: readonly Conjunct[]): number[] {
  const merged = merge(parts.filter(isInFirstCell).map(({ pattern }) => pattern as Pattern))
  return merged ? [merged[1] ?? 0, merged[2] ?? 0] : NEVER
}

function masksFor(parts: readonly Conjunct[], { needs }: Domain): Int32Array {
  const helped = needs.map((): Conjunct[] => [])
  for (const part of parts) for (const step of part.helpers) helped[step].push(part)
  return Int32Array.from(
    needs.flatMap((need, step) => [
      ...firstCellOf(need.parts),
      ...(helped[step].every(isInFirstCell) ? firstCellOf(helped[step]) : NEVER),
    ]),
  )
}

export function compileGoal(name: string, condition: Condition, domain: Domain): CompiledGoal {
  const parts = new Set(condition.parts)
  const steps = new Set<number>()
  const reads = domain.newMask()
  for (const part of parts) {
    include(reads, part.reads)
    for (const step of part.helpers) {
      steps.add(step)
      for (const need of domain.needs[step].parts) parts.add(need)
    }
  }
  return {
    name,
    condition,
    steps: Int32Array.from(steps).sort(),
    parts: [...parts],
    reads,
    masks: masksFor([...parts], domain),
  }
}

/**
 * The tests that keep a condition out of reach even if no step undid anything: those that are not true, and that
 * no usable step gives. Where steps only wait for each other, it is the tests that they wait for.
 */
export function obstaclesTo(
  condition: Condition,
  domain: Domain,
  isTrue: (part: Conjunct) => boolean,
  isUsable: (step: number) => boolean,
): Conjunct[] {
  const reached = new Set(domain.parts.filter(isTrue))
  const isPossible = (step: number) =>
    isUsable(step) && domain.needs[step].parts.every((need) => reached.has(need))
  for (let size = -1; size < reached.size; ) {
    size = reached.size
    for (const part of domain.parts)
      if (!reached.has(part) && part.helpers.some(isPossible)) reached.add(part)
  }
  const missing = new Set(condition.parts.filter((part) => !reached.has(part)))
  for (const { helpers } of missing)
    for (const step of helpers.filter(isUsable))
      for (const need of domain.needs[step].parts) if (!reached.has(need)) missing.add(need)
  const causes = [...missing].filter(({ helpers }) => !helpers.some(isUsable))
  return causes.length ? causes : [...missing]
}
