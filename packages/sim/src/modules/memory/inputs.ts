import type { GamePoint } from '../../system/index.ts'

/** Makes an entity an observer of some kind, with nothing remembered. Without `as`, it is one no longer. */
export interface PerceiveInput {
  readonly type: 'perceive'
  readonly entity: number
  readonly as?: string
}

/** Says what an entity looks like. Without `as`, nobody notices it. */
export interface DescribeInput {
  readonly type: 'describe'
  readonly entity: number
  readonly as?: string
}

/** A sound, which carries `reach` in the open and half as far through walls. */
export interface NoiseInput {
  readonly type: 'noise'
  readonly description: string
  readonly position: GamePoint
  readonly reach: number
  /** Who made it. Only an entity with a body is remembered. */
  readonly source?: number
}

/** Tells one observer of something, such as a blow from behind. */
export interface TellInput {
  readonly type: 'tell'
  readonly entity: number
  readonly description: string
  readonly position: GamePoint
  readonly source?: number
  /** Default 1. */
  readonly suspicion?: number
}

/** Any input that the module `memory` takes. */
export type MemoryInput = PerceiveInput | DescribeInput | NoiseInput | TellInput
