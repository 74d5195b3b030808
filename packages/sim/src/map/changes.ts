import { type CellBox, type MapSize, widen } from './cells.ts'

/** Changes are noted for squares of this many cells a side. */
const TILE = 16

/** Where a map has changed, so that whatever was derived from it is redone only there. */
export class Changes {
  readonly #map: MapSize
  readonly #across: number
  /** By tile, and by row of tiles: the revision that last changed it. */
  readonly #revisions: Float64Array
  readonly #rows: Float64Array

  constructor(map: MapSize) {
    this.#map = map
    this.#across = Math.ceil(map.width / TILE)
    this.#rows = new Float64Array(Math.ceil(map.height / TILE))
    this.#revisions = new Float64Array(this.#across * this.#rows.length)
  }

  note(column: number, row: number, revision: number): void {
    this.#revisions[Math.floor(row / TILE) * this.#across + Math.floor(column / TILE)] = revision
    this.#rows[Math.floor(row / TILE)] = revision
  }

  /** Boxes that hold every cell that has changed after a revision, from the top down. */
  since(revision: number): CellBox[] {
    const across = this.#across
    const boxes: CellBox[] = []
    for (let row = 0; row < this.#rows.length; row++) {
      if (this.#rows[row] <= revision) continue
      for (let from = 0; from < across; from++) {
        let to = from
        while (to < across && this.#revisions[row * across + to] > revision) to++
        const box = { left: from * TILE, top: row * TILE, right: to * TILE, bottom: (row + 1) * TILE }
        if (to > from) boxes.push(widen(box, 0, this.#map))
        from = to
      }
    }
    return boxes
  }
}
