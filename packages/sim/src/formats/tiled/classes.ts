import type { Budget } from '../level/files.ts'
import type { Properties } from '../level/model.ts'
import { ClassValue } from '../level/properties.ts'
import { quote } from '../text.ts'
import { parseTiled } from './parse.ts'
import { LONGEST_CLASS_NAME, readProperties } from './property-list.ts'
import { MAX_DEPTH, ProjectSchema } from './schema.ts'

const MAX_MEMBERS = 10_000
const NONE: Properties = new Map()

/** The defaults of a project's custom classes. A map holds only the values that differ from them. */
export class Classes {
  readonly #members = new Map<string | undefined, unknown>()
  readonly #defaults = new Map<string, Properties>()
  readonly #budget: Budget

  constructor(project: string | undefined, budget: Budget) {
    this.#budget = budget
    if (project === undefined) return
    const file = parseTiled(project, 'project')
    for (const { name, members } of file.check(ProjectSchema, file.value).propertyTypes)
      this.#members.set(name, members)
  }

  /** Properties with the defaults of their owner's class, and of those among them that are of a class. */
  fill(className: string | undefined, own: Properties, depth = 0): Properties {
    if (this.#members.size === 0) return own
    const defaults = this.#defaultsOf(className, depth)
    if (own.size === 0) return defaults
    this.#budget.spend(defaults.size, 'inherited properties')
    const all = new Map([...defaults, ...own])
    for (const [name, value] of own) {
      if (!(value instanceof ClassValue) || name.length > LONGEST_CLASS_NAME) continue
      const members = this.#defaultsOf(value.type, depth)
      this.#budget.spend(members.size, 'inherited properties')
      for (const [member, each] of members)
        if (!all.has(`${name}.${member}`)) all.set(`${name}.${member}`, each)
    }
    return all
  }

  #defaultsOf(name: string | undefined, depth: number): Properties {
    if (!name || !this.#members.has(name)) return NONE
    if (depth > MAX_DEPTH) throw new Error(`The project's classes nest more than ${MAX_DEPTH} deep`)
    if (!this.#defaults.has(name)) {
      // First, for a class that holds itself.
      this.#defaults.set(name, NONE)
      const defaults = this.fill(undefined, readProperties(this.#members.get(name)), depth + 1)
      if (defaults.size > MAX_MEMBERS)
        throw new Error(`The class ${quote(name)} is over the limit of ${MAX_MEMBERS} nested properties`)
      this.#defaults.set(name, defaults)
    }
    return this.#defaults.get(name) as Properties
  }
}
