import { Problem, ProblemError, show, unknownName } from '../../definition/errors.ts'
import type { Place } from './model.ts'

export const placeText = ({ file, line, column }: Place): string => `${file}:${line}:${column}`

/** A message may quote a file's text, of any length. */
export const shortened = (text: string): string =>
  text.length > 1000 ? `${text.slice(0, 300)} … ${text.slice(-300)}` : text

/** A tree file that cannot be read, built or written. Its message is `file:line:column: problem`. */
export class TreeFileError extends ProblemError {
  override readonly name = 'TreeFileError'
  /** Absent only for a document that came from no file. */
  readonly place: Place | undefined

  constructor(place: Place | undefined, problem: Problem | string, options?: ErrorOptions) {
    const { reason, remedy, unknown } = Problem.from(problem)
    const short = new Problem(shortened(reason), remedy && shortened(remedy), unknown)
    super(place && placeText(place), short, options)
    this.place = place
  }
}

export function refuse(place: Place | undefined, problem: Problem | string, remedy?: string): never {
  throw new TreeFileError(place, remedy ? new Problem(`${problem}`, remedy) : problem)
}

/** How many insertions, deletions, changes and swaps of neighbours turn one text into the other, up to `most`. */
function editsBetween(a: string, b: string, most: number): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)]
  for (let i = 1; i <= a.length; i++) {
    const row = [i]
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] && i > 1 && j > 1
      const changed = rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1])
      row[j] = Math.min(
        rows[i - 1][j] + 1,
        row[j - 1] + 1,
        changed,
        swapped ? rows[i - 2][j - 2] + 1 : changed,
      )
    }
    if (Math.min(...row) >= most) return most
    rows.push(row)
  }
  return rows[a.length][b.length]
}

/** The known name of which `name` is most likely a misspelling. */
export function closest(name: string, known: Iterable<string>): string | undefined {
  let best: string | undefined
  let fewest = name.length < 3 ? 1 : name.length < 8 ? 2 : 3
  for (const candidate of name.length > 100 ? [] : known) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= fewest) continue
    const edits = editsBetween(name.toLowerCase(), candidate.toLowerCase(), fewest)
    if (edits < fewest) [best, fewest] = [candidate, edits]
  }
  return best
}

/** A name that is not among the known ones. Its remedy is the closest of those, or else a list of them. */
export function unknown(what: string, name: string, names: Iterable<string>): Problem {
  const known = [...names]
  const listed = unknownName(what, name, known)
  const guess = closest(name, known)
  return guess === undefined
    ? listed
    : new Problem(listed.reason, `did you mean ${show(guess)}?`, listed.unknown)
}

/** What to write instead of an unknown name. */
export const suggest = (name: string, known: Iterable<string>): string =>
  unknown('name', name, known).remedy as string

/** Runs `read`, and gives undefined where the text is at fault. */
export function tolerating<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (!(error instanceof TreeFileError)) throw error
  }
}
