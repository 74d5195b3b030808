import { input, key, output } from 'bt-ecs'
import type { Point } from '../../map/index.ts'
import type { Space } from '../../system/index.ts'
import { Activity } from './activities.ts'

/** What a length's port holds when the tree gives it nothing. The default depends on the game's units. */
const UNSET = -1

/** The ports that the stock leaves are made of. Points are the game's two ground coordinates. */
export const port = {
  amount: (initial: number) => input(key.number({ initial })),
  /** In the game's units. Read it with `metresOf`. */
  length: () => input(key.number({ initial: UNSET })),
  point: () => input(key.vector()),
  pointOut: () => output(key.vector()),
  pace: () => input(key.enum(['walk', 'hurry', 'run'], { initial: 'walk' })),
  /** Says which `Activity` a leaf shows. */
  shownAs: (initial: keyof typeof Activity) =>
    input(key.enum(Object.keys(Activity) as (keyof typeof Activity)[], { initial })),
}

/** A length of the game's in metres, or else the default if there is none. */
export const metresOf = (space: Space, length: number | undefined, byDefault: number): number =>
  length === UNSET || length === undefined ? byDefault : space.metres(length)

/** A class, since a plain object would share its shape with every other point, and box each fraction that it stores. */
class PortPoint {
  x = 0.5
  y = 0.5
}

const onMap = /* @__PURE__ */ new PortPoint()

/**
 * A point port's value in metres on the map. The next call reuses the result. `space.fromGround` gives the same, but
 * it meets points of every shape, and so boxes what it reads.
 */
export function portOnMap({ left, top, unitsPerMetre }: Space, point: Point): Point {
  onMap.x = (point.x - left) / unitsPerMetre
  onMap.y = (point.y - top) / unitsPerMetre
  return onMap
}
