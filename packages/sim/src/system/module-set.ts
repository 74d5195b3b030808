import type { Columns, ColumnTypes } from './bodies/columns.ts'
import type { Rows } from './bodies/rows.ts'
import type { ModuleFor, ModuleHooks } from './module.ts'

export interface StartedModule {
  readonly name: string
  readonly settings: unknown
  readonly columns: Columns
  readonly hooks: ModuleHooks
}

/** The system's own phases, whose names no module can have. */
const PHASES = ['inputs', 'trees', 'routes', 'steering', 'walking']

/** The modules of one crowd, in the order in which they are called. */
export class ModuleSet {
  readonly list: StartedModule[] = []
  readonly byName: Record<string, object | undefined> = {}
  /** Those that have each hook, so that the rest cost nothing. */
  #adding: ModuleHooks[] = []
  #removing: ModuleHooks[] = []
  #steering: ModuleHooks[] = []

  start<Crowd>(crowd: Crowd, rows: Rows, given: readonly ModuleFor<Crowd, ColumnTypes, object>[]): void {
    const modules = [...given]
    for (const { name, needs = [] } of modules) {
      if (PHASES.includes(name) || name in this.byName)
        throw new RangeError(`no module can be called "${name}"`)
      if (modules.filter((other) => other.name === name).length > 1)
        throw new RangeError(`two modules are called "${name}"`)
      modules.push(...needs.filter((needed) => modules.every((other) => other.name !== needed.name)))
    }
    for (const module of modules) {
      const columns = rows.addTable(module.columns ?? {})
      const hooks = module.start(crowd, columns)
      if (typeof hooks !== 'object' || !hooks)
        throw new TypeError(`the start of module "${module.name}" must return an object of hooks`)
      this.list.push({ name: module.name, settings: module.settings, columns, hooks })
      this.byName[module.name] = hooks
    }
    const having = (hook: keyof ModuleHooks) =>
      this.list.map(({ hooks }) => hooks).filter((each) => each[hook])
    this.#adding = having('onAdd')
    this.#removing = having('onRemove')
    this.#steering = having('steer')
    this.onNewColumns()
    // A module's start may have added bodies, before the others could hear of it.
    for (let row = 1, { limit } = rows; row < limit; row++)
      if (rows.columns.entity[row] !== 0) this.onAdd(rows.columns.entity[row], row)
  }

  onAdd(eid: number, row: number): void {
    for (let i = 0; i < this.#adding.length; i++) this.#adding[i].onAdd?.(eid, row)
  }

  /** Every module hears of it, whatever another throws, or the next body in the row would inherit its state. */
  onRemove(eid: number, row: number, report: (eid: number, error: unknown) => void): void {
    for (let i = 0; i < this.#removing.length; i++)
      try {
        this.#removing[i].onRemove?.(eid, row)
      } catch (error) {
        report(eid, error)
      }
  }

  onNewColumns(): void {
    for (const { hooks } of this.list) hooks.onNewColumns?.()
  }

  steer(rows: Int32Array, count: number): void {
    for (let i = 0; i < this.#steering.length; i++) this.#steering[i].steer?.(rows, count)
  }
}
