import type { BehaviorSystem } from 'bt-ecs'
import type { CellMap } from '../../map/index.ts'
import type { PatchRouter } from '../../routes/create-router.ts'
import type { Walking } from '../../walking/index.ts'
import type { Bodies } from '../bodies/bodies.ts'

/** What everything that moves bodies works with. */
export interface MovingParts {
  readonly map: CellMap
  readonly bodies: Bodies
  readonly walking: Walking
  readonly router: PatchRouter
  readonly ai: BehaviorSystem
}

/** Bodies that move in every step look about them once in this many. */
export const BEAT = 4
const BEAT_MASK = BEAT - 1
/** Distant ones do so at each move. Runs of 16 rows share a beat, as they share a cache line in each column. */
export const looksAbout = (row: number, period: number, now: number) =>
  period > 1 || ((now + (row >> 4)) & BEAT_MASK) === 0
