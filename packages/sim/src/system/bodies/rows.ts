import { resized } from '../../math/columns.ts'
import { BODY_COLUMNS, type BodyColumns, type Columns, type ColumnTypes } from './columns.ts'

/** The bitECS component that every body has. Leave it out of bitECS's serializers. */
export class BodyComponent {
  /** By entity index: the body's row in every column of the crowd's, or 0. It is replaced as it grows. */
  row = new Int32Array(0)
}

/** Hands out rows, and keeps every set of columns long enough for them. Row 0 is nobody's. */
export class Rows {
  readonly Body = new BodyComponent()
  readonly columns: BodyColumns
  /** All rows are below this. */
  limit = 1
  free: number[] = []
  /** How many bodies have ever been added. */
  added = 0
  capacity = 1
  readonly #tables: Columns[] = []
  /** The columns of every table. */
  #all: Columns[string][] = []
  /** Whether any body's id has had a version. */
  #hasVersions = false
  readonly #mask: number
  readonly #onGrow: (capacity: number) => void

  constructor(entityMask: number, onGrow: (capacity: number) => void) {
    this.#mask = entityMask
    this.#onGrow = onGrow
    this.columns = this.addTable(BODY_COLUMNS)
  }

  addTable<T extends ColumnTypes>(types: T): Columns<T> {
    const entries = Object.entries(types).map(([name, Type]) => [name, new Type(this.capacity)] as const)
    const table = Object.fromEntries(entries)
    this.#tables.push(table)
    this.#all.push(...Object.values(table))
    return table as Columns<T>
  }

  /** Makes room for the rows below a limit. */
  reserve(limit: number): void {
    if (limit <= this.capacity) return
    this.capacity = Math.max(limit, Math.ceil(1.5 * this.capacity), 256)
    for (const table of this.#tables) this.load(table, table)
    this.#onGrow(this.capacity)
  }

  /** Replaces a table's columns with copies of others. */
  load(table: Columns, from: Columns): void {
    for (const name of Object.keys(table))
      Object.assign(table, { [name]: resized(from[name], this.capacity) })
    this.#all = this.#tables.flatMap((each) => Object.values(each))
  }

  /** The row of an entity's body, or 0. */
  of(eid: number): number {
    const index = eid & this.#mask
    const row = index < this.Body.row.length ? this.Body.row[index] : 0
    // Every version of an id has the same index. Looking the version up costs a cache miss.
    return (this.#hasVersions ? this.columns.entity[row] === (eid | 0) : index === eid) ? row : 0
  }

  /** Gives an entity a blank row. */
  take(eid: number): number {
    const row = this.free.pop() ?? this.limit++
    this.reserve(this.limit)
    this.columns.serial[row] = ++this.added
    this.link(row, eid)
    return row
  }

  link(row: number, eid: number): void {
    const { Body } = this
    const index = eid & this.#mask
    if (index >= Body.row.length)
      Body.row = resized(Body.row, Math.max(index + (index >> 1) + 1, this.capacity))
    Body.row[index] = row
    this.#hasVersions ||= index !== eid
    this.columns.entity[row] = eid
  }

  release(row: number): void {
    const all = this.#all
    this.Body.row[this.columns.entity[row] & this.#mask] = 0
    // A column that nobody has written to takes no memory, so it is left that way.
    for (let i = 0; i < all.length; i++) if (all[i][row] !== 0) all[i][row] = 0
    this.free.push(row)
  }
}
