import { Ground } from '../map/index.ts'
import { Move } from '../system/index.ts'
import type { Parts } from '../system/parts.ts'
import type { FloorColumns } from './columns.ts'
import { handOver } from './handover.ts'
import type { Stack } from './stack.ts'

/** All that the others heed of a body. */
const SEEN = [
  'wantX',
  'wantY',
  'wantSpeed',
  'goal',
  'remaining',
  'straight',
  'stance',
  'vx',
  'vy',
  'headingX',
  'headingY',
] as const

/** Takes bodies over the seams of a mesh, and has those on either side of one meet. */
export class Seams {
  readonly #parts: Parts
  readonly #stack: Stack
  readonly #columns: FloorColumns
  #doubles = 0

  constructor(parts: Parts, stack: Stack, columns: FloorColumns) {
    this.#parts = parts
    this.#stack = stack
    this.#columns = columns
  }

  /** Comes last before walking. Whoever is near a seam has a double on the other side's apron, for this step. */
  addDoubles(): void {
    const { walking, rows, map, modules } = this.#parts
    const stack = this.#stack
    const { walkers } = walking
    const { x: before } = walkers
    const count = walking.listDue()
    const { due } = walking
    for (let i = 0; i < count; i++) {
      const row = due[i]
      const x = walkers.x[row]
      const floors = stack.floorsToTwin(stack.cellAt(x, walkers.y[row]))
      if (floors === 0) continue
      const y = Math.fround(walkers.y[row] + floors * stack.pitch)
      if (map.groundAt(x, y) >= Ground.Wall) continue
      const double = rows.limit + this.#doubles++
      walking.add(double, x, y)
      walking.setRadius(double, walkers.radius[row])
      walking.setDetail(double, walkers.period[row])
      for (let field = 0; field < SEEN.length; field++)
        walkers[SEEN[field]][double] = walkers[SEEN[field]][row]
    }
    if (walkers.x !== before) modules.onNewColumns()
  }

  /** Comes after walking, with how many were due. Returns how many of those are bodies. */
  cross(count: number): number {
    const { walking, rows } = this.#parts
    const stack = this.#stack
    const { due, walkers } = walking
    const bodies = count - this.#doubles
    while (this.#doubles > 0) walking.remove(rows.limit + --this.#doubles)
    for (let i = 0; i < bodies; i++) {
      const cell = stack.cellAt(walkers.x[due[i]], walkers.y[due[i]])
      if (stack.isApron(cell)) this.#moveHome(due[i], stack.floorsToTwin(cell))
    }
    return bodies
  }

  #moveHome(row: number, floors: number): void {
    const { walking, bodies, router, map } = this.#parts
    const stack = this.#stack
    const { aimX, aimY } = bodies.columns
    const x = walking.walkers.x[row]
    const y = Math.fround(walking.walkers.y[row] + floors * stack.pitch)
    // Rounding may have taken them over the border of their cell.
    if (map.groundAt(x, y) >= Ground.Wall) return
    walking.shift(row, x, y)
    // A goal that was picked on the apron, or that only gives a direction, comes along.
    const aim = stack.cellAt(aimX[row], aimY[row])
    const isHome = aim >= 0 && map.ground[aim] < Ground.Wall && !stack.isApron(aim)
    const isLeft = stack.floorAt(aimY[row]) === stack.floorAt(y) - floors
    if (bodies.columns.move[row] === Move.Following || (isLeft && !isHome && router.jumpAhead(row) < 0))
      aimY[row] += floors * stack.pitch
    handOver(this.#parts, this.#columns, row)
  }
}
