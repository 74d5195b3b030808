import { wallMargin } from '../../map/body-size.ts'
import type { Point } from '../../map/index.ts'
import * as measures from '../measures.ts'
import type { Clearance } from './clearance.ts'

const BODY_RADIUS = measures.BODY_RADIUS

/** Metres that the centre of someone who has turned sideways keeps from a wall. */
const SIDEWAYS_MARGIN = 0.06
/** A line this close to a cell's corner touches the cells on both sides of it. */
const CORNER = 1e-9
/** Metres by which a large body's move may end nearer to a wall than its margin. */
const GIVE = 0.05

interface Size {
  readonly girth: number
}

/**
 * One person's straight move, and what walls do to it. Values travel in fields because V8 allocates for
 * each fraction passed to a function that it does not inline.
 */
export class Motion {
  /** The start, on open ground. */
  x = 0.5
  y = 0.5
  /** The displacement. */
  dx = 0.5
  dy = 0.5
  /** What `findWall` found: the distance to the wall, and the unit vector away from it. */
  wallDistance = 0.5
  awayX = 0.5
  awayY = 0.5
  /** Whether the person has turned sideways to squeeze by someone. */
  isSideways = false
  radius = BODY_RADIUS
  readonly #walls: Clearance
  /** Centres keep this far from walls: less than a body on a fine map, so that every open cell can be passed. */
  readonly #usualMargin: number = 0.5
  #margin = 0.5
  /** A large body's move may not end nearer to a wall than this. */
  #least = 0.5

  constructor(walls: Clearance) {
    this.#walls = walls
    this.#margin = this.#usualMargin = wallMargin(BODY_RADIUS, walls.cellSize)
  }

  /** Turns by so many steps of a whole turn. Someone who turned back at once would jump off the wall. */
  turnSideways(steps: number, wholeTurn: number): void {
    const gain = this.#margin - SIDEWAYS_MARGIN - Math.max(0, this.radius - BODY_RADIUS)
    this.isSideways = steps >= wholeTurn
    this.#margin -= Math.max(0, gain) * Math.min(1, steps / wholeTurn)
  }

  /** Starts a move of no length. */
  startAt(body: Point & Size): void {
    this.x = body.x
    this.y = body.y
    this.dx = this.dy = 0
    this.isSideways = false
    this.fit(body)
  }

  /** Call it before each move, unless every body has the usual size. */
  fit({ girth }: Size): void {
    this.radius = BODY_RADIUS + girth
    this.#margin = girth === 0 ? this.#usualMargin : wallMargin(this.radius, this.#walls.cellSize)
  }

