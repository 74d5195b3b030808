import type { Domain } from './domain.ts'
import { type Condition, include, type Mask, type Part } from './state.ts'

/** A goal, with as much of its domain as can matter to it. */
export interface Aim {
  readonly name: string
  readonly condition: Condition
  /** The steps that can bring it nearer, or make such a step possible. No cheapest plan needs any other. */
  readonly steps: Int32Array
  readonly parts: readonly Part[]
  readonly reads: Mask
}

export function aimAt(name: string, condition: Condition, domain: Domain): Aim {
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
  return { name, condition, steps: Int32Array.from(steps).sort(), parts: [...parts], reads }
}

/**
 * The tests that keep a condition out of reach even if no step undid anything: those that are not true, and that
 * no usable step gives. Where steps only wait for each other, it is the tests that they wait for.
 */
export function obstaclesTo(
  condition: Condition,
  domain: Domain,
  isTrue: (part: Part) => boolean,
  isUsable: (step: number) => boolean,
): Part[] {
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
