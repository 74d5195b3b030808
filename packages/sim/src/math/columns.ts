type Column = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array

/** A copy of the given length, cut short or filled up with zeros. */
export function resized<T extends Column>(column: T, length: number): T {
  const copy = new (column.constructor as new (length: number) => T)(length)
  copy.set(column.subarray(0, length))
  return copy
}

/** The column itself if it is long enough, or else a copy that is at least half as long again. */
export const withRoom = <T extends Column>(column: T, length: number): T =>
  length <= column.length ? column : resized(column, Math.max(length, column.length + (column.length >> 1)))
