import { withRoom } from '../arrays.ts'

/** A reusable list of points, in cells. */
export class Path {
  count = 0
  x = new Float64Array(64)
  y = new Float64Array(64)

  add(x: number, y: number): void {
    if (this.count === this.x.length) this.grow()
    this.x[this.count] = x
    this.y[this.count++] = y
  }

  private grow(): void {
    this.x = withRoom(this.x, this.count + 1)
    this.y = withRoom(this.y, this.count + 1)
  }
}
