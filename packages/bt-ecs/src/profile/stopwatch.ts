import type { Probe } from '../tick/runtime.ts'

/** For each node in one step. The milliseconds include the stopwatch's own, once for each interval. */
export type Lap = Record<'visits' | 'elapsed' | 'intervals', Float64Array>

const emptyLap = (nodes: number): Lap => ({
  visits: new Float64Array(nodes),
  elapsed: new Float64Array(nodes),
  intervals: new Float64Array(nodes),
})

export const sum = (values: ArrayLike<number>): number =>
  Array.from(values).reduce((total, each) => total + each, 0)

/**
 * Each node's share of a typical step; medians leave out pauses that are not the node's doing. Reading
 * the clock takes longer than most nodes do, so every interval loses an equal part of whatever the
 * step took beyond `plainMilliseconds`.
 */
export function sharesOf(laps: readonly Lap[], plainMilliseconds: number): Float64Array {
  const typical = (column: keyof Lap) =>
    laps[0][column].map(
      (_, node) => Float64Array.from(laps, (lap) => lap[column][node]).sort()[laps.length >> 1],
    )
  const [elapsed, intervals] = [typical('elapsed'), typical('intervals')]
  const overhead = Math.max(sum(elapsed) - plainMilliseconds, 0) / sum(intervals)
  const own = elapsed.map((time, node) => Math.max(time - overhead * intervals[node], 0))
  const whole = sum(own)
  return own.map((time) => time / whole || 0)
}

/** Charges the time between two events of the traced tick function to the node that was being ticked. */
export class Stopwatch implements Probe {
  #lap: Lap
  readonly #parent: Int32Array
  #node = -1
  #since = 0

  constructor(parent: Int32Array) {
    this.#parent = parent
    this.#lap = emptyLap(parent.length)
  }

  begin(): void {
    this.#node = -1
  }

  enter(node: number): void {
    this.#lap.visits[node]++
    this.#switchTo(node)
  }

  leave(node: number): void {
    this.#switchTo(this.#parent[node])
  }

  halted(): void {}
  threw(): void {}

  /** Ends a step, and gives what was measured in it. */
  lap(): Lap {
    const lap = this.#lap
    this.#lap = emptyLap(this.#parent.length)
    return lap
  }

  #switchTo(node: number): void {
    const now = performance.now()
    if (this.#node >= 0) {
      this.#lap.elapsed[this.#node] += now - this.#since
      this.#lap.intervals[this.#node]++
    }
    this.#node = node
    this.#since = now
  }
}
