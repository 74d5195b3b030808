import { BINS_PER_METRE, binAt, type Lineup } from './lineup.ts'
import { accumulate, SIGHT, stripAt } from './strips.ts'

const BINS_IN_SIGHT = SIGHT * BINS_PER_METRE

/**
 * Gives each person in the lineup one run of candidates that holds everyone in their sight. A band
 * lists three adjacent strips from left to right. One run
 * instead of a grid's three saves mispredicted loop ends, and no table grows with the map's area.
 */
export class Bands {
  /** Places in the lineup, band after band. */
  readonly candidates: Int32Array
  /** Each person's run in `candidates`. */
  readonly runStarts: Int32Array
  readonly runEnds: Int32Array
  /** Where each band's next entry goes. A band has the number of its middle strip. */
  readonly #cursors: Int32Array

  constructor(height: number, capacity: number) {
    this.candidates = new Int32Array(3 * capacity)
    this.runStarts = new Int32Array(capacity)
    this.runEnds = new Int32Array(capacity)
    this.#cursors = new Int32Array(stripAt(height) + 4)
  }

  /** Sweeps from left to right. A run starts when the sweep comes into sight, and ends when it leaves. */
  fill(lineup: Lineup): void {
    if (lineup.count === 0) return
    this.#makeRoom(lineup)
    const first = binAt(lineup.x[0])
    const last = binAt(lineup.x[lineup.count - 1])
    for (let bin = first - BINS_IN_SIGHT; bin <= last + BINS_IN_SIGHT; bin++) {
      if (bin + BINS_IN_SIGHT <= last) this.#mark(this.runStarts, lineup, bin + BINS_IN_SIGHT)
      if (bin >= first && bin <= last) this.#enter(lineup, bin)
      if (bin - BINS_IN_SIGHT >= first) this.#mark(this.runEnds, lineup, bin - BINS_IN_SIGHT)
    }
  }

  #makeRoom({ strip, count }: Lineup): void {
    const cursors = this.#cursors.fill(0)
    for (let i = 0; i < count; i++) {
      const band = strip[i]
      // Counted one band late, so that the running totals are where each band starts.
      cursors[band]++
      cursors[band + 1]++
      cursors[band + 2]++
    }
    accumulate(cursors)
  }

  #mark(marks: Int32Array, { binStarts, strip }: Lineup, bin: number): void {
    const cursors = this.#cursors
    for (let i = binStarts[bin], end = binStarts[bin + 1]; i < end; i++) marks[i] = cursors[strip[i]]
  }

  #enter({ binStarts, strip }: Lineup, bin: number): void {
    const { candidates } = this
    const cursors = this.#cursors
    for (let i = binStarts[bin], end = binStarts[bin + 1]; i < end; i++) {
      const band = strip[i]
      candidates[cursors[band - 1]++] = i
      candidates[cursors[band]++] = i
      candidates[cursors[band + 1]++] = i
    }
  }
}
