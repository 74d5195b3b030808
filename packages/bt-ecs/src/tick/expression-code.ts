import { OPERATIONS, Term } from '../table/operations.ts'
import { IndexedBy, type NodeTable } from '../table/table.ts'
import { c, columnCode } from './columns-code.ts'
import { ctx, p, randomCode } from './runtime.ts'

export const valueCode = (value: number): string => `v${value}`

function indexCode(indexedBy: number): string {
  if (indexedBy === IndexedBy.Row) return 'row'
  if (indexedBy === IndexedBy.Squad) return `${c.squad.at('row')}`
  return indexedBy === IndexedBy.Entity ? `eid & ${ctx.entityMask}` : '0'
}

/** Where one column of a key is, for the current agent. */
function keyCell(table: NodeTable, key: number, part = 0): string {
  const { column, indexedBy } = table.keys[key]
  return `${columnCode(column + part)}[${indexCode(indexedBy)}]`
}

export const termOf = (table: NodeTable, term: number) => table.expressions.subarray(term * 3, term * 3 + 3)

export function expressionCode(table: NodeTable, term: number): string {
  const [operation, a, b] = termOf(table, term)
  switch (operation) {
    case Term.Number:
      return a < 0 ? `(${a})` : `${a}`
    case Term.Boolean:
      return `${a === 1}`
    case Term.Value:
      return valueCode(a)
    case Term.Call:
      return `${valueCode(a)}(eid, ctx)`
    case Term.Self:
      return 'eid'
    case Term.Time:
      return `${ctx.time}`
    case Term.Range:
      return `(${a} + ${randomCode()} * ${b - a})`
    case Term.WholeRange:
      return `(${a} + Math.floor(${randomCode()} * ${b - a + 1}))`
    case Term.Key: {
      const { type } = table.keys[a].spec
      const cell = keyCell(table, a, b)
      if (type === 'entity') return ctx.entities.resolve(cell, keyCell(table, a, 1))
      return type === 'boolean' ? `!!${cell}` : cell
    }
    default:
      return OPERATIONS[operation - Term.Operation][3].replace(/\$[ab]/g, (operand) =>
        expressionCode(table, operand === '$a' ? a : b),
      )
  }
}

/** An expression that tells sleepers of a change to a key, or nothing. Any tree may watch a squad or world key. */
export function changeCode(table: NodeTable, key: number): string {
  const { spec, isWatched } = table.keys[key]
  return isWatched || spec.scope !== 'agent' ? p.noteChange(key, 'row') : ''
}

/** Writes a key from a variable for each of its axes. */
export function writeCode(table: NodeTable, key: number, parts: readonly string[]): string {
  const { type } = table.keys[key].spec
  if (type === 'entity') return `${p.write(key, 'row', parts[0])};`
  const cells = parts.map((part, axis) => [keyCell(table, key, axis), type === 'boolean' ? `+${part}` : part])
  const write = cells.map(([cell, value]) => `${cell} = ${value};`).join(' ')
  const change = changeCode(table, key)
  const differs = cells.map(([cell, value]) => `!Object.is(${cell}, ${value})`).join(' || ')
  return change ? `if (${differs}) { ${write} ${change}; }` : write
}
