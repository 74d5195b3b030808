import { mustBe, show } from '../../definition/errors.ts'
import { fits, initialOf, type KeySpec, typeName, type Vector3 } from '../../definition/keys.ts'
import { widthOf } from '../../table/scope.ts'
import type { Entities } from './entities.ts'
import { grown } from './int-list.ts'

/** Any column. Those of opaque keys are plain arrays, which hold other things than numbers. */
export interface Column {
  [index: number]: number
  readonly length: number
}

export function createKeyColumns(spec: KeySpec): Column[] {
  const { type } = spec
  const Storage =
    type === 'opaque'
      ? Array
      : type === 'entity'
        ? Int32Array
        : type === 'boolean' || type === 'enum'
          ? Uint8Array
          : Float64Array
  return Array.from({ length: widthOf(spec) }, () => new Storage(0))
}

export function grownColumn(column: Column, length: number): Column {
  if (!Array.isArray(column)) return grown(column as Int32Array, length)
  if (length === 0) return []
  while (column.length < length) column.push(undefined)
  return column
}

/** Reads a key whose columns begin at `first`. */
export function readKey(
  spec: KeySpec,
  columns: readonly Column[],
  first: number,
  index: number,
  entities: Entities,
): unknown {
  const value = columns[first][index]
  switch (spec.type) {
    case 'boolean':
      return Boolean(value)
    case 'enum':
      return spec.values?.[value]
    case 'entity':
      return entities.resolve(value, columns[first + 1][index])
    case 'vector':
      return { x: value, y: columns[first + 1][index] }
    case 'vector3':
      return { x: value, y: columns[first + 1][index], z: columns[first + 2][index] }
    default:
      return value
  }
}

function put(column: Column, index: number, value: number): number {
  const isChange = !Object.is(column[index], value)
  column[index] = value
  return Number(isChange)
}

/** Writes a value that is known to fit. Returns whether that changed anything. */
export function writeKey(
  spec: KeySpec,
  columns: readonly Column[],
  first: number,
  index: number,
  value: unknown,
  entities: Entities,
): boolean {
  const { type, values } = spec
  if (type === 'number') {
    // `put` would box the old value: it meets many kinds of array, and cannot tell that these are numbers.
    const isChange = !Object.is(+columns[first][index], +(value as number))
    columns[first][index] = value as number
    return isChange
  }
  let changes = 0
  if (type === 'vector' || type === 'vector3') {
    changes += put(columns[first], index, (value as Vector3).x)
    changes += put(columns[first + 1], index, (value as Vector3).y)
    if (type === 'vector3') changes += put(columns[first + 2], index, (value as Vector3).z)
  } else {
    if (type === 'entity')
      changes += put(columns[first + 1], index, value === 0 ? 0 : entities.track(value as number))
    const stored = values ? values.indexOf(value as string) : type === 'boolean' ? Number(value) : value
    changes += put(columns[first], index, stored as number)
  }
  return changes > 0
}

export function checkValue(spec: KeySpec, value: unknown, what: string, name: string): void {
  if (!fits(spec, value))
    throw new TypeError(mustBe(`${what} ${show(name)}`, `of type ${typeName(spec)}`, value))
}

/** A value from before an edit, if it still makes sense, or else the key's initial value. */
export const carriedOver = (value: unknown, from: KeySpec, to: KeySpec): unknown =>
  from.type === to.type && (fits(to, value) || to.type === 'number') ? value : initialOf(to)
