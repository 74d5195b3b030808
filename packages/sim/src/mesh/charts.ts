import { Heap } from '../routes/search/heap.ts'
import { columnBeside, NONE, type Surface } from './surface.ts'

/** A piece of a surface that lies flat on a grid: no two of its spans share a column, or lie side by side apart. */
export interface Chart {
  /** Each span is at home in one chart. */
  readonly home: readonly number[]
  /** Those of other charts that are a few steps away. */
  readonly apron: readonly number[]
}

/** Cuts a surface into charts, from the lowest ground up, whose aprons are up to `depth` steps deep. */
export function cutIntoCharts(surface: Surface, depth: number): Chart[] {
  const { height } = surface
  const cutter = new Cutter(surface, depth)
  const charts: Chart[] = []
  const spans = Int32Array.from(height.keys()).filter((span) => !Number.isNaN(height[span]))
  for (const seed of spans.sort((a, b) => height[a] - height[b]))
    while (!cutter.isHomed[seed]) charts.push(cutter.cut(seed))
  return charts
}

class Cutter {
  readonly isHomed: Uint8Array
  readonly #surface: Surface
  readonly #depth: number
  /** By column: the span that the chart in hand has there, or `NONE`. */
  readonly #claimed: Int32Array
  /** By span: its steps from the start of the latest `#spread`. */
  readonly #steps: Int32Array

  constructor(surface: Surface, depth: number) {
    this.#surface = surface
    this.#depth = depth
    this.isHomed = new Uint8Array(surface.column.length)
    this.#claimed = new Int32Array(surface.width * surface.rows).fill(NONE)
    this.#steps = new Int32Array(surface.column.length)
  }

  /** Floods as far as lies flat, and then gives up the ground before each place where it had to stop. */
  cut(seed: number): Chart {
    const { isHomed } = this
    const steps = this.#steps
    const claimed = this.#flood(seed)
    const fresh = claimed.filter((span) => !isHomed[span])
    this.#spread(
      claimed,
      fresh.filter((span) => this.#isCutShort(span)),
      2 * this.#depth,
    )
    // In a tight spiral there is no room for a whole apron.
    const retreat = Math.ceil(fresh.reduce((most, span) => Math.max(most, steps[span]), 0) / 2)
    const home = fresh.filter((span) => steps[span] >= retreat)
    this.#spread(claimed, home, this.#depth + 1)
    const apron = claimed.filter((span) => steps[span] > 0 && steps[span] <= this.#depth)
    for (const span of home) isHomed[span] = 1
    for (const span of claimed) this.#claimed[this.#surface.column[span]] = NONE
    return { home, apron }
  }

  /** Claims spans from the lowest up, so that a storey is whole before the stairs that lead over it. */
  #flood(seed: number): number[] {
    const { next, height, column } = this.#surface
    const { isHomed } = this
    const steps = this.#steps
    const claimed: number[] = []
    const heap = new Heap()
    heap.push(0, seed)
    while (heap.size > 0) {
      const span = heap.pop()
      if (!this.#liesFlat(span)) continue
      this.#claimed[column[span]] = span
      claimed.push(span)
      if (!isHomed[span]) steps[span] = 0
      for (let side = 0; side < 4; side++) {
        const other = next[4 * span + side]
        if (other === NONE || this.#claimed[column[other]] !== NONE) continue
        if (!isHomed[other] && !isHomed[span]) heap.push((1000 * height[other]) | 0, other)
        if (!isHomed[other] || steps[span] === this.#depth) continue
        // The apron comes first, or the chart might wind round and take its place.
        steps[other] = steps[span] + 1
        heap.push(steps[other] - this.#depth - 1, other)
      }
    }
    return claimed
  }

  #liesFlat(span: number): boolean {
    const { next, column } = this.#surface
    for (let side = 0; side < 4; side++) {
      const beside = columnBeside(this.#surface, column[span], side)
      const other = beside === NONE ? NONE : this.#claimed[beside]
      if (other !== NONE && other !== next[4 * span + side]) return false
    }
    return this.#claimed[column[span]] === NONE
  }

  #isClaimed(span: number): boolean {
    return span !== NONE && this.#claimed[this.#surface.column[span]] === span
  }

  #isCutShort(span: number): boolean {
    const { next } = this.#surface
    for (let at = 4 * span; at < 4 * span + 4; at++)
      if (next[at] !== NONE && !this.#isClaimed(next[at])) return true
    return false
  }

  /** Sets the steps from some spans to each that is claimed, up to `most`. */
  #spread(claimed: readonly number[], starts: readonly number[], most: number): void {
    const { next } = this.#surface
    const steps = this.#steps
    for (const span of claimed) steps[span] = most
    for (const span of starts) steps[span] = 0
    const reached = [...starts]
    for (const span of reached)
      for (let at = 4 * span; at < 4 * span + 4; at++) {
        if (!this.#isClaimed(next[at]) || steps[next[at]] <= steps[span] + 1) continue
        steps[next[at]] = steps[span] + 1
        reached.push(next[at])
      }
  }
}
