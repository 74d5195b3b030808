import type { Bands } from './bands.ts'
import type { Lineup } from './lineup.ts'
import { SIGHT } from './strips.ts'

/** The most people that one person looks at. Only a pile beyond 10 per m² has more, and is sampled. */
const MOST_CANDIDATES = 160

/** The neighbours of one person at a time, as places in the lineup. */
export class Neighbours {
  /** Those in sight and in front. */
  readonly ahead = new Int32Array(MOST_CANDIDATES + 1)
  aheadCount = 0
  /** Those within `reach`, on any side. */
  readonly close = new Int32Array(MOST_CANDIDATES + 1)
  closeCount = 0
  /** Metres. Set it before `find`. */
  reach = 0.5

  find(lineup: Lineup, { candidates, runStarts, runEnds }: Bands, i: number): void {
    const { x, y } = lineup
    const { ahead, close } = this
    const ownX = x[i]
    const ownY = y[i]
    const wantX = lineup.wantX[i]
    const wantY = lineup.wantY[i]
    const reachSquared = this.reach * this.reach
    const sightSquared = SIGHT * SIGHT
    const end = runEnds[i]
    let at = runStarts[i]
    let skip = 1
    if (end - at > MOST_CANDIDATES) {
      skip = (((end - at) / MOST_CANDIDATES) | 0) + 1
      at += lineup.ids[i] % skip
    }
    let aheadCount = 0
    let closeCount = 0
    // Always write, and count only the hits: a branch here would be mispredicted half the time.
    for (; at < end; at = (at + skip) | 0) {
      const j = candidates[at]
      const dx = x[j] - ownX
      const dy = y[j] - ownY
      const squared = dx * dx + dy * dy
      ahead[aheadCount] = j
      aheadCount = (aheadCount + (+(squared < sightSquared) & +(dx * wantX + dy * wantY > 0))) | 0
      close[closeCount] = j
      closeCount = (closeCount + (+(squared < reachSquared) & +(j !== i))) | 0
    }
    this.aheadCount = aheadCount
    this.closeCount = closeCount
  }
}
