import { checkDepth } from '../built-ins/create-node.ts'
import { refuse } from '../document/errors.ts'
import type { Place } from '../document/model.ts'
import { type Token, tokenize } from './tokens.ts'

const MAX_LINES = 200_000

/** A line that is not blank, with the lines that are indented under it. */
export interface Line {
  readonly tokens: readonly Token[]
  readonly place: Place
  readonly children: Line[]
}

/** Nests lines by their indentation, which may be of any width, in tabs or in spaces. */
export function readOutline(text: string, file: string): Line[] {
  const top: Line[] = []
  /** The lines above this one that it could follow or belong to, outermost first. */
  const open: { indent: string; line: Line }[] = []
  const sources = text.split('\n', MAX_LINES + 1)
  if (sources.length > MAX_LINES)
    refuse({ file, line: MAX_LINES + 1, column: 1 }, `a .bt file is limited to ${MAX_LINES} lines`)
  for (const [index, source] of sources.entries()) {
    const tokens = tokenize(source, { file, line: index + 1, column: 1 })
    if (!tokens.length) continue
    if (tokens[0].text === '/')
      refuse(tokens[0].place, 'a line cannot begin with /', 'a comment begins with #')
    const line: Line = { tokens, place: tokens[0].place, children: [] }
    // Text pasted from a web page is often indented with no-break spaces.
    const indent = tokens[0].gap.replace(/[^\t]/g, ' ')
    const above = open.at(-1)
    if (above && !(indent.length > above.indent.length && indent.startsWith(above.indent))) {
      const level = open.findIndex((each) => each.indent === indent)
      if (level < 0) {
        const cause = above.indent.startsWith(indent)
          ? 'this line is indented like none of the lines that it could follow'
          : `this line and line ${above.line.place.line} mix tabs and spaces differently, so their nesting is unclear`
        refuse(line.place, cause)
      }
      open.length = level
    }
    checkDepth(open.length, line.place)
    const siblings = open.at(-1)?.line.children ?? top
    siblings.push(line)
    open.push({ indent, line })
  }
  return top
}

export function withoutChildren(line: Line): Line {
  if (line.children.length)
    refuse(line.children[0].place, `nothing can be indented under line ${line.place.line}`)
  return line
}
