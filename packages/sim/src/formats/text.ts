/** Enough for the largest map, with one layer in CSV. */
export const MAX_MAP_CHARACTERS = 100_000_000

/** Refuses what no parser should be given. */
export function checkText(text: string, mostCharacters: number): void {
  if (typeof text !== 'string') throw new TypeError(`a reader takes a file's text, not ${typeof text}`)
  if (text.length > mostCharacters)
    throw new Error(`the file is over the limit of ${mostCharacters} characters`)
  if (text.includes('\0')) throw new Error('this is not UTF-8 text; save it as UTF-8')
  if (!/\S/.test(text)) throw new Error('the file is empty')
}

/** Each line that holds something, trimmed (which drops a byte order mark too), with its number. */
export function* linesOf(whole: string): Generator<{ text: string; number: number }, undefined> {
  const lineAt = lineCounter(whole)
  for (const { 0: text, index } of whole.matchAll(/\S[^\r\n]*/g))
    yield { text: text.trimEnd(), number: lineAt(index) }
}

/** Gives a function from an offset to its line. It is quick when each offset is near the one before. */
export function lineCounter(text: string): (offset: number) => number {
  const endsLine = (at: number) => Number(text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n'))
  let [at, line] = [0, 1]
  return (offset) => {
    while (at < offset) line += endsLine(at++)
    while (at > offset) line -= endsLine(--at)
    return line
  }
}

/** A file's text in a message. */
export const quote = (text: string): string =>
  JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text)

/** A name as it is compared: people type names in any letter case. */
export const fold = (name: string): string => name.trim().toLowerCase()

const MOST_LISTED = 40

/** Names from a file in a message. */
export const listed = (names: readonly string[]): string =>
  names.slice(0, MOST_LISTED).map(quote).join(', ') + (names.length > MOST_LISTED ? ', …' : '') || 'none'

/** The folder of a path, with its last slash. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1)

/** A path that a file in `folder` names. Editors write an absolute one where they can find no relative one. */
export const pathFrom = (folder: string, path: string): string =>
  /^(\/|[a-z]+:)/i.test(path) ? path : folder + path

/** Elements, attributes and polygons' points, or JSON's objects, lists and fields. A parser's memory goes by these. */
const MAX_ITEMS = 1_500_000
/** Characters between a tag's brackets. */
const MAX_TAG = 2_000_000

/** Refuses a file that would take a parser too much memory. `advice` says how to make it smaller. */
export function checkItems(text: string, advice: string): void {
  const item = /<[^/]|="|[[{]|":|\d -?\d/g
  const refuse = (limit: string) => new Error(`Line ${lineCounter(text)(item.lastIndex)}: ${limit}`)
  let tagEnd = 0
  for (let count = 1; item.test(text); count++) {
    if (count > MAX_ITEMS)
      throw refuse(`a file is limited to ${MAX_ITEMS} elements, attributes and points; ${advice}`)
    if (text[item.lastIndex - 2] !== '<' || item.lastIndex < tagEnd) continue
    tagEnd = text.indexOf('>', item.lastIndex - 1) + 1 || text.length
    if (tagEnd - item.lastIndex > MAX_TAG) throw refuse(`a tag is limited to ${MAX_TAG} characters`)
  }
}
