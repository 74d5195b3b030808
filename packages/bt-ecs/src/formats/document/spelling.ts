import leven from 'leven'

/** Enough for any real tree. A file of thousands of strange names gets no more guesses after it. */
const MOST_COMPARISONS = 300_000

const sortedLetters = (text: string) => [...text].sort().join('')

/** The edit distance, up to 3. Two letters that have changed places are one slip, not two. */
function slipsBetween(a: string, b: string): number {
  const edits = leven(a, b, { maxDistance: 3 })
  return edits === 2 && sortedLetters(a) === sortedLetters(b) ? 1 : edits
}

/** The known name of which `name` is most likely a misspelling. */
export function closest(name: string, known: Iterable<string>): string | undefined {
  let best: string | undefined
  let fewest = name.length < 3 ? 1 : name.length < 8 ? 2 : 3
  for (const candidate of name.length > 100 ? [] : known) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= fewest) continue
    const slips = slipsBetween(name.toLowerCase(), candidate.toLowerCase())
    if (slips < fewest) [best, fewest] = [candidate, slips]
  }
  return best
}

export type SpellChecker = (name: string, known: ReadonlySet<string>) => string | undefined

/** Returns a function that tells which known name another is a misspelling of, if any. */
export function createSpellChecker(): SpellChecker {
  let comparisons = 0
  return (name, known) => {
    comparisons += known.size
    const guess = comparisons > MOST_COMPARISONS ? undefined : closest(name, known)
    // wave1 and wave2 are two names, not one misspelt.
    return guess?.replace(/\d/g, '') === name.replace(/\d/g, '') ? undefined : guess
  }
}
