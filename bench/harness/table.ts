export type Cell = string | number | undefined

/** What a benchmark found. The first cell of a row says what the work was. */
export interface Table {
  readonly title: string
  readonly note?: string
  readonly rows: readonly Record<string, Cell>[]
  /** An SVG of the rows. */
  readonly plot?: string
}

export interface SuiteOptions {
  /** Fewer and shorter runs: enough to see that everything works, too few to quote. */
  readonly quick: boolean
  /** Whether to do a piece of work, by its name. */
  wants(work: string): boolean
}

export type Suite = (options: SuiteOptions) => Promise<Table[]>

const verdict = (target: string, isMet: boolean) => ({ target, met: isMet ? 'yes' : 'NO' })

/** The cells that say how a figure stands against its target. */
export const atMost = (figure: number, limit: number) => verdict(`≤ ${limit}`, figure <= limit)
export const atLeast = (figure: number, limit: number) => verdict(`≥ ${limit}`, figure >= limit)

function format(cell: Cell): string {
  if (typeof cell !== 'number') return cell ?? ''
  return cell.toLocaleString(
    'en-US',
    Math.abs(cell) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  )
}

/** The least and the greatest of some figures, as a cell. */
export const rangeOf = (figures: readonly number[]): string =>
  [...new Set([Math.min(...figures), Math.max(...figures)].map(format))].join(' to ')

/** A table as Markdown. Beside each number is its change from the same cell of `earlier`. */
export function formatTable({ title, note, rows }: Table, earlier?: Table): string {
  const heads = [...new Set(rows.flatMap(Object.keys))]
  const lines = rows.map((row) => {
    const old = earlier?.rows.find((each) => each[heads[0]] === row[heads[0]])
    return heads.map((head) => {
      const [now, then] = [row[head], old?.[head]]
      const isComparable = typeof now === 'number' && typeof then === 'number' && then !== 0 && now !== then
      return (
        format(now) +
        (isComparable ? ` (${now > then ? '+' : ''}${Math.round((100 * (now - then)) / then)}%)` : '')
      )
    })
  })
  const widths = heads.map((head, i) => Math.max(3, head.length, ...lines.map((cells) => cells[i].length)))
  const line = (cells: string[]) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`
  const table = [heads, widths.map((width) => '-'.repeat(width)), ...lines].map(line).join('\n')
  return [`### ${title}`, table, ...(note ? [note] : [])].join('\n\n')
}
