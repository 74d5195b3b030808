import type { Area } from '@bt-ecs/sim'
import type { Frame } from '../../protocol/frame.ts'

/** What is being drawn, and how it is looked at. */
export interface Moment {
  readonly frame: Frame
  /** How far people are from the frame's start to its end. */
  readonly alpha: number
  readonly view: Area
  /** CSS pixels to a metre. */
  readonly zoom: number
  /** An entity, or 0. */
  readonly selected: number
}
