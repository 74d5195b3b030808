import type { KeySpec } from '../definition/keys.ts'
import type { Outline } from '../edits/outline.ts'
import type { Population } from '../system/agents/population.ts'
import type { Entities } from '../system/storage/entities.ts'
import { type Column, readKey } from '../system/storage/key-columns.ts'
import { widthOf } from '../table/scope.ts'

/** The values of one key. Entities are plain ids here, and 0 if they have been removed. */
export interface CapturedKey {
  readonly spec: Pick<KeySpec, 'type' | 'scope' | 'values' | 'initial'>
  readonly columns: Column[]
}

/** A copy of one tree's agents, without gaps and in the order of their buckets. */
export interface Captured {
  readonly id: number
  readonly outline: Outline
  readonly entity: Int32Array
  readonly lastTick: Int32Array
  readonly random: Int32Array
  readonly squad: Uint16Array
  readonly flags: Uint8Array
  readonly bucket: Uint16Array
  /** Positions in the arrays above. `due` is empty unless a step is under way. */
  readonly urgent: Int32Array
  readonly due: Int32Array
  readonly ticked: number
  /** By the column numbers of the outline. Keys are apart, and leave a null. */
  readonly columns: (Column | null)[]
  /** In the order of the outline's. */
  readonly keys: CapturedKey[]
  readonly signals: readonly { readonly name: string; readonly column: number }[]
}

export function captureKey(
  spec: KeySpec,
  from: readonly Column[],
  rows: Int32Array,
  entities: Entities,
): CapturedKey {
  const { type, scope, values } = spec
  const columns =
    type === 'entity'
      ? [rows.map((row) => readKey(spec, from, 0, row, entities) as number)]
      : from.map((column) => gather(column, rows))
  return { spec: { type, scope, values }, columns }
}

/** The columns without what ended runs have left in them, so that equal states give equal bytes. */
function liveState({ table, columns, lanes }: Population, rows: Int32Array): (Column | null)[] {
  const state = columns.map((column, i) => (table.columns[i] === 'keys' ? null : gather(column, rows)))
  const runSlots = table.slots.filter(({ lasting }) => !lasting)
  const columnsOf = Array.from(table.end, (): number[] => [])
  for (const { node, column } of runSlots) columnsOf[node].push(column)
  for (const column of new Set([table.alarm, ...runSlots.map((slot) => slot.column)]))
    (state[column] as Int32Array | undefined)?.fill(0)
  for (const lane of runSlots.length ? lanes : [])
    for (let i = 0; i < rows.length; i++)
      for (
        let node = columns[lane][rows[i]];
        node >= 0 && table.lane[node] === lane;
        node = table.parent[node]
      )
        for (const column of columnsOf[node]) (state[column] as Column)[i] = columns[column][rows[i]]
  return state
}

export function capture(agents: Population, isStepping: boolean): Captured {
  const { table, columns, entity } = agents
  const outline = agents.tree.outline()
  agents.invalidateDue()
  const rows = agents.inOrder()
  const positionOf = new Int32Array(agents.used)
  for (let i = 0; i < rows.length; i++) positionOf[rows[i]] = i
  const positions = (list: Int32Array) =>
    list.filter((row) => entity[row] !== 0).map((row) => positionOf[row])
  const due = isStepping ? agents.due.view() : rows.subarray(0, 0)
  return {
    id: agents.id,
    outline,
    entity: gather(entity, rows),
    lastTick: gather(agents.lastTick, rows),
    random: gather(agents.random, rows),
    squad: gather(agents.squad, rows),
    flags: gather(agents.flags, rows),
    bucket: gather(agents.bucket, rows),
    urgent: positions(agents.urgent.view()),
    due: positions(due),
    ticked: positions(due.subarray(0, agents.ticked)).length,
    columns: liveState(agents, rows),
    keys: outline.keys.map(({ key }) => {
      const { spec, column } = table.keys[key]
      return captureKey(spec, columns.slice(column, column + widthOf(spec)), rows, agents.entities)
    }),
    signals: table.signals.map(({ name, column }) => ({ name, column })),
  }
}

const BY_WIDTH = { 1: Uint8Array, 2: Uint16Array, 4: Int32Array, 8: Float64Array }

/** A column's bits. An engine keeps a loop fast over four kinds of array, but not over more. */
function bitsOf(column: Column): Column {
  const { BYTES_PER_ELEMENT, buffer, byteOffset, length } = column as Int32Array<ArrayBuffer>
  return new BY_WIDTH[BYTES_PER_ELEMENT as 4](buffer, byteOffset, length)
}

/** The values of some rows, side by side. */
function gather<T extends Column>(column: T, rows: Int32Array): T {
  if (Array.isArray(column)) return Array.from(rows, (row) => column[row]) as Column as T
  const values = new (column.constructor as new (length: number) => T)(rows.length)
  const [from, to] = [bitsOf(column), bitsOf(values)]
  for (let i = 0; i < rows.length; i++) to[i] = from[rows[i]]
  return values
}

/** The reverse of `gather`, for typed arrays of one kind. */
export function scatter(values: Column, column: Column, rows: Int32Array): void {
  const [from, to] = [bitsOf(values), bitsOf(column)]
  for (let i = 0; i < rows.length; i++) to[rows[i]] = from[i]
}
