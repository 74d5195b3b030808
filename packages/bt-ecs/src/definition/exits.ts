/** A `break` or a `return`. Unlike other code, it can be written any number of times. */
export class Jump {
  /** It has been written into some code. */
  isUsed = false
  readonly #statement: string

  constructor(statement: string) {
    this.#statement = statement
  }

  toString(): string {
    this.isUsed = true
    return this.#statement
  }
}

export const breakTo = (label: string): Jump => new Jump(`break ${label};`)

/** Statements: a plain jump, or any code. */
export type Code = Jump | string

/** For each outcome of a tick, what follows it. */
export interface Exits<Exit extends Code = Code> {
  readonly success: Exit
  readonly failure: Exit
  readonly running: Exit
  /** Where it is left out, a skipped node counts as failed. */
  readonly skipped?: Exit
}

/** Exits that are all plain jumps. */
export type Jumps = Required<Exits<Jump>>
