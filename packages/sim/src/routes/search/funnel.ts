import type { Patches } from '../../map/index.ts'
import { withRoom } from '../../math/columns.ts'
import type { Path } from '../ground/path.ts'

/** Offsets into a gate, of x and then y of each end. With y down, "left" has the positive cross product. */
const LEFT = 0
const RIGHT = 2
const GATE = 4

/**
 * Pulls a string taut through a row of portals. Each portal becomes two gates, `margin` to either side of
 * it and as much shorter at both ends, so the string keeps that far from every wall.
 */
export class Funnel {
  /** In: where the string ends. */
  endX = 0.5
  endY = 0.5
  /** Starts as a fraction, so that the engine stores it as one. */
  readonly #margin: number = 0.5
  #gates = new Float64Array(64 * GATE)
  #used = 0

  constructor(margin: number) {
    this.#margin = margin
  }

  clear(): void {
    this.#used = 0
  }

  addLink({ portals }: Patches, link: number): void {
    // With room for the end too.
    this.#gates = withRoom(this.#gates, this.#used + 3 * GATE)
    const gates = this.#gates
    const margin = this.#margin
    const at = (link >> 1) * 4
    const forward = (link & 1) === 1
    const upright = portals[at] === portals[at + 2]
    const lesser = upright === forward ? RIGHT : LEFT
    const greater = LEFT + RIGHT - lesser
    for (let side = 0, shift = forward ? -margin : margin; side < 2; side++, shift = -shift) {
      gates[this.#used + lesser] = portals[at] + (upright ? shift : margin)
      gates[this.#used + lesser + 1] = portals[at + 1] + (upright ? margin : shift)
      gates[this.#used + greater] = portals[at + 2] + (upright ? shift : -margin)
      gates[this.#used + greater + 1] = portals[at + 3] + (upright ? -margin : shift)
      this.#used += GATE
    }
  }

  /** Appends the string's corners and its end to a path, from that path's last point. */
  pull(path: Path): void {
    const gates = this.#gates
    const last = this.#used
    gates[last + LEFT] = gates[last + RIGHT] = this.endX
    gates[last + LEFT + 1] = gates[last + RIGHT + 1] = this.endY
    let apexX = path.x[path.count - 1]
    let apexY = path.y[path.count - 1]
    let onLeft = 0
    let onRight = 0
    for (let gate = GATE; gate <= last; gate += GATE) {
      const leftX = gates[onLeft + LEFT] - apexX
      const leftY = gates[onLeft + LEFT + 1] - apexY
      const rightX = gates[onRight + RIGHT] - apexX
      const rightY = gates[onRight + RIGHT + 1] - apexY
      const newLeftX = gates[gate + LEFT] - apexX
      const newLeftY = gates[gate + LEFT + 1] - apexY
      const newRightX = gates[gate + RIGHT] - apexX
      const newRightY = gates[gate + RIGHT + 1] - apexY
      const narrowsRight = rightX * newRightY >= rightY * newRightX
      const narrowsLeft = leftX * newLeftY <= leftY * newLeftX
      const turnsLeft = narrowsRight && leftX * newRightY > leftY * newRightX
      if (turnsLeft || (narrowsLeft && rightX * newLeftY < rightY * newLeftX)) {
        const corner = turnsLeft ? onLeft + LEFT : onRight + RIGHT
        const point = path.extend()
        path.x[point] = apexX = gates[corner]
        path.y[point] = apexY = gates[corner + 1]
        gate = onLeft = onRight = (turnsLeft ? onLeft : onRight) + GATE
      } else {
        if (narrowsRight) onRight = gate
        if (narrowsLeft) onLeft = gate
      }
    }
    const end = path.extend()
    path.x[end] = this.endX
    path.y[end] = this.endY
  }
}