  /** Looks for the closest wall within a body's radius of the end of the move, which is on open ground. */
  findWall(): boolean {
    const { cells, pitch, cellSize, cellsPerMetre, width, height } = this.#walls
    const { radius } = this
    const x = this.x + this.dx
    const y = this.y + this.dy
    const left = Math.max(-1, Math.floor((x - radius) * cellsPerMetre))
    const right = Math.min(width, Math.floor((x + radius) * cellsPerMetre))
    const top = Math.max(-1, Math.floor((y - radius) * cellsPerMetre))
    const bottom = Math.min(height, Math.floor((y + radius) * cellsPerMetre))
    let closest = radius * radius
    let found = false
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (cells[(row + 1) * pitch + column + 1] !== 0) continue
        const awayX = x - Math.max(column * cellSize, Math.min((column + 1) * cellSize, x))
        const awayY = y - Math.max(row * cellSize, Math.min((row + 1) * cellSize, y))
        const squared = awayX * awayX + awayY * awayY
        if (squared >= closest) continue
        closest = squared
        found = true
        // Exactly on the wall's edge, the way out is away from the cell's centre.
        this.awayX = squared > 0 ? awayX : x - (column + 0.5) * cellSize
        this.awayY = squared > 0 ? awayY : y - (row + 0.5) * cellSize
      }
    }
    if (!found) return false
    const length = Math.sqrt(this.awayX * this.awayX + this.awayY * this.awayY)
    this.wallDistance = Math.sqrt(closest)
    this.awayX /= length
    this.awayY /= length
    return true
  }

  /** Bends and shortens the move until it meets no wall and ends clear of them. */
  slide(): void {
    if (this.radius > BODY_RADIUS) this.#slideLarge()
    else this.#slideCentre()
  }

  /** Cancels the move if it meets a wall. */
  cancelIfBlocked(): void {
    if (!this.#trace()) this.dx = this.dy = 0
  }

  /** A large body must also stay out of gaps that its centre could pass. */
  #slideLarge(): void {
    const { dx, dy } = this
    this.dx = this.dy = 0
    // One that has grown into a wall may stay as deep, in notches so that it cannot creep deeper.
    const depth = this.findWall() ? this.#margin - this.wallDistance : 0
    this.#least = this.#margin - GIVE * Math.max(1, Math.ceil(depth / GIVE - 1e-3))
    this.#margin = this.#least + GIVE
    // The move ends with the first piece that leads into a wall, so that a long one leaps no gap.
    const pieces = Math.ceil(Math.sqrt(dx * dx + dy * dy) / (this.radius / 2))
    let clear = 0
    for (; clear < pieces; clear++) {
      this.dx = (dx * (clear + 1)) / pieces
      this.dy = (dy * (clear + 1)) / pieces
      if (this.#endsTooNear()) break
    }
    this.#slideCentre()
    if (!this.#endsTooNear()) return
    this.dx = clear > 0 ? (dx * clear) / pieces : 0
    this.dy = clear > 0 ? (dy * clear) / pieces : 0
    this.cancelIfBlocked()
  }

  #endsTooNear(): boolean {
    return (
      !this.#walls.isOpen(this.x + this.dx, this.y + this.dy) ||
      (this.findWall() && this.wallDistance < this.#least)
    )
  }

  #slideCentre(): void {
    let tries = 0
    while (!this.#trace()) if (++tries === 4) this.dx = this.dy = 0
    for (let pushes = 0; pushes < 2 && this.findWall() && this.wallDistance < this.#margin; pushes++) {
      const { dx, dy } = this
      this.dx += this.awayX * (this.#margin - this.wallDistance)
      this.dy += this.awayY * (this.#margin - this.wallDistance)
      if (this.#trace()) continue
      this.dx = dx
      this.dy = dy
      return
    }
  }

  /**
   * Follows the move cell by cell to its end as that will be stored. Steps are never diagonal, so there is no
   * slipping between two walls that touch at a corner. At a wall it cuts the part of the move that leads
   * into it, and returns false.
   */
  #trace(): boolean {
    const { cells, pitch, cellSize } = this.#walls
    const { x, y } = this
    const endX = Math.fround(x + this.dx)
    const endY = Math.fround(y + this.dy)
    const dx = endX - x
    const dy = endY - y
    const lastColumn = Math.floor(endX / cellSize)
    const lastRow = Math.floor(endY / cellSize)
    const stepX = dx > 0 ? 1 : -1
    const stepY = dy > 0 ? 1 : -1
    let column = (x / cellSize) | 0
    let row = (y / cellSize) | 0
    while (column !== lastColumn || row !== lastRow) {
      const toEdgeX = Math.abs((dx > 0 ? column + 1 : column) * cellSize - x)
      const toEdgeY = Math.abs((dy > 0 ? row + 1 : row) * cellSize - y)
      // Positive where the edge of the row comes before that of the column.
      const rowFirst =
        row === lastRow ? -1 : column === lastColumn ? 1 : toEdgeX * Math.abs(dy) - toEdgeY * Math.abs(dx)
      const cell = (row + 1) * pitch + column + 1
      if (rowFirst < CORNER && cells[cell + stepX] === 0)
        this.dx = stepX * Math.max(0, toEdgeX - this.#margin)
      else if (rowFirst > -CORNER && cells[cell + stepY * pitch] === 0)
        this.dy = stepY * Math.max(0, toEdgeY - this.#margin)
      else {
        if (rowFirst < 0) column += stepX
        else row += stepY
        continue
      }
      return false
    }
    this.dx = dx
    this.dy = dy
    return true
  }
}
