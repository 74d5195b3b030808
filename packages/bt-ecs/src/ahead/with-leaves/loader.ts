import { readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { isNode } from '../../definition/node.ts'
import * as formats from '../../formats/index.ts'
import * as core from '../../index.ts'
import { isModule } from '../files.ts'
import type { Project } from './project.ts'
import { createResolver, originOf } from './resolve.ts'
import { createExports, createGlobals, type Exports, runModule } from './run-module.ts'
import { standIn, UNKNOWN } from './stand-in.ts'

/** Lint knows some kinds of node by identity, so the game gets the copy of the library that lint has. */
const OWN_ENTRIES = new Map<string, Exports>([
  ['bt-ecs', core],
  ['bt-ecs/formats', formats],
])

/** What a module that stopped early has exported. A list or an object may be only half filled. */
function salvage(exports: Exports): Exports {
  const names = Object.keys(exports)
  const isWhole = (value: unknown) => isNode(value) || typeof value === 'function'
  const entries = names.map((name) => [name, isWhole(exports[name]) ? exports[name] : standIn()])
  return { __esModule: true, ...Object.fromEntries(exports.__esModule ? entries : [[UNKNOWN, standIn()]]) }
}

/**
 * Imports a game's modules without the game. Its own source runs, and so do the packages that leaves are made
 * with. Any other package, asset or global is a stand-in, so nothing needs a page, and nothing starts.
 */
export class Loader {
  /** For a module, why it or something that it imports could not be found or run. */
  readonly problems = new Map<string, string>()
  readonly resolve: ReturnType<typeof createResolver>
  readonly #project: Project
  readonly #globals: object
  readonly #modules = new Map<string, Exports>()

  constructor(project: Project) {
    this.resolve = createResolver(project)
    this.#project = project
    this.#globals = createGlobals(project)
  }

  async import(specifier: string, importer: string): Promise<Exports> {
    const own = OWN_ENTRIES.get(specifier)
    if (own) return own
    if (isBuiltin(specifier) || specifier.includes('?')) return standIn()
    const file = this.resolve(specifier, importer)
    if (!file) {
      this.#note(importer, `its import of "${specifier}" was not found`)
      return standIn()
    }
    const module = await this.load(file)
    const problem = this.problems.get(file)
    if (problem) this.problems.set(importer, problem)
    return module
  }

  async load(file: string): Promise<Exports> {
    if (!this.#modules.has(file)) {
      // A cycle of imports meets these before they are complete.
      const exports = createExports()
      this.#modules.set(file, exports)
      try {
        this.#modules.set(file, await this.#run(file, exports))
      } catch (error) {
        this.#note(file, error instanceof Error ? error.message : String(error))
        this.#modules.set(file, salvage(exports))
      }
    }
    return this.#modules.get(file) as Exports
  }

  async #run(file: string, exports: Exports): Promise<Exports> {
    if (file.endsWith('.json')) return JSON.parse(readFileSync(file, 'utf8'))
    const origin = isModule(file) ? originOf(file) : 'other'
    if (origin === 'other') return standIn()
    if (origin === 'library') return { __esModule: true, ...(await import(pathToFileURL(file).href)) }
    return runModule(file, exports, this.#globals, (specifier) => this.import(specifier, file))
  }

  #note(file: string, problem: string): void {
    this.problems.set(file, `${relative(this.#project.root, file)}: ${problem}`)
  }
}
