import type { Sketch } from './sketch.ts'

/** The text of each file, by path. */
export type Texts = Readonly<Record<string, string>>

/** What an edit comes to: the files that it changed, and the line to look at afterwards. */
export interface Edited {
  readonly texts: Texts
  readonly file: string
  readonly line: number
}

/** An edit that makes no sense where it was asked for. Its message is a sentence for the user. */
export class EditError extends Error {}

interface Splice {
  readonly from: number
  readonly to: number
  readonly lines: readonly string[]
}

/** Changes to some lines, all given by the numbers that those had before. Every other line stays as it is. */
export class Patch {
  readonly #splices = new Map<Sketch, Splice[]>()

  /** Puts lines in the place of those from `from` up to but not including `to`. */
  splice(sketch: Sketch, from: number, to: number, lines: readonly string[]): Splice {
    const splice = { from, to, lines }
    this.#splices.set(sketch, [...(this.#splices.get(sketch) ?? []), splice])
    return splice
  }

  /** `at` is a line from before, or a splice and one of its lines. */
  apply(sketch: Sketch, at: number | Splice, offset = 0): Edited {
    const texts: Record<string, string> = {}
    let line = typeof at === 'number' ? at : 0
    for (const [each, splices] of this.#splices) {
      let lines: readonly string[] = []
      let next = 0
      for (const splice of splices.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
        lines = lines.concat(each.lines.slice(next, splice.from))
        if (splice === at) line = lines.length + offset
        lines = lines.concat(splice.lines)
        next = splice.to
        if (each === sketch && typeof at === 'number' && next <= at) line = lines.length + at - next
      }
      texts[each.file] = lines.concat(each.lines.slice(next)).join('\n')
    }
    return { texts, file: sketch.file, line }
  }
}
