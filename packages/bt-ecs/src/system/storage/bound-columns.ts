import { mustBe, show } from '../../definition/errors.ts'
import { axesOf, type KeySpec } from '../../definition/keys.ts'
import { widthOf } from '../../table/scope.ts'
import type { NodeTable } from '../../table/table.ts'
import { refuse } from '../errors.ts'
import type { Entities } from './entities.ts'
import type { Column } from './key-columns.ts'
import type { Rows } from './rows.ts'

/** The game's own columns that a key is bound to. */
export function boundColumns(name: string, spec: KeySpec, world: object): Column[] {
  const bound = typeof spec.column === 'function' ? spec.column(world) : spec.column
  const axes = axesOf(spec)
  const columns: Column[] = axes.length ? axes.map((axis) => bound?.[axis]) : [bound]
  if (columns.some((column) => !Array.isArray(column) && !ArrayBuffer.isView(column)))
    throw new TypeError(
      mustBe(
        `the column of key ${show(name)}`,
        axes.length ? `an array for each of ${axes.join(', ')}` : 'an array',
        bound,
      ),
    )
  return columns
}

/**
 * A typed array ignores writes past its end, so an agent there would lose its data in silence. A plain array
 * grows as it is written.
 */
export function checkRoomInColumns(
  table: NodeTable,
  agents: Iterable<number>,
  { world, mask }: Entities,
): void {
  for (const { name, spec } of table.keys)
    for (const column of spec.column ? boundColumns(name, spec, world) : [])
      for (const eid of Array.isArray(column) ? [] : agents)
        if ((eid & mask) >= column.length)
          refuse(`the column of key ${show(name)} has ${column.length} entries, too few for entity ${eid}`)
}

/** Keeps one tree's bound keys pointing at the game's columns, which the game may replace or shorten. */
export class BoundColumns {
  readonly #agents: Rows
  /** No agent's entry in such a column is beyond this one. */
  #highestIndex = -1

  constructor(agents: Rows) {
    this.#agents = agents
  }

  /** Catches up with the game, without allocating if nothing has changed. */
  follow(): void {
    const { table, entities } = this.#agents
    for (let i = 0; i < table.keys.length; i++) {
      const { spec, column } = table.keys[i]
      if (!spec.column) continue
      const bound = typeof spec.column === 'function' ? spec.column(entities.world) : spec.column
      const isInPlace =
        spec.type === 'vector' || spec.type === 'vector3'
          ? this.#isBound(column, bound?.x) &&
            this.#isBound(column + 1, bound?.y) &&
            (spec.type === 'vector' || this.#isBound(column + 2, bound?.z))
          : this.#isBound(column, bound)
      if (!isInPlace) this.#rebind()
    }
  }

  /** A plain array has no entry until one is written, and a tree must not read `undefined` there. */
  cover(eid: number): void {
    const { table, columns, entities } = this.#agents
    const index = eid & entities.mask
    this.#highestIndex = Math.max(this.#highestIndex, index)
    for (const { spec, column } of table.keys)
      for (let part = 0; spec.column && part < widthOf(spec); part++) columns[column + part][index] ??= 0
  }

  #isBound(column: number, array: unknown): boolean {
    const current = this.#agents.columns[column]
    return array === current && current.length > this.#highestIndex
  }

  #rebind(): void {
    const { table, entity, entities } = this.#agents
    const eids = entity.filter(Boolean)
    checkRoomInColumns(table, eids, entities)
    this.#agents.link()
    this.#highestIndex = -1
    for (const eid of eids) this.cover(eid)
  }
}
