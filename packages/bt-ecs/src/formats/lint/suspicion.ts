import { closest } from '../document/errors.ts'

/** Enough for any real tree. A file of thousands of strange names gets no more guesses after it. */
const MOST_COMPARISONS = 300_000

export type Suspect = (name: string, known: ReadonlySet<string>) => string | undefined

/** Returns a function that tells which known name another is a misspelling of, if any. */
export function createSuspicion(): Suspect {
  let comparisons = 0
  return (name, known) => {
    comparisons += known.size
    const guess = comparisons > MOST_COMPARISONS ? undefined : closest(name, known)
    // wave1 and wave2 are two names, not one misspelt.
    return guess?.replace(/\d/g, '') === name.replace(/\d/g, '') ? undefined : guess
  }
}
