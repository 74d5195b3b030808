import type { NodeTable } from '../table/table.ts'
import { c } from './columns-code.ts'
import { Parts } from './parts.ts'
import { ctx, p } from './runtime.ts'

/** The functions of one program, as they are being written. */
export class Module {
  readonly table: NodeTable
  readonly traced: boolean
  readonly parts: Parts
  readonly functions: string[] = []
  /** Some node defers a `start` hook to the end of the tick. */
  hasStarts = false
  #names = 0

  constructor(table: NodeTable, traced: boolean) {
    this.table = table
    this.traced = traced
    this.parts = new Parts(table)
  }

  readonly newLabel = (): string => `l${this.#names++}`

  newName(prefix: string): string {
    return `${prefix}_${this.#names++}`
  }

  /** Adds a function. Its body gives up with `break gone`, and the caller then sees Running. */
  define(name: string, parameters: string, body: string): string {
    this.functions.push(
      `function ${name}(p, ctx, row, eid, ${parameters}) {\nconst c = ${p.namedColumns()}, now = ${ctx.now};\ngone: {\n${body}\n}\nreturn 3;\n}`,
    )
    return name
  }

  /** Adds a function of `(p, ctx)` that makes one for the game to call, on whichever agent is being ticked then. */
  defineCallback(name: string, body: string): string {
    this.functions.push(`function make_${name}(p, ctx) {
const c = ${p.namedColumns()};
function ${name}(argument = 0) {
const row = ${ctx.row}, eid = ${c.entity.at('row')}, now = ${ctx.now};
${body}
}
return ${name};
}`)
    return `make_${name}`
  }

  /** Adds a function that runs the code of one `node` out of many, halving until a switch is short. */
  dispatch(name: string, cases: readonly (readonly [node: number, code: string])[]): string {
    const parameters = 'node, reason'
    if (cases.length <= 12) {
      const body = cases.map(([node, code]) => `case ${node}: {\n${code}\nbreak; }`).join('\n')
      return this.define(name, parameters, body && `switch (node) {\n${body}\n}`)
    }
    const half = cases.length >> 1
    const call = (part: typeof cases) =>
      `${this.dispatch(this.newName(name.split('_')[0]), part)}(p, ctx, row, eid, ${parameters});`
    const body = `if (node < ${cases[half][0]}) ${call(cases.slice(0, half))} else ${call(cases.slice(half))}`
    return this.define(name, parameters, body)
  }
}
