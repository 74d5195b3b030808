import type { Point } from '../map/index.ts'
import { withRoom } from '../math/columns.ts'
import { type GameColumn, type GamePoint, whyNotStand } from '../system/index.ts'
import type { Parts } from '../system/parts.ts'
import { floorIn } from '../system/space.ts'
import type { FloorColumns } from './columns.ts'
import type { FloorSpace } from './floor-space.ts'
import type { Riders } from './riders.ts'
import type { Stack } from './stack.ts'

/** The floors' part in the game's columns: positions are from each floor's own corner, and in 3D have a height. */
export class GameColumns {
  readonly #parts: Parts
  readonly #stack: Stack
  readonly #columns: FloorColumns
  readonly #riders: Riders
  readonly #unstacked: { x: Float32Array; y: Float32Array } = {
    x: new Float32Array(0),
    y: new Float32Array(0),
  }

  constructor(parts: Parts, stack: Stack, columns: FloorColumns, riders: Riders) {
    this.#parts = parts
    this.#stack = stack
    this.#columns = columns
    this.#riders = riders
  }

  unstack(rows: Int32Array, count: number): { x: Float32Array; y: Float32Array } {
    const { x, y } = this.#parts.walking.walkers
    const unstacked = this.#unstacked
    unstacked.x = x
    unstacked.y = withRoom(unstacked.y, y.length)
    for (let i = 0; i < count; i++) unstacked.y[rows[i]] = this.#stack.unstack(y[rows[i]])
    return unstacked
  }

  /** A height that the game has written stays, for the next step to take. */
  writeHeights(rows: Int32Array, count: number, isForced: boolean): void {
    const { space, bodies, walking, settings, ai } = this.#parts
    const { x, y, vx, vy } = bodies.walkers
    const { shownHeight } = this.#columns
    const heights = this.#heights() as GameColumn
    const climbs = space.up && settings.velocity?.[space.up]
    for (let i = 0; i < count; i++) {
      const row = rows[i]
      const index = bodies.columns.entity[row] & ai.entities.mask
      if (!isForced && heights[index] !== shownHeight[row]) continue
      const height = this.#heightOf(row, x[row], y[row], 0)
      heights[index] = space.height + height * space.unitsPerMetre
      shownHeight[row] = heights[index]
      if (!climbs) continue
      const seconds = walking.stepSeconds
      const before = this.#heightOf(row, x[row] - vx[row] * seconds, y[row] - vy[row] * seconds, seconds)
      climbs[index] = ((height - before) * space.unitsPerMetre) / seconds
    }
  }

  unstackDrawn(
    x: Float32Array,
    y: Float32Array,
    heights: Record<number, number> | undefined,
    alpha: number,
  ): void {
    const { bodies, space, walking, ai } = this.#parts
    const stack = this.#stack
    for (let row = 1; row < bodies.limit; row++) {
      const index = bodies.columns.entity[row] & ai.entities.mask
      if (index === 0) continue
      const ago = (1 - alpha) * walking.stepSeconds
      if (heights)
        heights[index] = space.height + this.#heightOf(row, x[row], y[row], ago) * space.unitsPerMetre
      y[row] -= stack.floorAt(bodies.walkers.y[row]) * stack.pitch
    }
  }

  readFloor(eid: number, { x, y }: Point): number | undefined {
    const { bodies, obstacles, space, ai } = this.#parts
    const row = bodies.rowOf(eid)
    const height = this.#heights()?.[eid & ai.entities.mask]
    if (height === undefined)
      return row === 0 ? obstacles.floorOf(eid) : this.#stack.floorAt(bodies.walkers.y[row])
    return (space as FloorSpace).floorOf(space.up === 'y' ? { x, y: height, z: y } : { x, y, z: height })
  }

  writeFloor(eid: number, point: GamePoint): void {
    const { bodies, space, ai } = this.#parts
    const heights = this.#heights()
    const row = bodies.rowOf(eid)
    if (!heights || !space.up) return
    const index = eid & ai.entities.mask
    if (point.z !== undefined) heights[index] = point[space.up] as number
    else if (floorIn(point) !== undefined)
      heights[index] = space.toGame(space.toMap(point))[space.up] as number
    else if (row !== 0) heights[index] = this.#columns.shownHeight[row]
  }

  /** Takes in heights that the game has written alone. Only one that names another floor moves the body. */
  takeHeights(): void {
    const { bodies, positions, members, gate, ai, map, space } = this.#parts
    const heights = this.#heights()
    for (let row = 1; heights && row < bodies.limit; row++) {
      const eid = bodies.columns.entity[row]
      const index = eid & ai.entities.mask
      if (
        eid === 0 ||
        heights[index] === this.#columns.shownHeight[row] ||
        this.#riders.wayOf(row)?.link.manual
      )
        continue
      const point = { ...space.toMap(positions.read(eid)) }
      const isMoved = this.#stack.floorAt(point.y) !== this.#stack.floorAt(bodies.walkers.y[row])
      if (isMoved && this.#columns.way[row] === 0 && !whyNotStand(map, point)) {
        gate.recorder?.onWritten(eid)
        members.place(row, point)
      } else heights[index] = this.#columns.shownHeight[row]
    }
  }

  #heights(): GameColumn | undefined {
    const { space, positions } = this.#parts
    return space.up && positions.position[space.up]
  }

  /** The height of a body some seconds ago, when it was at a point. */
  #heightOf(row: number, x: number, y: number, ago: number): number {
    const { walkers } = this.#parts.bodies
    const way = this.#riders.wayOf(row)
    if (way) {
      const isMoving = this.#columns.waited[row] === 0 && way.speed < Infinity
      return this.#riders.heightOf(row, way) - (isMoving ? (ago * way.speed * way.rise) / way.length : 0)
    }
    const height = this.#stack.heightAt(x, y)
    // A long stride over a seam may have begun beyond this floor's apron.
    return Number.isNaN(height) ? this.#stack.heightAt(walkers.x[row], walkers.y[row]) || 0 : height
  }
}
