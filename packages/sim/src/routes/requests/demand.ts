/** Offsets into a goal's row: how much it is wanted, which decides whether it gets a field, and how large. */
export const Tally = {
  Key: 0,
  /** People in the queue for it. */
  Waiting: 1,
  /** Portals settled by single searches since its field was last built, and how many searches those were. */
  Spent: 2,
  Searches: 3,
  /** Whole cells from it to the farthest start seen. */
  Farthest: 4,
  Size: 5,
} as const

const ROW_BITS = 12
const SPARE_ROW = Tally.Size << ROW_BITS

const rowFor = (key: number) => Tally.Size * (Math.imul(key, 0x9e3779b1) >>> (32 - ROW_BITS))

/** A tally of fixed size. A new goal takes over its row, unless several people wait for the one that has it. */
export class Demand {
  readonly tallies = new Int32Array(SPARE_ROW + Tally.Size)

  /** Where a goal's row starts in `tallies`. */
  rowOf(key: number): number {
    const { tallies } = this
    let row = rowFor(key)
    if (tallies[row] !== key && tallies[row + Tally.Waiting] > 1) row = SPARE_ROW
    if (tallies[row] === key) return row
    tallies[row] = key
    for (let field = 1; field < Tally.Size; field++) tallies[row + field] = 0
    return row
  }

  waitingFor(key: number): number {
    const row = rowFor(key)
    return this.tallies[row] === key ? this.tallies[row + Tally.Waiting] : 0
  }

  stopWaiting(key: number): void {
    if (this.waitingFor(key) > 0) this.tallies[rowFor(key) + Tally.Waiting]--
  }
}
