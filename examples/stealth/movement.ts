import { query } from 'bitecs'
import { isWall } from './level.ts'
import type { World } from './world.ts'

export const RADIUS = 0.3

const fits = (x: number, y: number) =>
  !isWall(x - RADIUS, y - RADIUS) &&
  !isWall(x + RADIUS, y - RADIUS) &&
  !isWall(x - RADIUS, y + RADIUS) &&
  !isWall(x + RADIUS, y + RADIUS)

/** Turns by a small angle, in radians. It needs no sine, whose last bits differ between browsers. */
export function turn({ Facing }: World, eid: number, angle: number): void {
  const x = Facing.x[eid] - Facing.y[eid] * angle
  const y = Facing.y[eid] + Facing.x[eid] * angle
  const length = Math.sqrt(x * x + y * y)
  Facing.x[eid] = x / length
  Facing.y[eid] = y / length
}

export function setVelocity({ Velocity }: World, eid: number, dx: number, dy: number, speed: number): void {
  const scale = speed / (Math.sqrt(dx * dx + dy * dy) || 1)
  Velocity.x[eid] = dx * scale
  Velocity.y[eid] = dy * scale
}

/** Moves everyone by their velocity, sliding along walls, and turns them the way they go. */
export function move(world: World, seconds: number): void {
  const { Position, Previous, Velocity, Facing } = world
  const { x, y } = Position
  Previous.x.set(x)
  Previous.y.set(y)
  for (const eid of query(world, [Position, Velocity])) {
    const vx = Velocity.x[eid]
    const vy = Velocity.y[eid]
    if (fits(x[eid] + vx * seconds, y[eid])) x[eid] += vx * seconds
    if (fits(x[eid], y[eid] + vy * seconds)) y[eid] += vy * seconds
    const aside = Facing.x[eid] * vy - Facing.y[eid] * vx
    const isBehind = Facing.x[eid] * vx + Facing.y[eid] * vy < 0
    turn(world, eid, (isBehind ? 6 * Math.sign(aside || 1) : 3 * aside) * seconds)
  }
}
