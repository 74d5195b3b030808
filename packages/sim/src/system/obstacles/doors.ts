import { cellsUnder, forEachCell } from '../../map/cells.ts'
import type { CellMap, Door } from '../../map/index.ts'

/** The doors that a game has added and removed. A closed one covers the map's cells. */
export class Doors {
  /** In metres. The list is replaced at each change. */
  added: readonly Door[] = []
  /** The names of the map's own doors that have been removed. */
  removed: readonly string[] = []
  readonly #map: CellMap

  constructor(map: CellMap) {
    this.#map = map
  }

  /** The map's own that are left, and then those that were added, as they are now. */
  list(): Door[] {
    const map = this.#map
    const own = map.features.doors.map((door, index) => ({ ...door, open: map.isDoorOpen(index) }))
    return [...own.filter(({ name }) => !this.removed.includes(name)), ...this.added]
  }

  /** It is cut through any wall. */
  add(door: Door): void {
    if (this.list().some(({ name }) => name === door.name))
      throw new RangeError(`there is a door "${door.name}" already`)
    if (this.#cellsOf(door).length === 0) throw new RangeError(`the door "${door.name}" is not on the map`)
    this.load([...this.added, door], this.removed)
    this.#map.setWall(door, false)
  }

  /** The doorway stays, open. */
  remove(door: string | number): void {
    this.setOpen(door, true)
    const added = this.added.filter(({ name }) => name !== door)
    this.load(added, added.length < this.added.length ? this.removed : [...this.removed, this.#nameOf(door)])
  }

  setOpen(door: string | number, open: boolean): void {
    if (this.added.some(({ name }) => name === door))
      this.load(
        this.added.map((each) => (each.name === door ? { ...each, open } : each)),
        this.removed,
      )
    else if (this.removed.includes(this.#nameOf(door)))
      throw new RangeError(`the door "${this.#nameOf(door)}" has been removed`)
    else this.#map.setDoorOpen(door, open)
  }

  load(added: readonly Door[], removed: readonly string[]): void {
    // The new come first, so that ground which stays covered does not change.
    for (const door of added)
      if (!door.open && !this.added.includes(door)) this.#map.setCovered(this.#cellsOf(door), true)
    for (const door of this.added)
      if (!door.open && !added.includes(door)) this.#map.setCovered(this.#cellsOf(door), false)
    this.added = added
    this.removed = removed
  }

  #nameOf(door: string | number): string {
    return typeof door === 'string' ? door : this.#map.features.doors[door]?.name
  }

  #cellsOf(door: Door): number[] {
    const cells: number[] = []
    forEachCell(cellsUnder(this.#map, door), this.#map.width, (cell) => cells.push(cell))
    return cells
  }
}
