import { lineCounter } from './text.ts'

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
