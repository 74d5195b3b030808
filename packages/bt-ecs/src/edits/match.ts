import { childrenOf } from '../table/table.ts'
import type { Outline } from './outline.ts'

/** For each node of an old tree, the same node in an edited one, or -1. */
export interface Match {
  readonly twin: Int32Array
  /** A run of the node can go on: the nodes above it are the same too, but for transparent ones. */
  readonly inPlace: Uint8Array
}

/** Beyond this many pairs of changed siblings of one kind, they are paired in order. */
const MOST_COMPARISONS = 10_000

type KeyOf = (tree: Outline, node: number) => string
type PairUp = (olds: number[], news: number[]) => void

export const labelOf: KeyOf = (tree, node) => `${tree.kinds[node]} ${tree.names[node]}`
const hashOf: KeyOf = (tree, node) => tree.hashes[node]
const isLeaf = (tree: Outline, node: number) => tree.end[node] === node + 1

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (!groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return groups
}

export function leavesOf(tree: Outline, top: number): Set<string> {
  const leaves = new Set<string>()
  for (let node = top; node < tree.end[top]; node++) if (isLeaf(tree, node)) leaves.add(labelOf(tree, node))
  return leaves
}

/** Recognises nodes by what they are, not by their position. docs/saving.md has the rules. */
export function matchTrees(from: Outline, to: Outline): Match {
  const twin = new Int32Array(from.end.length).fill(-1)
  const isTaken = new Uint8Array(to.end.length)

  /** Groups the nodes that are still free by a key, and offers each pair of groups to `pairUp`. */
  function pairBy(olds: number[], news: number[], keyOf: KeyOf, pairUp: PairUp): void {
    const freeOlds = olds.filter((node) => twin[node] < 0)
    const freeNews = freeOlds.length ? news.filter((node) => !isTaken[node]) : []
    const candidates = groupBy(freeNews, (node) => keyOf(to, node))
    for (const [key, group] of groupBy(freeOlds, (node) => keyOf(from, node)))
      if (candidates.has(key)) pairUp(group, candidates.get(key) as number[])
  }

  const ifUnique: PairUp = (olds, news) => {
    if (olds.length === 1 && news.length === 1) pair(olds[0], news[0])
  }

  const inOrder: PairUp = (olds, news) => {
    for (let i = 0; i < Math.min(olds.length, news.length); i++) pair(olds[i], news[i])
  }

  const byLikeness: PairUp = (olds, news) => {
    if (olds.length * news.length > MOST_COMPARISONS) return inOrder(olds, news)
    const newLeaves = news.map((node) => leavesOf(to, node))
    const pairs = olds.flatMap((old) => {
      const leaves = [...leavesOf(from, old)]
      return news.map((node, i) => {
        const common = leaves.filter((leaf) => newLeaves[i].has(leaf)).length
        return { old, node, likeness: common / (leaves.length + newLeaves[i].size - common) }
      })
    })
    for (const { old, node, likeness } of pairs.sort((a, b) => b.likeness - a.likeness))
      if (likeness > 0 || from.names[old]) pair(old, node)
  }

  function pair(old: number, node: number): void {
    if (twin[old] >= 0 || isTaken[node]) return
    twin[old] = node
    isTaken[node] = 1
    pairSiblings(childrenOf(from.end, old), childrenOf(to.end, node))
  }

  function pairSiblings(olds: number[], news: number[]): void {
    // A bare leaf, such as a wait, is known only by its neighbours.
    const distinct = olds.filter((node) => from.names[node] || !isLeaf(from, node))
    pairBy(distinct, news, hashOf, ifUnique)
    pairBy(
      distinct.filter((node) => from.names[node]),
      news,
      labelOf,
      ifUnique,
    )
    const before = (siblings: number[], anchorOf: (node: number) => number) => {
      let anchor = -1
      const anchors = new Map<number, number>()
      for (const node of siblings) {
        if (anchorOf(node) >= 0) anchor = anchorOf(node)
        anchors.set(node, anchor)
      }
      return anchors
    }
    const [oldAnchors, newAnchors] = [
      before(olds, (node) => twin[node]),
      before(news, (node) => (isTaken[node] ? node : -1)),
    ]
    const afterSame =
      (keyOf: KeyOf): KeyOf =>
      (tree, node) =>
        `${(tree === from ? oldAnchors : newAnchors).get(node)} ${keyOf(tree, node)}`
    pairBy(olds, news, afterSame(hashOf), inOrder)
    pairBy(distinct, news, hashOf, inOrder)
    pairBy(olds, news, afterSame(labelOf), byLikeness)
    pairBy(olds, news, hashOf, inOrder)
    pairBy(olds, news, labelOf, byLikeness)
    pairBy(olds, news, afterSame(labelOf), ifUnique)
  }

  pairSiblings([0], [0])
  // What is left may have moved.
  const [olds, news] = [[...from.end.keys()], [...to.end.keys()]]
  const branches = olds.filter((node) => !isLeaf(from, node))
  pairBy(
    branches.filter((node) => from.names[node]),
    news,
    labelOf,
    ifUnique,
  )
  pairBy(olds, news, hashOf, ifUnique)
  pairBy(
    branches,
    news,
    (tree, node) => `${labelOf(tree, node)} ${[...leavesOf(tree, node)].sort()}`,
    ifUnique,
  )
  return { twin, inPlace: findInPlace(from, to, twin, isTaken) }
}

function findInPlace(from: Outline, to: Outline, twin: Int32Array, isTaken: Uint8Array): Uint8Array {
  /** The nearest node above that counts. The top of a parallel's lane always does, or two lanes could merge. */
  function above(tree: Outline, node: number, isPaired: (node: number) => boolean): number {
    let parent = tree.parent[node]
    const topsLane = () => parent > 0 && tree.lane[parent] !== tree.lane[tree.parent[parent]]
    while (parent >= 0 && !isPaired(parent) && tree.isTransparent[parent] && !topsLane())
      parent = tree.parent[parent]
    return parent
  }
  const inPlace = new Uint8Array(twin.length)
  for (const [old, node] of twin.entries()) {
    if (node < 0) continue
    const oldParent = above(from, old, (each) => twin[each] >= 0)
    const newParent = above(to, node, (each) => isTaken[each] === 1)
    inPlace[old] = Number(
      oldParent < 0 ? newParent < 0 : inPlace[oldParent] === 1 && twin[oldParent] === newParent,
    )
  }
  return inPlace
}
