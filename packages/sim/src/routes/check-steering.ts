import type { SteeringColumns } from './types.ts'

const COLUMN_NAMES = ['x', 'y', 'directionX', 'directionY', 'remaining', 'straight'] as const

/** Throws unless every column has an entry for each of the first `count` ids. */
export function checkSteering(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void {
  if (!(count <= ids.length)) throw new RangeError(`Cannot steer ${count} people from ${ids.length} ids`)
  let highest = -1
  for (let i = 0; i < count; i++) {
    const id = ids[i]
    if (id >>> 0 !== id) throw new RangeError(`Cannot steer person ${id}: an id is a whole number from 0`)
    if (id > highest) highest = id
  }
  for (let i = 0; i < COLUMN_NAMES.length; i++) {
    const name = COLUMN_NAMES[i]
    const column = columns[name]
    if (column ? highest < column.length : name === 'straight') continue
    const problem = column ? `has ${column.length} entries, too few for person ${highest}` : 'is missing'
    throw new RangeError(`Cannot steer: the column "${name}" ${problem}`)
  }
}
