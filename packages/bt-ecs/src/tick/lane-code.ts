import type { StopReason } from '../definition/status.ts'
import { IDLE, type NodeTable } from '../table/table.ts'
import { columnCode } from './columns-code.ts'
import { p } from './runtime.ts'

/** The code that reads and stops one lane: the part of a tree that has one running node at a time. */
export class LaneCode {
  /** The lane's running index. */
  readonly cell: string
  readonly #table: NodeTable
  readonly #top: number
  /** Stopping the lane takes no more than stopping its running node. */
  readonly #isShallow: boolean
  /** For each node from the top on, the first one at or after it that can be the running node. */
  readonly #nextHolder: Int32Array

  constructor(table: NodeTable, top: number, traced: boolean) {
    this.#table = table
    this.#top = top
    this.cell = `${columnCode(table.lane[top])}[row]`
    const end = table.end[top]
    this.#nextHolder = new Int32Array(end - top + 1).fill(end)
    this.#isShallow = !traced
    for (let node = end - 1; node >= top; node--) {
      const { holds, lanes, halt } = table.kinds[table.kind[node]]
      const isOwn = table.lane[node] === table.lane[top]
      this.#nextHolder[node - top] = isOwn && holds ? node : this.#nextHolder[node + 1 - top]
      if (isOwn && (lanes || (halt && table.end[node] > node + 1))) this.#isShallow = false
    }
  }

  /** A condition on `at`. It is one comparison, because half of a range test is hard to predict. */
  runningIn(from: number, to: number): string {
    const first = this.#nextHolder[from - this.#top]
    if (first >= to) return '(false)'
    if (this.#nextHolder[first + 1 - this.#top] >= to) return `(at === ${first})`
    return `(((at - ${from}) & 0x3fffffff) < ${to - from})`
  }

  /** Stops the running nodes, from the deepest up to the first that is `keep` or contains it. */
  halt(keep: number | string, reason: StopReason): string {
    return `${p.halt('row', this.#table.lane[this.#top], keep, `'${reason}'`)};`
  }

  /** The same where `at` is known to be the running node, which often allows a shorter way. */
  haltAt(keep: number | string, reason: StopReason): string {
    if (!this.#isShallow) return this.halt(keep, reason)
    const { alarm } = this.#table
    const wake = alarm < 0 ? '' : `${columnCode(alarm)}[row] = 0;`
    return `${this.cell} = ${IDLE}; ${wake} halt(p, ctx, row, eid, at, '${reason}');`
  }
}
