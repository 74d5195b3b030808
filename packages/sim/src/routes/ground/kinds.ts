import type { MapView } from '../../map/cell-map.ts'
import type { Kinds } from '../types.ts'

/** For each kind, in order, what each cell costs it: 0 where it is barred. */
export function costsOfKinds({ width, cellSize, cost }: MapView, kinds: Kinds): Uint8Array[] {
  return Object.entries(kinds).map(([name, costOf]) =>
    cost.map((usual, cell) => {
      const x = ((cell % width) + 0.5) * cellSize
      const y = (Math.floor(cell / width) + 0.5) * cellSize
      const own = costOf(usual, { x, y })
      if (own === Infinity) return 0
      if (Number.isInteger(own) && own >= 1 && own <= 255) return own
      throw new RangeError(
        `The cost for the kind "${name}" at ${x}, ${y} must be a whole number from 1 to 255 or Infinity, not ${own}`,
      )
    }),
  )
}
