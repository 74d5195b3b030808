import type { Area, Point } from '@bt-ecs/sim'
import type { Frame } from '../../protocol/frame.ts'

/** What a tool shows on the map, and the crowd knows nothing of. */
export interface Notes {
  /** Where the player was sent. */
  readonly goal?: Point & { readonly isOutOfReach?: boolean }
  /** A wall that is being drawn or rubbed out. */
  readonly stroke?: { readonly points: readonly Point[]; readonly width: number; readonly isErasing: boolean }
}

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
  readonly notes: Notes
  /** The one that is shown. */
  readonly floor: number
}
