import { CellGrid } from './cell-grid.ts'
import type { MapView } from './cell-map.ts'
import { forEachCell, widen } from './cells.ts'
import { Ground } from './ground.ts'

/**
 * Where the centre of a body can be: a map with its walls thickened, and with the costs of the body's kind, in
 * which 0 is wall. A cell is open if a disc some cells across fits there. With an even number, that disc is
 * centred on the cell's bottom right corner, so that it passes a gap of just its width.
 */
export class BodyMap extends CellGrid {
  readonly #source: MapView
  readonly #insets: number[]
  #sourceRevision: number

  constructor(source: MapView, across: number, cost = source.cost) {
    const { width, height, cellSize, direction } = source
    const insets = discInsets(across)
    const ground = source.ground.map((_, cell) => erodedGround(source, insets, cost, cell))
    super({ width, height, cellSize, cost, direction, ground }, [])
    this.floors = source.floors
    this.across = across
    this.#source = source
    this.#insets = insets
    this.#sourceRevision = source.revision
  }

  /** Catches up with the source's doors and walls. */
  follow(): void {
    if (this.#sourceRevision !== this.#source.revision) this.#redo()
  }

  #redo(): void {
    const source = this.#source
    // A link may have opened or closed.
    if (this.floors) this.rejoin(Ground.Open)
    for (const box of source.changesSince(this.#sourceRevision)) {
      forEachCell(widen(box, this.#insets.length >> 1, this), this.width, (cell) => {
        const ground = erodedGround(source, this.#insets, this.cost, cell)
        if (ground !== this.ground[cell]) this.setGround(cell, ground)
      })
    }
    this.#sourceRevision = source.revision
  }
}

/** For each row of the square round a disc, the cells at either end that the disc does not touch. */
function discInsets(across: number): number[] {
  const radius = across / 2
  return Array.from({ length: across }, (_, row) => {
    const fromCentre = Math.max(0, Math.abs(row + 0.5 - radius) - 0.5)
    return Math.floor(radius - Math.sqrt(radius * radius - fromCentre * fromCentre))
  })
}

function erodedGround(
  { width, ground, obstacles }: MapView,
  insets: number[],
  cost: Uint8Array,
  cell: number,
): Ground {
  if (cost[cell] === 0) return Ground.Wall
  const across = insets.length
  const left = (cell % width) - ((across - 1) >> 1)
  const top = Math.floor(cell / width) - ((across - 1) >> 1)
  for (let row = 0; row < across; row++)
    if (obstacles.hasAny(top + row, left + insets[row], left + across - insets[row])) return Ground.Wall
  return ground[cell] as Ground
}
