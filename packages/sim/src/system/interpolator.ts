import { checkColumns, type GameColumn, type VectorColumns } from './bodies/positions.ts'
import type { Parts } from './parts.ts'

/** Works out where to draw the bodies between two steps, in the game's units and by entity. */
export class Interpolator {
  readonly #parts: Parts
  #x = new Float32Array(0)
  #y = new Float32Array(0)

  constructor(parts: Parts) {
    this.#parts = parts
  }

  write(into: VectorColumns, alpha: number): void {
    const { rows, walking, space, ai, bodies } = this.#parts
    const { entity } = rows.columns
    const { mask } = ai.entities
    if (into?.x === undefined || into.x === this.#parts.positions.position.x)
      throw new TypeError('interpolate needs columns of its own, since writing the position moves the bodies')
    let last = 0
    for (let row = 1; row < rows.limit; row++) if ((entity[row] & mask) > (last & mask)) last = entity[row]
    checkColumns(into, 'into', space, last, last & mask)
    if (this.#x.length < rows.capacity) {
      this.#x = new Float32Array(rows.capacity)
      this.#y = new Float32Array(rows.capacity)
    }
    walking.interpolate(alpha, this.#x, this.#y)
    const { left, top, height, unitsPerMetre, up } = space
    const down = into[space.down] as GameColumn
    const heights = up && into[up]
    bodies.floors?.unstackDrawn(this.#x, this.#y, heights, alpha)
    for (let row = 1; row < rows.limit; row++) {
      const index = entity[row] & mask
      if (index === 0) continue
      into.x[index] = left + this.#x[row] * unitsPerMetre
      down[index] = top + this.#y[row] * unitsPerMetre
      if (heights && !bodies.floors) heights[index] = height
    }
  }
}
