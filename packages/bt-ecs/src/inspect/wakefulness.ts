import { descend, type NodeView } from '../definition/kind.ts'
import type { Population } from '../system/agents/population.ts'
import type { IntList } from '../system/storage/int-list.ts'
import { unsettledBefore } from '../table/sleep.ts'
import type { NodeTable } from '../table/table.ts'
import { Module } from '../tick/module.ts'
import { TableNodeCode } from '../tick/node-code.ts'

/** A node that cannot settle may only be passing on what its first child does. */
function culpritIn(node: NodeView): number {
  const [first] = node.children
  return first && node.kind.settles && !first.canSettle ? culpritIn(first) : node.index
}

/** The nodes that rule out sleep for as long as `node` is the running one of its lane. */
function obstaclesOf(node: NodeView): number[] {
  const { kind } = node
  const obstacles = kind.sleeps?.(node) || (kind.lanes && kind.quiet?.(node)) ? [] : [node.index]
  for (let child = node; child.parent; child = child.parent) {
    const above = child.parent
    if (!above.kind.quiet?.(above)) obstacles.push(above.index)
    obstacles.push(...unsettledBefore(above, child.index).map(culpritIn))
  }
  return obstacles
}

function addOnce(list: IntList, item: number): void {
  for (let i = 0; i < list.length; i++) if (list.items[i] === item) return
  list.push(item)
}

/** What the shape of one tree says about who cannot sleep. */
export class Wakefulness {
  readonly #nodes: NodeView[]
  readonly #obstacles: number[][] = []
  /** For an agent whose root has finished. */
  readonly #ofRoot: number[]

  constructor(table: NodeTable) {
    const root = new TableNodeCode(new Module(table, false), 0)
    this.#nodes = descend<NodeView>(root)
    this.#ofRoot = root.canSettle ? [] : [culpritIn(root)]
  }

  /** Adds the nodes that keep an agent awake where it is now, whatever its ticks do. */
  collect({ columns, lanes }: Population, row: number, isRunning: boolean, nodes: IntList): void {
    if (!isRunning) for (const node of this.#ofRoot) addOnce(nodes, node)
    for (let i = 0; isRunning && i < lanes.length; i++) {
      const running = columns[lanes[i]][row]
      if (running < 0) continue
      this.#obstacles[running] ??= obstaclesOf(this.#nodes[running])
      for (const node of this.#obstacles[running]) addOnce(nodes, node)
    }
  }
}
