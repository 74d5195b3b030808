import { Problem, ProblemError, show, unknownName } from '../../definition/errors.ts'
import type { Place } from './model.ts'
import { closest } from './spelling.ts'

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
