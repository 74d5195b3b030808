import { MAX_MAP_CELLS } from '../../map/index.ts'
import { MAX_MAP_CHARACTERS } from '../text.ts'

const LIMITS = {
  characters: MAX_MAP_CHARACTERS,
  tiles: 4 * MAX_MAP_CELLS,
  objects: 1_500_000,
  'maps or levels': 10_000,
  'inherited properties': 5_000_000,
}

/** Counts what a level takes, over all its files, since a small one may name a large one many times. */
export class Budget {
  readonly #left = { ...LIMITS }

  spend(count: number, what: keyof typeof LIMITS): void {
    this.#left[what] -= count
    if (this.#left[what] < 0)
      throw new Error(`the level holds more than the limit of ${LIMITS[what]} ${what}`)
  }
}
