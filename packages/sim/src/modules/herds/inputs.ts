import type { GamePoint } from '../../system/index.ts'

/** Puts entities into a herd, which is a number from 1, or with 0 into none. */
export interface HerdInput {
  readonly type: 'herd'
  readonly entities: readonly number[]
  readonly herd: number
}

/** Has a herd bolt from a point. */
export interface StartleInput {
  readonly type: 'startle'
  readonly herd: number
  readonly position: GamePoint
}
