import { readFileSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { runInNewContext } from 'node:vm'
import { createJiti } from 'jiti'
import type { Project } from './project.ts'
import { isUnknown, resetReads, standIn } from './stand-in.ts'

export type Exports = Record<string, unknown>

const compiler = createJiti(import.meta.url, { fsCache: false, jsx: true })

/** The language's own globals. The browser's and Node's are not among them. */
const STANDARD = new Set<unknown>(runInNewContext('Object.getOwnPropertyNames(globalThis)'))
STANDARD.delete('globalThis')

/** The global names that the game's modules see. All but the language's and the project's are stand-ins. */
export function createGlobals({ env, define }: Project): object {
  // jiti turns `import.meta.env` into `process.env`.
  const variables = new Proxy(env, {
    get(_, name: string) {
      const code = define[`import.meta.env.${String(name)}`] ?? define[`process.env.${String(name)}`]
      return code ? evaluate(code, globals) : env[name]
    },
  })
  const known = new Map<unknown, unknown>([
    [Symbol.unscopables, undefined],
    ['process', Object.create(standIn(), { env: { value: variables } })],
    [
      'JSON',
      {
        stringify: JSON.stringify,
        parse: (text: string, reviver?: never) => (isUnknown(text) ? standIn() : JSON.parse(text, reviver)),
      },
    ],
  ])
  const globals: object = new Proxy(known, {
    has: (_, name) => known.has(name) || !STANDARD.has(name),
    get(_, name) {
      if (known.has(name)) return known.get(name)
      return Object.hasOwn(define, name) ? evaluate(define[name as string], globals) : standIn()
    },
    set: () => true,
  })
  return globals
}

const evaluate = (code: string, globals: object): unknown =>
  new Function('globals', `with (globals) return (${code})`)(globals)

/** Where a module's exports go. One that has no value yet is a stand-in, since the game may give it one later. */
export const createExports = (): Exports =>
  new Proxy<Exports>(
    {},
    {
      set: (target, name, value) => Reflect.set(target, name, value === undefined ? standIn() : value),
      // Two `export *` may bring the same name.
      defineProperty: (target, name, field) =>
        Reflect.defineProperty(target, name, { ...field, configurable: true }),
    },
  )

/** Runs one module of the game's, and gives its exports. Throws if it does not come to its end. */
export async function runModule(
  file: string,
  exports: Exports,
  globals: object,
  importFrom: (specifier: string) => Promise<unknown>,
): Promise<Exports> {
  const [source, ts, jsx] = [readFileSync(file, 'utf8'), /\.[cm]?tsx?$/.test(file), file.endsWith('x')]
  const code = compiler.transform({ source, filename: file, ts, jsx, async: true })
  // jiti's output is CommonJS that awaits its imports. It leaves the rest of `import.meta`, such as `glob`.
  const body = code.replace(/^#!.*/, '').replaceAll('import.meta', 'importMeta')
  const run = evaluate(`async (exports, module, jitiImport) => {${body}\n}`, globals) as (
    ...scope: unknown[]
  ) => Promise<void>

  const module = { exports }
  const imports: Promise<unknown>[] = []
  const jitiImport = (specifier: string) => {
    imports.push(importFrom(specifier).finally(resetReads))
    return imports.at(-1)
  }
  // Only imports take time here, so a module that still waits after them is waiting for the page.
  async function stall(): Promise<never> {
    do {
      await Promise.allSettled(imports.splice(0))
      await setImmediate()
    } while (imports.length)
    throw new Error('it waits for something that only the running game has')
  }
  resetReads()
  await Promise.race([run(exports, module, jitiImport), stall()]).finally(resetReads)
  const fault = exports.__JITI_ERROR__ as { line: number; message: string } | undefined
  if (fault) throw new SyntaxError(`line ${fault.line}: ${fault.message.trim()}`)
  return module.exports
}
