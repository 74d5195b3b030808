import type { Allocate } from '../../threads/index.ts'
import * as measures from '../measures.ts'

const SQUARE = measures.SQUARE

const PER_METRE = 1 / SQUARE

// Offsets into a square's row. On a large map each row is a miss of the cache, so one holds all that is known.
/** Twice the number of people, and 1 more in or near a narrow gap. */
const TALLY = 0
/** 1 more than the id at the head of the grid's list. */
const FIRST = 1
const ROW = 2

/** A point in metres, and the people per square metre that were measured there. */
export interface DensityProbe {
  readonly x: number
  readonly y: number
  density: number
}

/** Squares along a side, with an empty border so that every square in use has eight neighbours. */
const squaresAlong = (metres: number) => Math.ceil(metres / SQUARE) + 3

/** Watchers are also counted by runs of 2⁵ squares, which stay in cache and settle most questions. */
const BAND_BITS = 5
const bandsIn = (width: number, height: number) =>
  ((squaresAlong(width) * squaresAlong(height)) >> BAND_BITS) + 1

/** The storage for a map of some width and height in metres: the rows, the surpluses, then the watchers. */
export const allocateSquares = (width: number, height: number, allocate: Allocate) =>
  allocate(Int32Array, squaresAlong(width) * squaresAlong(height) * (ROW + 2) + bandsIn(width, height))

/** What is known of each square of the map: how many are in it, who is first, and whether it is narrow. */
export class Squares {
  readonly columns: number = 0
  readonly rows: number = 0
  readonly table: Int32Array
  readonly #surpluses: Int32Array
  /** How many people at full detail are in each square, and the sums of that by band. */
  readonly #watchers: Int32Array
  readonly #bands: Int32Array

  constructor(width: number, height: number, table: Int32Array) {
    this.columns = squaresAlong(width)
    this.rows = squaresAlong(height)
    this.table = table
    const count = this.columns * this.rows
    this.#surpluses = table.subarray(count * ROW)
    this.#watchers = table.subarray(count * (ROW + 1))
    this.#bands = table.subarray(count * (ROW + 2))
  }

  /** The square of a point that is on the map, or less than a square beyond it. */
  squareAt(x: number, y: number): number {
    return (Math.imul(y * PER_METRE + 1, this.columns) + ((x * PER_METRE + 1) | 0)) | 0
  }

  countIn(square: number): number {
    return this.table[square * ROW + TALLY] >> 1
  }

  addToCount(square: number, people: number): void {
    this.table[square * ROW + TALLY] += 2 * people
  }

  /** The quarters of a person's ground that the square's bodies take beyond one person's each. */
  surplusIn(square: number): number {
    return this.#surpluses[square]
  }

  addToSurplus(square: number, quarters: number): void {
    this.#surpluses[square] += quarters
  }

  /** Whether someone at full detail is in the square or beside it. */
  isWatched(square: number): boolean {
    const { columns } = this
    const bands = this.#bands
    const watchers = this.#watchers
    for (let at = square - columns; at <= square + columns; at += columns) {
      if (bands[(at - 1) >> BAND_BITS] + bands[(at + 1) >> BAND_BITS] === 0) continue
      if (watchers[at - 1] + watchers[at] + watchers[at + 1] > 0) return true
    }
    return false
  }

  addWatchers(square: number, people: number): void {
    this.#watchers[square] += people
    this.#bands[square >> BAND_BITS] += people
  }

  /** Forgets everyone, and keeps the bottlenecks. */
  clear(): void {
    for (let square = 0; square < this.columns * this.rows; square++) {
      this.addToCount(square, -this.countIn(square))
      this.setFirst(square, -1)
    }
    this.table.fill(0, this.columns * this.rows * ROW)
  }

  /** The id at the head of the square's list, or -1. */
  firstIn(square: number): number {
    return this.table[square * ROW + FIRST] - 1
  }

  setFirst(square: number, id: number): void {
    this.table[square * ROW + FIRST] = id + 1
  }

  isBottleneck(square: number): boolean {
    return (this.table[square * ROW + TALLY] & 1) === 1
  }

  setBottleneck(square: number, isBottleneck: boolean): void {
    this.table[square * ROW + TALLY] = 2 * this.countIn(square) + Number(isBottleneck)
  }

  /** How many people are in a square and the eight around it. */
  countAround(square: number): number {
    const { columns } = this
    let count = 0
    for (let at = square - columns; at <= square + columns; at += columns)
      for (let beside = at - 1; beside <= at + 1; beside++) count += this.countIn(beside)
    return count
  }

  /** Blends between the four nearest squares. */
  measureDensity(probe: DensityProbe): void {
    const { columns } = this
    const across = probe.x * PER_METRE + 0.5
    const down = probe.y * PER_METRE + 0.5
    probe.density = 0
    if (!(across >= 0 && down >= 0 && across < columns - 1 && down < this.rows - 1)) return
    const at = (down | 0) * columns + (across | 0)
    const right = across - (across | 0)
    const upper = this.countIn(at) * (1 - right) + this.countIn(at + 1) * right
    const lower = this.countIn(at + columns) * (1 - right) + this.countIn(at + columns + 1) * right
    probe.density = (upper + (lower - upper) * (down - (down | 0))) * PER_METRE * PER_METRE
  }
}
