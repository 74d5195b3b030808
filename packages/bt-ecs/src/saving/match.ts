import { childrenOf } from '../table/table.ts'
import type { Outline } from './outline.ts'

/** For each node of an old tree, the same node in an edited one, or -1. */
export interface Match {
  readonly twin: Int32Array
  /** The node is in the same place too: every node above it has its twin above its own. */
  readonly inPlace: Uint8Array
}

/** Beyond this many pairs of changed siblings of one kind, they are paired in order. */
const MOST_COMPARISONS = 10_000

const labelOf = (tree: Outline, node: number) => `${tree.kinds[node]} ${tree.names[node]}`

function groupBy(nodes: readonly number[], keyOf: (node: number) => string): Map<string, number[]> {
  const groups = new Map<string, number[]>()
  for (const node of nodes) {
    const key = keyOf(node)
    if (!groups.get(key)?.push(node)) groups.set(key, [node])
  }
  return groups
}

function leavesOf(tree: Outline, top: number): Set<string> {
  const leaves = new Set<string>()
  for (let node = top; node < tree.end[top]; node++)
    if (tree.end[node] === node + 1) leaves.add(labelOf(tree, node))
  return leaves
}

/**
 * Recognises nodes by what they are, not by their position, so that an inserted branch disturbs no other.
 * Among siblings, unchanged branches pair first, and then those of one kind and name that have the most
 * leaves in common. What is left over pairs with a branch that was moved.
 */
export function matchTrees(from: Outline, to: Outline): Match {
  const twin = new Int32Array(from.end.length).fill(-1)
  const isTaken = new Uint8Array(to.end.length)

  function pairBy(
    olds: number[],
    news: number[],
    keyOf: (tree: Outline, node: number) => string,
    pairUp: (olds: number[], news: number[]) => void,
  ) {
    const candidates = groupBy(
      news.filter((node) => !isTaken[node]),
      (node) => keyOf(to, node),
    )
    for (const [key, group] of groupBy(
      olds.filter((node) => twin[node] < 0),
      (node) => keyOf(from, node),
    ))
      if (candidates.has(key)) pairUp(group, candidates.get(key) as number[])
  }

  function inOrder(olds: number[], news: number[]): void {
    for (let i = 0; i < Math.min(olds.length, news.length); i++) pair(olds[i], news[i])
  }

  function byLikeness(olds: number[], news: number[]): void {
    if (olds.length * news.length > MOST_COMPARISONS) {
      inOrder(olds, news)
      return
    }
    const newLeaves = news.map((node) => leavesOf(to, node))
    const pairs = olds.flatMap((old) => {
      const leaves = [...leavesOf(from, old)]
      return news.map((node, i) => {
        const common = leaves.filter((leaf) => newLeaves[i].has(leaf)).length
        return { old, node, likeness: common / (leaves.length + newLeaves[i].size - common) }
      })
    })
    for (const { old, node, likeness } of pairs.sort((a, b) => b.likeness - a.likeness))
      if (likeness > 0 || from.names[old] || old === 0) pair(old, node)
  }

  function pair(old: number, node: number): void {
    if (twin[old] >= 0 || isTaken[node]) return
    twin[old] = node
    isTaken[node] = 1
    pairAll(childrenOf(from.end, old), childrenOf(to.end, node))
  }

  function pairAll(olds: number[], news: number[]): void {
    pairBy(olds, news, (tree, node) => tree.hashes[node], inOrder)
    pairBy(olds, news, labelOf, byLikeness)
  }

  pairAll([0], [0])
  const [olds, news] = [[...from.end.keys()], [...to.end.keys()]]
  const ifUnique = (a: number[], b: number[]) => a.length === 1 && b.length === 1 && pair(a[0], b[0])
  pairBy(
    olds.filter((node) => from.names[node] && from.end[node] > node + 1),
    news,
    labelOf,
    ifUnique,
  )
  pairBy(olds, news, (tree, node) => tree.hashes[node], ifUnique)

  const inPlace = new Uint8Array(twin.length)
  for (const [old, node] of twin.entries()) {
    const parent = from.parent[old]
    inPlace[old] = Number(
      old === 0 ? node === 0 : node > 0 && inPlace[parent] === 1 && twin[parent] === to.parent[node],
    )
  }
  return { twin, inPlace }
}
