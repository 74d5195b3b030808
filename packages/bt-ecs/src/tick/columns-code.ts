import type { NodeTable } from '../table/table.ts'
import { codeFor, type NamedColumns, p } from './runtime.ts'

/** V8 keeps an object of many more fields as a hash table, which is slower than an array. */
const MOST_NAMED = 120

const ROW_COLUMNS = ['entity', 'lastTick', 'squad'] as const

/** A population's columns, which every generated function begins by fetching. */
export const c = /* @__PURE__ */ codeFor<NamedColumns>('c')

/** The code for one of the table's columns. */
export const columnCode = (column: number): string =>
  column < MOST_NAMED ? `${c}.c${column}` : `${p.columns[column]}`

/**
 * The program's `nameColumns`. V8 takes a field for a constant until it is written a second time in any object
 * of its class. So each program has a class of its own, and only what has changed is written.
 */
export function namingCode({ columns }: NodeTable): string {
  const fields = [
    [c.due, p.due.items],
    ...ROW_COLUMNS.map((name) => [c[name], p[name]]),
    ...columns.slice(0, MOST_NAMED).map((_, column) => [columnCode(column), p.columns[column]]),
  ]
  return `function Columns() {}
function nameColumns(p, c = new Columns()) {
${fields.map(([field, column]) => `if (${field} !== ${column}) ${field} = ${column};`).join('\n')}
return c;
}`
}
