import { axesOf } from '../definition/keys.ts'
import type { NodeCode, PortCode } from '../definition/kind.ts'
import type { NodeTable, TablePort } from '../table/table.ts'
import { expressionCode, valueCode } from './expression-code.ts'
import { ctx, p } from './runtime.ts'

/** A whole number is stored as one, or the engine would do the leaf's counting and indexing in floating point. */
const loadScratch = (field: string, cell: string) =>
  `const kept = ${cell}; if (Object.is(kept | 0, kept)) ${field} = kept | 0; else ${field} = kept;`

/** Inputs and scratch are copied into the leaf's object before a call. Outputs need no code: they are live views. */
export function portCode(table: NodeTable, node: NodeCode, set: number): PortCode {
  const io = node.local('ports')
  const each = (direction: string, code: (port: TablePort, field: string, i: number) => string) =>
    table.ports[set].list
      .map((port, i) =>
        port.direction === direction ? `${code(port, `${io}[${valueCode(port.nameValue)}]`, i)}\n` : '',
      )
      .join('')

  function fill({ spec, expression, choicesValue }: TablePort, field: string, i: number): string {
    const axes = axesOf(spec)
    const value = node.local(`input${i}_`)
    if (axes.length) {
      const parts = axes.map(
        (axis, part) => `${value}.${axis} = ${expressionCode(table, expression + part)};`,
      )
      return `const ${value} = ${field}; ${parts.join(' ')}`
    }
    return `${node.evaluate(value, expression)} ${field} = ${spec.values ? `${valueCode(choicesValue)}[${value}]` : value};`
  }

  const find = `const ${io} = ${p.ports[set]};`
  return {
    argument: `, ${io}`,
    find,
    load: (resumed) =>
      `${find}\n${each('input', fill)}` +
      each(
        'scratch',
        ({ target, expression }, field) =>
          `if (${resumed}) { ${loadScratch(field, node.slot(target))} } else ${field} = ${expressionCode(table, expression)};`,
      ),
    // All are kept before any is refused, since the run's `stop` reads them.
    keep:
      each('scratch', ({ target }, field) => `${node.slot(target)} = ${field};`) +
      each(
        'scratch',
        ({ nameValue }, field) =>
          `if (typeof ${field} !== 'number') { ${node.blame} throw ${ctx.wrongScratch(valueCode(nameValue), field)}; }`,
      ),
  }
}
