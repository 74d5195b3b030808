import type { Crowd } from '../crowd/index.ts'

/** Where a crowd's people are now. */
export class Positions {
  readonly #crowd: Crowd
  readonly #x: Float32Array
  readonly #y: Float32Array

  constructor(crowd: Crowd) {
    this.#crowd = crowd
    this.#x = new Float32Array(crowd.idLimit)
    this.#y = new Float32Array(crowd.idLimit)
  }

  forEach(visit: (serial: number, x: number, y: number) => void): void {
    const { walking, people, idLimit } = this.#crowd
    // A distant person's stored position is the end of a stride, where they are yet to arrive.
    walking.interpolate(1, this.#x, this.#y)
    for (let id = 1; id < idLimit; id++)
      if (people.serial[id] !== 0) visit(people.serial[id], this.#x[id], this.#y[id])
  }
}
