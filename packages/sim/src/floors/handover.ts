import { RouteStatus } from '../routes/index.ts'
import { Move } from '../system/index.ts'
import type { Parts } from '../system/parts.ts'
import type { FloorColumns } from './columns.ts'

/** Seconds for which a body walks on while it waits for a route. */
const COAST = 1

/** A body has come to another part of the map on its way. It goes on, by a fresh route. */
export function handOver({ bodies, moves, walking, ai }: Parts, columns: FloorColumns, row: number): void {
  const { move, closest, closestAt } = bodies.columns
  if (move[row] !== Move.Going) return
  // It is the same move, so going to and fro over a seam is no progress.
  const least = closest[row]
  const since = closestAt[row]
  moves.reroute(row)
  closest[row] = least
  closestAt[row] = since
  columns.coastUntil[row] = walking.steps + COAST * ai.hz
}

/** Keeps a body that has been handed over walking straight on until its route is there. */
export function coast({ router, bodies: { walkers } }: Parts, row: number): void {
  if (router.status(row) !== RouteStatus.Pending) return
  walkers.wantX[row] = walkers.headingX[row]
  walkers.wantY[row] = walkers.headingY[row]
}
