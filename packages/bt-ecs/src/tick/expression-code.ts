import { axesOf } from '../definition/keys.ts'
import { OPERATIONS, RANDOM, Term } from '../table/operations.ts'
import { IndexedBy, type NodeTable } from '../table/table.ts'

export const valueCode = (value: number): string => `v${value}`

const INDEX_CODE = {
  [IndexedBy.Row]: 'row',
  [IndexedBy.Squad]: 'p.squad[row]',
  [IndexedBy.Nothing]: '0',
  [IndexedBy.Entity]: 'eid & ctx.entityMask',
}

/** Where one column of a key is, for the current agent. */
function keyCell(table: NodeTable, key: number, part = 0): string {
  const { column, indexedBy } = table.keys[key]
  return `c[${column + part}][${INDEX_CODE[indexedBy]}]`
}

export const termOf = (table: NodeTable, term: number) => table.expressions.subarray(term * 3, term * 3 + 3)

export function expressionCode(table: NodeTable, term: number): string {
  const [operation, a, b] = termOf(table, term)
  switch (operation) {
    case Term.Number:
      return `(${a})`
    case Term.Boolean:
      return `${a === 1}`
    case Term.Value:
      return valueCode(a)
    case Term.Call:
      return `${valueCode(a)}(eid, ctx)`
    case Term.Self:
      return 'eid'
    case Term.Range:
      return `(${a} + ${RANDOM} * ${b - a})`
    case Term.WholeRange:
      return `(${a} + Math.floor(${RANDOM} * ${b - a + 1}))`
    case Term.Key: {
      const { type } = table.keys[a].spec
      const cell = keyCell(table, a, b)
      if (type === 'entity') return `ctx.entities.resolve(${cell}, ${keyCell(table, a, 1)})`
      return type === 'boolean' ? `!!${cell}` : cell
    }
    default:
      return OPERATIONS[operation - Term.Operation][3].replace(/\$[ab]/g, (operand) =>
        expressionCode(table, operand === '$a' ? a : b),
      )
  }
}

/** Writes a key from one JavaScript expression for each of its axes. */
export function writeCode(table: NodeTable, key: number, part: (axis: number) => string): string {
  const { spec } = table.keys[key]
  if (spec.type === 'entity') return `p.write(${key}, row, ${part(0)});`
  return Array.from(
    { length: axesOf(spec).length || 1 },
    (_, axis) => `${keyCell(table, key, axis)} = ${spec.type === 'boolean' ? '+' : ''}${part(axis)};`,
  ).join(' ')
}
