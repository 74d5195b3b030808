import { withRoom } from '../../math/columns.ts'

/** A reusable list of points, in cells. */
export class Path {
  count = 0
  x = new Float64Array(64)
  y = new Float64Array(64)

  /** Adds a point for the caller to fill in, since fractions in a call are boxed. Returns its index. */
  extend(): number {
    if (this.count === this.x.length) {
      this.x = withRoom(this.x, this.count + 1)
      this.y = withRoom(this.y, this.count + 1)
    }
    return this.count++
  }
}
