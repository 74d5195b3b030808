import type { Area, Point } from './features.ts'

/** The most cells along one side of a map. */
export const MAX_MAP_SIDE = 16_384
/** The most cells in a map, as in one of 8,192 by 4,096. */
export const MAX_MAP_CELLS = 33_554_432

/** Cells across and down, and metres along a cell's side. */
export interface MapSize {
  readonly width: number
  readonly height: number
  readonly cellSize: number
}

export interface Grid extends MapSize {
  readonly ground: Uint8Array
}

/** All that is known of each cell, as a `CellMap` has it. */
export interface Layers extends Grid {
  readonly cost: Uint8Array
  readonly direction: Uint8Array
}

/** Columns `left` up to `right` and rows `top` up to `bottom`, the ends excluded. */
export interface CellBox {
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
}

/** Keeps an edge that rounding has moved a hair past a cell border out of the next cell. */
const HAIR = 1e-6

/** Throws unless a map may have this size. Call it before allocating cells. */
export function checkMapSize(width: number, height: number): void {
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1) {
    throw new RangeError(`A map's width and height must be whole numbers from 1, not ${width} and ${height}`)
  }
  if (width > MAX_MAP_SIDE || height > MAX_MAP_SIDE || width * height > MAX_MAP_CELLS) {
    throw new RangeError(
      `A map of ${width} by ${height} cells is over the limit of ${MAX_MAP_SIDE} a side and ${MAX_MAP_CELLS} in all`,
    )
  }
}

export function checkArea({ x, y, width, height }: Area, what: string): void {
  if (![x, y, width, height].every(Number.isFinite) || width < 0 || height < 0) {
    throw new RangeError(
      `${what} needs a finite x and y and a width and height from 0, not ${x}, ${y}, ${width} and ${height}`,
    )
  }
}

/** The map's cells that an area overlaps. An area without width or height still has the cells it lies in. */
export function cellsUnder(grid: MapSize, area: Area): CellBox {
  const left = Math.floor(area.x / grid.cellSize + HAIR)
  const top = Math.floor(area.y / grid.cellSize + HAIR)
  const right = Math.max(left + 1, Math.ceil((area.x + area.width) / grid.cellSize - HAIR))
  const bottom = Math.max(top + 1, Math.ceil((area.y + area.height) / grid.cellSize - HAIR))
  return {
    left: Math.max(left, 0),
    top: Math.max(top, 0),
    right: Math.min(right, grid.width),
    bottom: Math.min(bottom, grid.height),
  }
}

/** A box with a margin of cells all round, cut to the map. */
export const widen = (box: CellBox, cells: number, map: MapSize): CellBox => ({
  left: Math.max(0, box.left - cells),
  top: Math.max(0, box.top - cells),
  right: Math.min(map.width, box.right + cells),
  bottom: Math.min(map.height, box.bottom + cells),
})

export const isEmptyBox = (box: CellBox) => box.left >= box.right || box.top >= box.bottom

export function forEachCell(box: CellBox, width: number, visit: (cell: number) => void): void {
  for (let row = box.top; row < box.bottom; row++) {
    for (let column = box.left; column < box.right; column++) visit(row * width + column)
  }
}

/** The nearest centre of a cell that passes a test, searched in growing square rings. */
export function nearestCentre(
  grid: MapSize,
  from: Point,
  within: number,
  accepts: (cell: number) => boolean,
): Point | undefined {
  const { width, height, cellSize } = grid
  const x = from.x / cellSize
  const y = from.y / cellSize
  const column = Math.min(Math.max(Math.floor(x), 0), width - 1)
  const row = Math.min(Math.max(Math.floor(y), 0), height - 1)
  let nearest: Point | undefined
  let least = within / cellSize
  for (let ring = 0; ring - 0.5 <= least && ring < Math.max(width, height); ring++) {
    for (let r = Math.max(row - ring, 0); r <= Math.min(row + ring, height - 1); r++) {
      const whole = Math.abs(r - row) === ring
      const first = whole ? Math.max(column - ring, 0) : column - ring
      for (let c = first; c <= column + ring && c < width; c += whole ? 1 : 2 * ring) {
        if (c < 0 || !accepts(r * width + c)) continue
        const distance = Math.sqrt((c + 0.5 - x) * (c + 0.5 - x) + (r + 0.5 - y) * (r + 0.5 - y))
        if (nearest ? distance >= least : distance > least) continue
        least = distance
        nearest = { x: (c + 0.5) * cellSize, y: (r + 0.5) * cellSize }
      }
    }
  }
  return nearest
}
