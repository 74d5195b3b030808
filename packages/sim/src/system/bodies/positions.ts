import type { FloorPoint, Point } from '../../map/index.ts'
import { resized, withRoom } from '../../math/columns.ts'
import type { GamePoint, Space } from '../space.ts'
import type { Bodies } from './bodies.ts'
import type { Rows } from './rows.ts'

/** A column of the game's, indexed by entity. */
export interface GameColumn {
  [index: number]: number
  readonly length: number
}

/** A component of the game's. Its columns are looked up at each use, so the game may replace them. */
export interface VectorColumns {
  readonly x: GameColumn
  readonly y: GameColumn
  readonly z?: GameColumn
}

interface Metres {
  x: Float32Array
  y: Float32Array
}

export interface SavedPositions {
  readonly x: Float64Array
  readonly y: Float64Array
  readonly written: readonly (Point & { readonly row: number })[]
}

/** Throws unless a component has a column for each axis of the space, and with an index, room for that entity. */
export function checkColumns(columns: VectorColumns, name: string, space: Space, eid = 0, index = -1): void {
  for (let axis = 0; axis < (space.up ? 3 : 2); axis++) {
    const column = axis === 0 ? columns.x : axis === 1 ? columns.y : columns.z
    // A plain array grows as it is written.
    if (Array.isArray(column) || (ArrayBuffer.isView(column) && index < column.length)) continue
    const subject = `${name}.${'xyz'[axis]}`
    if (!ArrayBuffer.isView(column)) throw new RangeError(`${subject} must be an array, indexed by entity`)
    throw new RangeError(`${subject} has ${column.length} entries, too few for entity ${eid}`)
  }
}

/** Keeps the game's position and velocity columns in step with the bodies, and notices what the game writes. */
export class Positions {
  readonly position: VectorColumns
  /** By row: what the game's ground columns held when the crowd last wrote or read them. */
  #knownX = new Float64Array(1)
  #knownY = new Float64Array(1)
  /** The crowd's own columns, in metres, where the game brought none. The game only reads them. */
  readonly #own: Metres | undefined
  readonly #velocity: VectorColumns | undefined
  readonly #space: Space
  readonly #rows: Rows
  readonly #bodies: Bodies
  readonly #mask: number
  readonly #one = new Int32Array(1)

