const LINES = /([^\r\n]*)(\r\n?|\n)/g

/**
 * Text with plain line ends, in the manner of the file that it was made from. The byte order mark comes back, a
 * line that the file has gets the end that it had there, and a new one the end of the line before it.
 */
export function withLineEndsOf(original: string, text: string): string {
  const mark = original.startsWith('\uFEFF') ? '\uFEFF' : ''
  const ends = new Map<string, string[]>()
  let latest = /\r\n?|\n/.exec(original)?.[0] ?? '\n'
  for (const [, line, end] of original.slice(mark.length).matchAll(LINES))
    if (!ends.get(line)?.push(end)) ends.set(line, [end])
  const ended = (_: string, line: string) => {
    latest = ends.get(line)?.shift() ?? latest
    return line + latest
  }
  return mark + text.replace(LINES, ended)
}
