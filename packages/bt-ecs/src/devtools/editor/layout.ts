import { hierarchy, tree } from 'd3-hierarchy'
import type { Item } from './drawing.ts'

/** In CSS pixels, before any zoom. */
export interface Box {
  readonly item: Item
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

export type Layout = 'graph' | 'outline'

const NODE = { height: 40, level: 76, gap: 12, narrowest: 64, widest: 210 }
const INDENT = 16
/** How many nodes are open when a tree is first drawn. */
const AT_FIRST = 30

/** Text is not measured, which would take a layout for each node. What does not fit gets an ellipsis. */
const widthOf = ({ title, detail }: Item) =>
  Math.min(Math.max(8.4 * title.length + 52, 6.8 * detail.length + 26, NODE.narrowest), NODE.widest)

/** A box for each node that no fold hides, in pre-order. */
export function layOut(root: Item, folded: ReadonlySet<string>, layout: Layout, rowHeight: number): Box[] {
  const shown = hierarchy(root, (item) => (folded.has(item.key) ? [] : item.children))
  const boxes: Box[] = []
  if (layout === 'outline') {
    shown.eachBefore(({ data: item }) => {
      boxes.push({
        item,
        x: 24 + INDENT * item.depth,
        y: rowHeight * boxes.length,
        width: 0,
        height: rowHeight,
      })
    })
    return boxes
  }
  const tidy = tree<Item>()
    .nodeSize([1, NODE.level])
    .separation(
      (a, b) => (widthOf(a.data) + widthOf(b.data)) / 2 + NODE.gap * (a.parent === b.parent ? 1 : 2),
    )
  tidy(shown).eachBefore(({ data: item, x, y }) => {
    boxes.push({ item, x: x - widthOf(item) / 2, y, width: widthOf(item), height: NODE.height })
  })
  return boxes
}

/** An SVG path from a node down to one of its children. */
export function edgeBetween(parent: Box, child: Box): string {
  const [from, to] = [parent, child].map(({ x, width }) => x + width / 2)
  return `M${from} ${parent.y + parent.height}V${child.y - 14}H${to}V${child.y}`
}

/** The branches to fold so that a large tree begins as its first few levels. */
export function foldedAtFirst(items: readonly Item[]): string[] {
  if (items.length <= AT_FIRST) return []
  const open = new Set<Item>()
  let count = 1
  for (const item of items.toSorted((a, b) => a.depth - b.depth)) {
    if (item.parent && (!open.has(item.parent) || count + item.children.length > AT_FIRST / 2)) continue
    open.add(item)
    count += item.children.length
  }
  // Whatever has a name is a topic of its own, so opening one branch does not open all below it.
  const isTopic = ({ branch, parent }: Item) =>
    branch.label || branch.type === 'subtree' || open.has(parent as Item)
  return items.flatMap((item) => (item.children.length && !open.has(item) && isTopic(item) ? item.key : []))
}
