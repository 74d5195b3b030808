import { MAX_MAP_CELLS } from '../../map/index.ts'
import { fold, listed, MAX_MAP_CHARACTERS } from '../text.ts'
import type { LevelOptions } from './level.ts'

/** The text of a file that a level names. */
export async function loadFile({ load }: Pick<LevelOptions, 'load'>, path: string): Promise<string> {
  if (!load) throw new Error('it is in another file, so pass a "load" function that gives its text')
  return load(path)
}

/** Those of a world's parts that the option `level` names. The first of a part's names is the one to list. */
export function chooseLevels<T>(
  all: readonly T[],
  wanted: string | readonly string[],
  namesOf: (part: T) => readonly string[],
): T[] {
  const chosen = [wanted].flat().flatMap((name) => {
    const named = all.filter((part) => namesOf(part).map(fold).includes(fold(name)))
    if (named.length === 0)
      throw new Error(`There is no level "${name}". Levels: ${listed(all.map((part) => namesOf(part)[0]))}`)
    return named
  })
  if (chosen.length === 0) throw new Error('"level" names no level')
  return [...new Set(chosen)]
}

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
