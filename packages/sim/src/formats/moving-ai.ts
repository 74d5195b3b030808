import { checkMapSize } from '../map/cells.ts'
import { type CellMap, createCellMap, Ground, type Point } from '../map/index.ts'
import { within } from '../within.ts'
import { checkText, linesOf, MAX_MAP_CHARACTERS, quote } from './text.ts'

const SWAMP_COST = 3
/** Water cannot be entered from land, so to someone on foot it is a wall. */
const BLOCKED = '@OTW'
const PASSABLE = '.GS'

const MAX_PROBLEM_CHARACTERS = 20_000_000

/** Reads a Moving AI `.map`. `cellSize` is in metres, by default 1. Errors name the line. */
export function readMovingAiMap(text: string, options: { cellSize?: number } = {}): CellMap {
  checkText(text, MAX_MAP_CHARACTERS)
  const lines = linesOf(text)
  const { width, height, number } = readHeader(lines)
  const ground = new Uint8Array(width * height)
  const cost = new Uint8Array(width * height).fill(1)
  let [y, last] = [0, number]
  const wrongHeight = (rows: string) =>
    new Error(`Line ${last}: the header gives a height of ${height}, but there are ${rows} rows`)
  for (const row of lines) {
    last = row.number
    if (y === height) throw wrongHeight('more')
    if (row.text.length !== width) {
      throw new Error(
        `Line ${row.number}: the header gives a width of ${width}, but the row has ${row.text.length} cells`,
      )
    }
    for (let x = 0; x < width; x++) {
      if (row.text[x] === '.') continue
      const mark = row.text[x].toUpperCase()
      if (BLOCKED.includes(mark)) ground[y * width + x] = Ground.Wall
      else if (mark === 'S') cost[y * width + x] = SWAMP_COST
      else if (mark !== 'G') {
        throw new Error(
          `Line ${row.number}, column ${x + 1}: ${quote(row.text[x])} is not one of ${PASSABLE}${BLOCKED}`,
        )
      }
    }
    y++
  }
  if (y < height) throw wrongHeight(`${y}`)
  return createCellMap({ width, height, cellSize: options.cellSize, ground, cost })
}

function readHeader(lines: ReturnType<typeof linesOf>) {
  const size: { width?: number; height?: number } = {}
  let last = 1
  // Not for...of, which would close the lines on leaving.
  for (let line = lines.next().value; line; line = lines.next().value) {
    const { text, number } = line
    last = number
    const [key, value, extra] = text.toLowerCase().split(/\s+/, 3)
    if (key === 'map' && value === undefined) {
      const { width, height } = size
      if (!width || !height)
        throw new Error(`Line ${number}: the header has no ${width ? 'height' : 'width'}`)
      within(`Line ${number}`, () => checkMapSize(width, height))
      return { width, height, number }
    }
    if (key === 'width' || key === 'height') {
      if (!/^0*[1-9]\d*$/.test(value) || extra) {
        throw new Error(`Line ${number}: the ${key} must be a whole number from 1, in ${quote(text)}`)
      }
      if (size[key]) throw new Error(`Line ${number}: the ${key} is given twice`)
      size[key] = Number(value)
    } else if (key !== 'type' || value !== 'octile') {
      throw new Error(
        `Line ${number}: expected "type octile", "height", "width" or "map", not ${quote(text)}`,
      )
    }
  }
  throw new Error(`Line ${last}: the file ends before the line "map"`)
}

/** One row of a `.scen` file. Positions are a cell's column and row; add 0.5 for its centre. */
export interface MovingAiProblem {
  readonly bucket: number
  /** The map's file name. */
  readonly map: string
  readonly width: number
  readonly height: number
  readonly start: Point
  readonly goal: Point
  /** The shortest way in cells, by straight and diagonal moves. */
  readonly optimum: number
}

/** A map's name may hold spaces, so it is whatever lies between the bucket and the last seven fields. */
const FIELDS_AFTER_NAME = ['width', 'height', 'start x', 'start y', 'goal x', 'goal y', 'optimal length']

/** Reads a Moving AI `.scen`. Errors name the line and the field. */
export function readMovingAiProblems(text: string): MovingAiProblem[] {
  checkText(text, MAX_PROBLEM_CHARACTERS)
  const lines = linesOf(text)
  const header = lines.next().value
  if (!/^version\s+1(\.0)?$/i.test(header?.text ?? '')) {
    throw new Error(`Line ${header?.number ?? 1}: expected "version 1", not ${quote(header?.text ?? '')}`)
  }
  return Array.from(lines, ({ text, number }) => {
    const fields = text.split(/\s+/)
    if (fields.length < 9) throw new Error(`Line ${number}: expected 9 fields, not ${fields.length}`)
    const read = (value: string, name: string) => {
      const whole = name !== 'optimal length'
      if ((whole ? /^\d+$/ : /^\d+(\.\d+)?(e[+-]?\d{1,2})?$/i).test(value)) return Number(value)
      throw new Error(
        `Line ${number}: the ${name} must be a ${whole ? 'whole ' : ''}number from 0, not ${quote(value)}`,
      )
    }
    const [width, height, x0, y0, x1, y1, optimum] = fields
      .slice(-7)
      .map((v, i) => read(v, FIELDS_AFTER_NAME[i]))
    if (Math.max(x0, x1) >= width || Math.max(y0, y1) >= height) {
      throw new Error(`Line ${number}: the start or goal lies outside the map of ${width} by ${height} cells`)
    }
    const map = fields.slice(1, -7).join(' ')
    return {
      bucket: read(fields[0], 'bucket'),
      map,
      width,
      height,
      start: { x: x0, y: y0 },
      goal: { x: x1, y: y1 },
      optimum,
    }
  })
}
