import type { NodeView } from '../definition/kind.ts'
import type { Draft } from './flatten.ts'
import { Flag } from './table.ts'

/** The nodes that `node` is sure to tick again while the child at `index` runs, and that cannot settle. */
export function unsettledBefore(node: NodeView, index: number): NodeView[] {
  const retests = node.kind.retests?.(node) ?? []
  return retests === 'any' ? [] : retests.filter((test) => test.index < index && !test.canSettle)
}

/**
 * Flags the way to each node that only waits, as far as an agent could sleep there, and the nodes that its
 * next ticks would only go through again. `isQuiet` says that nothing above `node` rules sleep out.
 */
function markSleepers(node: Draft, flags: Uint8Array, isQuiet: boolean): boolean {
  const { kind, children } = node
  const retests = kind.retests?.(node) ?? []
  const lastQuiet = unsettledBefore(node, node.end)[0]?.index ?? node.end
  const quietBelow = isQuiet && kind.quiet?.(node) === true
  let lastSleeper = -1
  for (const child of children)
    if (markSleepers(child, flags, quietBelow && child.index <= lastQuiet)) lastSleeper = child.index
  if (lastSleeper >= 0)
    for (const test of retests === 'any' ? children : retests.filter(({ index }) => index < lastSleeper))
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
