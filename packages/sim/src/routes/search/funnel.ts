import type { Patches } from '../../map/index.ts'
import { Path } from '../ground/path.ts'

/**
 * Pulls a string taut through a row of portals. Each portal becomes two gates, `margin` to either side of
 * it and as much shorter at both ends, so the string keeps that far from every wall.
 */
export class Funnel {
  private readonly margin: number
  /** The ends of the gates. With y down, "left" is the side with the positive cross product. */
  private readonly left = new Path()
  private readonly right = new Path()

  constructor(margin: number) {
    this.margin = margin
  }

  clear(): void {
    this.left.count = 0
    this.right.count = 0
  }

  addLink({ portals }: Patches, link: number): void {
    const { margin } = this
    const at = (link >> 1) * 4
    const forward = (link & 1) === 1
    const upright = portals[at] === portals[at + 2]
    const lesser = upright === forward ? this.right : this.left
    const greater = upright === forward ? this.left : this.right
    for (let gate = 0, shift = forward ? -margin : margin; gate < 2; gate++, shift = -shift) {
      lesser.add(portals[at] + (upright ? shift : margin), portals[at + 1] + (upright ? margin : shift))
      greater.add(
        portals[at + 2] + (upright ? shift : -margin),
        portals[at + 3] + (upright ? -margin : shift),
      )
    }
  }

  addEnd(x: number, y: number): void {
    this.left.add(x, y)
    this.right.add(x, y)
  }

  /** Appends the string's corners and its end to a path, from that path's last point. */
  pull(path: Path): void {
    const { left, right } = this
    const last = left.count - 1
    let apexX = path.x[path.count - 1]
    let apexY = path.y[path.count - 1]
    let onLeft = 0
    let onRight = 0
    for (let gate = 1; gate <= last; gate++) {
      const leftX = left.x[onLeft] - apexX
      const leftY = left.y[onLeft] - apexY
      const rightX = right.x[onRight] - apexX
      const rightY = right.y[onRight] - apexY
      const newLeftX = left.x[gate] - apexX
      const newLeftY = left.y[gate] - apexY
      const newRightX = right.x[gate] - apexX
      const newRightY = right.y[gate] - apexY
      const narrowsRight = rightX * newRightY >= rightY * newRightX
      const narrowsLeft = leftX * newLeftY <= leftY * newLeftX
      const turnsLeft = narrowsRight && leftX * newRightY > leftY * newRightX
      if (turnsLeft || (narrowsLeft && rightX * newLeftY < rightY * newLeftX)) {
        const corner = turnsLeft ? onLeft : onRight
        apexX = (turnsLeft ? left : right).x[corner]
        apexY = (turnsLeft ? left : right).y[corner]
        path.add(apexX, apexY)
        gate = onLeft = onRight = corner + 1
      } else {
        if (narrowsRight) onRight = gate
        if (narrowsLeft) onLeft = gate
      }
    }
    path.add(left.x[last], left.y[last])
  }
}