  constructor(
    game: { position?: VectorColumns; velocity?: VectorColumns },
    parts: { space: Space; rows: Rows; bodies: Bodies; mask: number },
  ) {
    this.#own = game.position ? undefined : { x: new Float32Array(0), y: new Float32Array(0) }
    this.position = game.position ?? (this.#own as VectorColumns)
    this.#velocity = game.velocity
    this.#space = parts.space
    this.#rows = parts.rows
    this.#bodies = parts.bodies
    this.#mask = parts.mask
  }

  /** The column of the axis that runs down the map. */
  get down(): GameColumn {
    return this.position[this.#space.down] as GameColumn
  }

  reserve(capacity: number): void {
    if (this.#own) return
    this.#knownX = resized(this.#knownX, capacity)
    this.#knownY = resized(this.#knownY, capacity)
  }

  /** Throws unless every column can hold an entity. The crowd's own grow. */
  makeRoom(eid: number): void {
    const index = eid & this.#mask
    const own = this.#own
    if (own && index >= own.x.length) {
      own.x = withRoom(own.x, Math.max(index + 1, this.#rows.capacity))
      own.y = resized(own.y, own.x.length)
    }
    checkColumns(this.position, 'position', this.#space, eid, index)
    if (this.#velocity) checkColumns(this.#velocity, 'velocity', this.#space, eid, index)
  }

  /** The two ground coordinates that the game's columns hold for an entity, and any floor. */
  read(eid: number): FloorPoint {
    const point = { x: this.position.x[eid & this.#mask], y: this.down[eid & this.#mask] }
    const floor = this.#bodies.floors?.readFloor(eid, point)
    return floor === undefined ? point : { ...point, floor }
  }

  /** Writes a position as the game would. */
  write(eid: number, point: GamePoint): void {
    this.position.x[eid & this.#mask] = point.x
    this.down[eid & this.#mask] = this.#space.up === 'y' ? (point.z ?? point.y) : point.y
    this.#bodies.floors?.writeFloor(eid, point)
  }

  /** The first row from `from` on whose position the game has changed, or 0. */
  nextWritten(from: number): number {
    if (this.#own) return 0
    const { entity } = this.#rows.columns
    const { x } = this.position
    const y = this.down
    const knownX = this.#knownX
    const knownY = this.#knownY
    const mask = this.#mask
    for (let row = from, { limit } = this.#rows; row < limit; row++) {
      const index = entity[row] & mask
      if ((x[index] !== knownX[row] || y[index] !== knownY[row]) && index !== 0) return row
    }
    return 0
  }

  /** Undoes what the game has written. */
  putBack(row: number): void {
    this.write(this.#rows.columns.entity[row], { x: this.#knownX[row], y: this.#knownY[row] })
  }

  /** Writes a body's position out, over whatever the game has written. */
  overwrite(row: number): void {
    this.#one[0] = row
    this.#copyOut(this.#one, 1, true)
  }

  /** As `publish`, for one. */
  publishOne(row: number): void {
    this.#one[0] = row
    this.#copyOut(this.#one, 1, false)
  }

  /** Writes out the positions of some bodies. One that a leaf has just written stays, for the next step to take. */
  publish(rows: Int32Array, count: number): void {
    this.#copyOut(rows, count, false)
  }

  /** The game's columns need not follow from the bodies: a distant one lags, and the game may have written. */
  save(): SavedPositions {
    const { limit, columns } = this.#rows
    const written = []
    for (let row = this.nextWritten(1); row !== 0; row = this.nextWritten(row + 1))
      written.push({ row, ...this.read(columns.entity[row]) })
    const known = (own: Float32Array | undefined, byRow: Float64Array) => {
      if (!own) return byRow.subarray(0, limit)
      const values = new Float64Array(limit)
      for (let row = 1; row < limit; row++) values[row] = own[columns.entity[row] & this.#mask]
      return values
    }
    return { x: known(this.#own?.x, this.#knownX), y: known(this.#own?.y, this.#knownY), written }
  }

  load({ x, y, written }: SavedPositions): void {
    const { limit, columns } = this.#rows
    const [toX, toY] = [this.position.x, this.down]
    for (let row = 1; row < limit; row++) {
      const index = columns.entity[row] & this.#mask
      if (index === 0) continue
      this.overwrite(row)
      toX[index] = x[row]
      toY[index] = y[row]
      if (this.#own) continue
      this.#knownX[row] = toX[index]
      this.#knownY[row] = toY[index]
    }
    for (const point of written) this.write(columns.entity[point.row], point)
  }

  #copyOut(rows: Int32Array, count: number, isForced: boolean): void {
    const { up } = this.#space
    const { floors, walkers } = this.#bodies
    const from = floors?.unstack(rows, count) ?? walkers
    if (this.#own) this.#copyToOwn(rows, count, from, this.#own)
    else this.#copyGround(rows, count, from, isForced)
    if (this.#velocity) this.#copyVelocities(rows, count, this.#velocity)
    if (up && floors) floors.writeHeights(rows, count, isForced)
    else if (up) this.#copyHeights(rows, count, this.position[up] as GameColumn)
  }

  #copyToOwn(rows: Int32Array, count: number, { x, y }: Metres, own: Metres): void {
    const { entity } = this.#rows.columns
    for (let i = 0; i < count; i++) {
      const index = entity[rows[i]] & this.#mask
      own.x[index] = x[rows[i]]
      own.y[index] = y[rows[i]]
    }
  }

  #copyGround(rows: Int32Array, count: number, { x, y }: Metres, isForced: boolean): void {
    const { left, top, unitsPerMetre } = this.#space
    const { entity } = this.#rows.columns
    const toX = this.position.x
    const toY = this.down
    const knownX = this.#knownX
    const knownY = this.#knownY
    const mask = this.#mask
    for (let i = 0; i < count; i++) {
      const row = rows[i]
      const index = entity[row] & mask
      if (!isForced && (toX[index] !== knownX[row] || toY[index] !== knownY[row])) continue
      toX[index] = left + x[row] * unitsPerMetre
      toY[index] = top + y[row] * unitsPerMetre
      // Read back, since the column may round.
      knownX[row] = toX[index]
      knownY[row] = toY[index]
    }
  }

  #copyHeights(rows: Int32Array, count: number, heights: GameColumn): void {
    const { entity } = this.#rows.columns
    for (let i = 0; i < count; i++) heights[entity[rows[i]] & this.#mask] = this.#space.height
  }

  #copyVelocities(rows: Int32Array, count: number, velocity: VectorColumns): void {
    const { unitsPerMetre, up, down } = this.#space
    const { entity } = this.#rows.columns
    const { vx, vy } = this.#bodies.walkers
    const toX = velocity.x
    const toY = velocity[down] as GameColumn
    const rise = up && velocity[up]
    for (let i = 0; i < count; i++) {
      const index = entity[rows[i]] & this.#mask
      toX[index] = vx[rows[i]] * unitsPerMetre
      toY[index] = vy[rows[i]] * unitsPerMetre
      if (rise) rise[index] = 0
    }
  }
}
