import { axesOf } from '../definition/keys.ts'
import type { NodeCode, PortCode } from '../definition/kind.ts'
import type { NodeTable, TablePort } from '../table/table.ts'
import { expressionCode, keyCell, valueCode, writeCode } from './expression-code.ts'

/**
 * Ports are copied into a plain object before a call and out of it afterwards. A leaf then sees one
 * shape of object wherever it is used, which keeps its field accesses fast and its numbers unboxed.
 */
export function portCode(table: NodeTable, node: NodeCode, set: number): PortCode {
  if (set < 0) return { argument: '', load: () => '', store: '', keep: '' }
  const io = node.local('ports')
  const ports = table.ports[set].map((port, i) => ({
    port,
    field: `${io}[${valueCode(port.nameValue)}]`,
    before: node.local(`before${i}_`),
    vector: `p.ports[${set}][${i + 1}]`,
  }))
  type Entry = (typeof ports)[number]
  const each = (direction: string, code: (entry: Entry) => string) =>
    ports.map((entry) => (entry.port.direction === direction ? `${code(entry)}\n` : '')).join('')

  function fill({ port, field, before, vector }: Entry): string {
    const axes = axesOf(port.spec)
    if (axes.length) {
      const parts = axes.map(
        (axis, i) =>
          `let ${before}${axis} = ${vector}.${axis} = ${expressionCode(table, port.expression + i)};`,
      )
      return `${field} = ${vector}; ${parts.join(' ')}`
    }
    if (port.spec.type === 'number')
      return `${node.evaluate(`${before}n`, port.expression)} let ${before} = ${field} = ${before}n;`
    const value = expressionCode(table, port.expression)
    return `let ${before} = ${field} = ${port.spec.values ? `${valueCode(port.choicesValue)}[${value}]` : value};`
  }

  function storeIfChanged({ port, field, before }: Entry): string {
    const refuse = `throw p.wrongPort(${set}, ${valueCode(port.nameValue)}, ${field});`
    const changed = (was: string, is: string, write: string) =>
      `if (!Object.is(${is}, ${was})) { ${was} = ${is}; if (${invalid(port, was)}) ${refuse} ${write} }`
    const axes = axesOf(port.spec)
    if (axes.length)
      return axes
        .map((axis, i) =>
          changed(
            before + axis,
            `${field}?.${axis}`,
            `${keyCell(table, port.target, i)} = ${before}${axis};`,
          ),
        )
        .join(' ')
    const stored = port.spec.values ? `${valueCode(port.choicesValue)}.indexOf(${before})` : before
    return changed(
      before,
      field,
      writeCode(table, port.target, () => stored),
    )
  }

  return {
    argument: `, ${io}`,
    load: (resumed) =>
      `const ${io} = p.ports[${set}][0];\n${each('input', fill)}${each('output', fill)}` +
      each(
        'scratch',
        ({ port, field }) =>
          `${field} = ${resumed} ? ${node.slot(port.target)} : ${expressionCode(table, port.expression)};`,
      ),
    store: each('output', storeIfChanged),
    keep: each('scratch', ({ port, field }) => `${node.slot(port.target)} = ${field};`),
  }
}

function invalid({ spec, choicesValue }: TablePort, value: string): string {
  if (spec.type === 'opaque') return 'false'
  if (spec.type === 'boolean') return `typeof ${value} !== 'boolean'`
  if (spec.type === 'enum') return `!${valueCode(choicesValue)}.includes(${value})`
  return `typeof ${value} !== 'number' || ${value} !== ${value}`
}
