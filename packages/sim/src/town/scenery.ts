import type { Point } from '../map/index.ts'

interface Drawn extends Point {
  /** From 0 up to 1, fixed for the shape, for choosing among colours. */
  readonly variant: number
}

/** Something with a convex outline. `x` and `y` are its centre. */
export interface OutlinedScenery extends Drawn {
  /**
   * `street`, `square` and `bench` can be walked on, and `lawn` only in panic. `garden` is a closed yard.
   * `gate` is a door of the map. All else is solid.
   */
  readonly kind:
    | 'street'
    | 'square'
    | 'lawn'
    | 'garden'
    | 'building'
    | 'wall'
    | 'gate'
    | 'stall'
    | 'bench'
    | 'stage'
  /** Corners in metres, clockwise on screen. */
  readonly outline: readonly Point[]
  /** The unit direction of its front. A roof's ridge runs across this. */
  readonly facing: Point
  /** For a gate, its door's name. */
  readonly door?: string
}

/** Something round. Only the trunk of a tree is solid. */
export interface RoundScenery extends Drawn {
  readonly kind: 'tree' | 'fountain' | 'tower'
  /** Metres. */
  readonly radius: number
}

/** A shape to draw. Whatever no shape covers is meadow outside the walls, where nobody walks. */
export type Scenery = OutlinedScenery | RoundScenery
