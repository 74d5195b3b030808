import type { Place } from './model.ts'

/** A file's text without its byte order mark, and with one kind of line end. */
export const plainText = (source: string): string => source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')

/** Returns a function from an offset in `text` to its line and column. */
export function placesIn(text: string, file: string): (offset: number) => Place {
  const starts = [0]
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1)
  return (offset) => {
    let [low, high] = [0, starts.length - 1]
    while (low < high) {
      const middle = (low + high + 1) >> 1
      if (starts[middle] <= offset) low = middle
      else high = middle - 1
    }
    return { file, line: low + 1, column: offset - starts[low] + 1 }
  }
}
