import type { Draft } from './flatten.ts'
import { Flag } from './table.ts'

/**
 * Flags the way to each node that only waits, as far as an agent could sleep there, and the nodes that its
 * next ticks would only go through again. `isQuiet` says that nothing above `node` rules sleep out.
 */
function markSleepers(node: Draft, flags: Uint8Array, isQuiet: boolean): boolean {
  const { kind, children } = node
  const retests = kind.retests?.(node) ?? []
  const inOrder = retests === 'any' ? [] : retests
  const lastQuiet = inOrder.find((test) => !test.canSettle)?.index ?? node.end
  const quietBelow = isQuiet && kind.quiet?.(node) === true
  let lastSleeper = -1
  for (const child of children)
    if (markSleepers(child, flags, quietBelow && child.index <= lastQuiet)) lastSleeper = child.index
  if (lastSleeper >= 0)
    for (const test of retests === 'any' ? children : inOrder.filter(({ index }) => index < lastSleeper))
      markRetested(test as Draft, flags)
  const hasSleeper = lastSleeper >= 0 || (isQuiet && kind.sleeps?.(node) === true)
  if (hasSleeper) flags[node.index] |= Flag.HasSleeper
  return hasSleeper
}

function markRetested(node: Draft, flags: Uint8Array): void {
  if (flags[node.index] & Flag.Retested) return
  flags[node.index] |= Flag.Retested
  if (node.canSettle) for (const child of node.children) markRetested(child, flags)
}

/** Sets the flags that sleep depends on. Returns the keys whose change ends it, or nothing if no agent can sleep. */
export function planSleep(drafts: readonly Draft[], flags: Uint8Array): Set<number> | undefined {
  const [root] = drafts
  // A root that has finished is ticked again, so it is like any test above a sleeper.
  if (root.canSettle) markRetested(root, flags)
  if (!markSleepers(root, flags, true) && !root.canSettle) return undefined
  const matters = ({ index }: Draft) => flags[index] & (Flag.HasSleeper | Flag.Retested)
  return new Set(drafts.filter(matters).flatMap(({ watched }) => watched))
}
