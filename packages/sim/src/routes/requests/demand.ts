/** Offsets into a goal's row: how much it is wanted, which decides whether it gets a field, and how large. */
export const Want = {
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
const SPARE_ROW = Want.Size << ROW_BITS

const rowFor = (key: number) => Want.Size * (Math.imul(key, 0x9e3779b1) >>> (32 - ROW_BITS))

/** A tally of fixed size. A new goal takes over its row, unless several people wait for the one that has it. */
export class Demand {
  readonly wants = new Int32Array(SPARE_ROW + Want.Size)

  /** Where a goal's row starts in `wants`. */
  rowOf(key: number): number {
    const { wants } = this
    let row = rowFor(key)
    if (wants[row] !== key && wants[row + Want.Waiting] > 1) row = SPARE_ROW
    if (wants[row] === key) return row
    wants[row] = key
    for (let field = 1; field < Want.Size; field++) wants[row + field] = 0
    return row
  }

  waitingFor(key: number): number {
    const row = rowFor(key)
    return this.wants[row] === key ? this.wants[row + Want.Waiting] : 0
  }

  stopWaiting(key: number): void {
    if (this.waitingFor(key) > 0) this.wants[rowFor(key) + Want.Waiting]--
  }
}
