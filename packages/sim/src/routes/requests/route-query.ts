/** A question for the router, in metres. It passes in fields, since fractions in a call are boxed. */
export class RouteQuery {
  x = 0.5
  y = 0.5
  /** Whether panic-only ground may be used. */
  panic = false
  /** For a query to a point. */
  goalX = 0.5
  goalY = 0.5
  radius = 0.5
  /** The answer of `measureToArea`. */
  distance = 0.5

  /** Starts it where a person is. */
  from(positions: { readonly x: Float32Array; readonly y: Float32Array }, id: number, panic: boolean): this {
    this.x = positions.x[id]
    this.y = positions.y[id]
    this.panic = panic
    return this
  }
}
