import { BINS_IN_SIGHT, type Lineup, NEXT_STRIP, SIGHT } from './lineup.ts'

/** The most people looked at in one strip. Only a pile beyond 9 people per m² has more, and is sampled. */
const MOST_PER_STRIP = 48

/** Finds the neighbours of one person after another, in the order of the lineup. */
export class Neighbours {
  /** Places in the lineup of those in sight and in front. */
  readonly ahead = new Int32Array(3 * MOST_PER_STRIP + 1)
  aheadCount = 0
  /** Places in the lineup of those within `reach`, on any side. The person is among them. */
  readonly close = new Int32Array(3 * MOST_PER_STRIP + 1)
  closeCount = 0
  /** Metres. Set it before `find`. */
  reach = 0.5
  /** The start and end of the run in sight in each of three strips. They only ever move forward. */
  readonly #runs = new Int32Array(6)

  rewind(): void {
    this.#runs.fill(0)
  }

  find(lineup: Lineup, i: number): void {
    const { keys, x, y } = lineup
    const { ahead, close } = this
    const runs = this.#runs
    const ownX = x[i]
    const ownY = y[i]
    const wantX = lineup.wantX[i]
    const wantY = lineup.wantY[i]
    const reachSquared = this.reach * this.reach
    let aheadCount = 0
    let closeCount = 0
    for (let run = 0, key = keys[i] - NEXT_STRIP; run < 6; run += 2, key += NEXT_STRIP) {
      let start = runs[run]
      let end = runs[run + 1]
      while (keys[start] < key - BINS_IN_SIGHT) start++
      while (keys[end] <= key + BINS_IN_SIGHT) end++
      runs[run] = start
      runs[run + 1] = end
      const skip = end - start > MOST_PER_STRIP ? Math.ceil((end - start) / MOST_PER_STRIP) | 0 : 1
      if (skip > 1) start += i % skip
      // Always write, and count only the hits: a branch here would be mispredicted half the time.
      for (let j = start; j < end; j += skip) {
        const dx = x[j] - ownX
        const dy = y[j] - ownY
        const squared = dx * dx + dy * dy
        ahead[aheadCount] = j
        aheadCount += +(squared < SIGHT * SIGHT) & +(dx * wantX + dy * wantY > 0)
        close[closeCount] = j
        closeCount += +(squared < reachSquared)
      }
    }
    this.aheadCount = aheadCount
    this.closeCount = closeCount
  }
}
