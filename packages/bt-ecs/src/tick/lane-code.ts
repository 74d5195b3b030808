import type { StopReason } from '../definition/status.ts'
import { IDLE, type NodeTable } from '../table/table.ts'

/** The code that reads and stops one lane: the part of a tree that has one running node at a time. */
export class LaneCode {
  /** The lane's running index. */
  readonly cell: string
  readonly #table: NodeTable
  readonly #top: number
  /** Stopping the lane takes no more than stopping its running node. */
  readonly #isShallow: boolean

  constructor(table: NodeTable, top: number, traced: boolean) {
    this.#table = table
    this.#top = top
    this.cell = top === 0 ? 'p.running[row]' : `c[${table.lane[top]}][row]`
    const needsHalting = (node: number) => {
      const { lanes, halt } = table.kinds[table.kind[node]]
      return lanes || (halt && table.end[node] > node + 1)
    }
    this.#isShallow = !traced && !this.#nodes(top, table.end[top]).some(needsHalting)
  }

  /** A condition on `at`. It is one comparison, because half of a range test is hard to predict. */
  runningIn(from: number, to: number): string {
    const { kinds, kind } = this.#table
    const holders = this.#nodes(from, to).filter((node) => kinds[kind[node]].holds)
    if (holders.length < 2) return holders.length ? `(at === ${holders[0]})` : '(false)'
    return `(((at - ${from}) & 0x3fffffff) < ${to - from})`
  }

  /** Stops the running nodes, from the deepest up to the first that is `keep` or contains it. */
  halt(keep: number, reason: StopReason): string {
    return `p.halt(row, ${this.#table.lane[this.#top]}, ${keep}, '${reason}');`
  }

  /** The same where `at` is known to be the running node, which often allows a shorter way. */
  haltAt(keep: number, reason: StopReason): string {
    if (!this.#isShallow) return this.halt(keep, reason)
    const { alarm } = this.#table
    const wake = alarm < 0 ? '' : `c[${alarm}][row] = 0;`
    return `${this.cell} = ${IDLE}; ${wake} halt(p, ctx, row, eid, at, '${reason}');`
  }

  #nodes(from: number, to: number): number[] {
    const { lane } = this.#table
    const nodes = []
    for (let node = from; node < to; node++) if (lane[node] === lane[this.#top]) nodes.push(node)
    return nodes
  }
}
