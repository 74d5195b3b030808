import type { AnyNode } from '../definition/node.ts'
import { fingerprint } from '../hash.ts'
import { childrenOf, IndexedBy, type NodeTable, type TableKey } from '../table/table.ts'

/** What outlines and edits need of a compiled tree. */
export interface LaidOut {
  readonly name: string
  readonly table: NodeTable
  readonly nodes: readonly AnyNode[]
}

/** What has to be known of a tree to find its nodes, and their state, again in an edited one. */
export interface Outline {
  readonly name: string
  readonly kinds: readonly string[]
  /** Empty for a node without a name. */
  readonly names: readonly string[]
  /** For each node, a hash of its whole branch: kinds, names and settings. */
  readonly hashes: readonly string[]
  readonly end: Int32Array
  readonly parent: Int32Array
  readonly lane: Int32Array
  readonly isTransparent: Uint8Array
  /** The agent keys that the system stores, with their place among the table's keys. */
  readonly keys: readonly (Pick<TableKey, 'name' | 'subtree' | 'owner'> & { readonly key: number })[]
  readonly slots: readonly { readonly node: number; readonly name: string; readonly column: number }[]
}

/** Settings as far as they are plain data. A key is known by its name; functions and objects are left out. */
function plain(settings: unknown, depth = 0): unknown {
  if (typeof settings !== 'object' || !settings) return typeof settings === 'function' ? '' : String(settings)
  if ('type' in settings && 'name' in settings) return String(settings.name)
  if (depth > 4 || (!Array.isArray(settings) && settings.constructor !== Object)) return ''
  return Object.entries(settings).flatMap(([field, value]) =>
    field === 'hooks' ? [] : [field, plain(value, depth + 1)],
  )
}

export function outlineOf({ name, table, nodes }: LaidOut): Outline {
  const { end, parent, lane } = table
  const kinds = nodes.map((node) => node.kind.name)
  const names = nodes.map((node) => node.name ?? '')
  const hashes = nodes.map(() => '')
  for (let node = nodes.length - 1; node >= 0; node--) {
    const below = childrenOf(end, node).map((child) => hashes[child])
    hashes[node] = fingerprint(JSON.stringify([kinds[node], names[node], plain(nodes[node].settings), below]))
  }
  const slots = table.slots.map(({ node, name, column }) => ({ node, name, column }))
  const isTransparent = Uint8Array.from(nodes, ({ kind }) => Number(kind.transparent === true))
  const keys = table.keys.flatMap(({ name, subtree, owner, indexedBy }, key) =>
    indexedBy === IndexedBy.Row ? [{ key, name, subtree, owner }] : [],
  )
  return { name, kinds, names, hashes, end, parent, lane, isTransparent, keys, slots }
}
