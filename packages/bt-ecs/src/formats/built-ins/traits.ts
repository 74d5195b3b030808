import type { DocumentNode } from '../document/model.ts'

/** What can be said of a node without running it. Where it is in doubt, a node may do anything. */
export interface Traits {
  readonly succeeds: boolean
  readonly fails: boolean
  /** It may be skipped, which lets a sequence or selector go on. */
  readonly skips: boolean
  /** It is known to take several ticks, each time that it is entered afresh. */
  readonly long: boolean
  /** It only tests. */
  readonly isTest: boolean
  /** It holds a guard that can take over from a later branch. */
  readonly watches?: boolean
}

/** A node's traits, from those of its children. */
export type TraitsRule = (children: readonly Traits[], args: DocumentNode['args']) => Traits

export const ANYTHING: Traits = { succeeds: true, fails: true, skips: false, long: false, isTest: false }
export const CERTAIN: Traits = { ...ANYTHING, fails: false }
export const TEST: Traits = { ...ANYTHING, isTest: true }

export const isEndless = (count: unknown): boolean =>
  count === 'forever' || count === 'Infinity' || count === '-1'

export const anything = (children: readonly Traits[]): Traits => ({
  ...ANYTHING,
  skips: children.some(({ skips }) => skips),
})

/** It succeeds only if its last child does, but has reasons of its own to fail. */
export function gated(children: readonly Traits[]): Traits {
  const { succeeds, long } = children[children.length - 1]
  return { ...anything(children), succeeds, long }
}

/** For a node that does not always run its child when it is entered. */
export const sometimes = (traits: Traits): Traits => ({ ...traits, long: false })

/** A loop that runs its child again after each success. */
export const repeating = (child: Traits, times: unknown): Traits => ({
  ...child,
  succeeds: !isEndless(times),
  long: isEndless(times) || child.long,
  isTest: false,
})

export const retrying = (child: Traits, times: unknown): Traits => ({
  ...child,
  fails: !isEndless(times),
  isTest: false,
})

function inTurn(children: readonly Traits[], goesOn: 'succeeds' | 'fails'): Traits {
  const stops = goesOn === 'succeeds' ? 'fails' : 'succeeds'
  const end = children.findIndex((child) => !child[goesOn] && !child.skips)
  const reached = end < 0 ? children : children.slice(0, end + 1)
  // A test before the long part can make it stand aside, once it has done its work.
  const first = reached.find((child) => child.long || child.isTest)
  return {
    ...ANYTHING,
    [goesOn]: end < 0,
    [stops]: reached.some((child) => child[stops]),
    skips: children.length > 0 && children.every((child) => child.skips),
    long: goesOn === 'succeeds' ? reached.some((child) => child.long) : first?.long === true,
    isTest: children.length > 0 && children.every((child) => child.isTest),
  }
}

export const asSequence = {
  goesOn: 'succeeds',
  traits: (children: readonly Traits[]) => inTurn(children, 'succeeds'),
} as const

export const asSelector = {
  goesOn: 'fails',
  traits: (children: readonly Traits[]) => inTurn(children, 'fails'),
} as const

/** A number of children, as we or BehaviorTree.CPP write it. NaN if it comes from a key. */
export function countOf(threshold: unknown, children: readonly Traits[]): number {
  const count = threshold === 'all' ? -1 : threshold === 'one' ? 1 : Number(threshold)
  return count < 0 ? children.length + count + 1 : count
}

/** Children side by side, which succeed with `wins` successes, and fail with `losses` failures or too few left. */
export function counting(children: readonly Traits[], wins: number, losses = children.length): Traits {
  if (Number.isNaN(wins + losses) || children.some(({ skips }) => skips)) return anything(children)
  const count = (has: (child: Traits) => boolean) => children.filter(has).length
  return {
    ...ANYTHING,
    succeeds: count(({ succeeds }) => succeeds) >= wins,
    fails: count(({ fails }) => fails) >= Math.min(losses, children.length - wins + 1),
    long: count(({ long }) => !long) < wins,
  }
}
