import type { Column } from '../system/storage/key-columns.ts'

const BY_WIDTH = { 1: Uint8Array, 2: Uint16Array, 4: Int32Array, 8: Float64Array }

/** A column's bits. An engine keeps a loop fast over four kinds of array, but not over more. */
function bitsOf(column: Column): Column {
  const { BYTES_PER_ELEMENT, buffer, byteOffset, length } = column as Int32Array<ArrayBuffer>
  return new BY_WIDTH[BYTES_PER_ELEMENT as 4](buffer, byteOffset, length)
}

/** The values of some rows, side by side. */
export function gather<T extends Column>(column: T, rows: Int32Array): T {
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
