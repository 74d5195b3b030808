import type { Draft } from './flatten.ts'
import type { ColumnStore, Slot } from './table.ts'

/**
 * Gives every slot and lane a column, and returns each node's lane.
 *
 * One lane has one running path, and a node writes its slot only when it joins that path, so siblings
 * can always share. A child with a lane of its own is different: it may run for part of a tick while an
 * older branch is still waiting to be ticked. Its columns are shared only under `exclusive` parents.
 */
export function layOut(drafts: readonly Draft[], slots: readonly Slot[], columns: ColumnStore[]): Int32Array {
  const lanes = new Int32Array(drafts.length)
  for (const slot of slots) if (slot.lasting) slot.column = columns.push(slot.store) - 1

  for (const store of ['running', 'timers', 'counters', 'places', 'scratch', 'cooldowns'] as const) {
    const owned: Slot[][] = drafts.map(() => [])
    for (const slot of slots) if (slot.store === store && !slot.lasting) owned[slot.node].push(slot)
    const perLane = store === 'running' ? 1 : 0

    // How many columns a node and its descendants need in its own lane, and in lanes below.
    const inLane = new Int32Array(drafts.length)
    const below = new Int32Array(drafts.length)
    for (const { index, kind, children } of drafts.toReversed()) {
      for (const { index: child } of children) {
        if (kind.lanes) below[index] += perLane + inLane[child] + below[child]
        else {
          inLane[index] = Math.max(inLane[index], inLane[child])
          below[index] = kind.exclusive ? Math.max(below[index], below[child]) : below[index] + below[child]
        }
      }
      inLane[index] += owned[index].length
    }

    const place = ({ index, kind, children }: Draft, nextInLane: number, nextBelow: number): void => {
      for (const slot of owned[index]) slot.column = nextInLane++
      for (const child of children) {
        if (perLane) lanes[child.index] = kind.lanes ? nextBelow++ : lanes[index]
        if (kind.lanes) {
          nextInLane = nextBelow
          nextBelow += inLane[child.index]
        }
        place(child, nextInLane, nextBelow)
        if (kind.lanes || !kind.exclusive) nextBelow += below[child.index]
      }
    }
    place(drafts[0], columns.length, columns.length + inLane[0])
    for (let count = inLane[0] + below[0]; count > 0; count--) columns.push(store)
  }
  return lanes
}
