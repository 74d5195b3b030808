import { CellGrid } from './cell-grid.ts'
import type { CellMap, CellMapState } from './cell-map.ts'
import { type CellBox, cellsUnder, checkArea, forEachCell } from './cells.ts'
import type { Area, MapFeatures } from './features.ts'
import { Ground } from './ground.ts'
import { type CellMapOptions, resolveMapOptions } from './map-options.ts'

/** Makes a map. Throws if an option is wrong, naming it, or if the map is over the size limit. */
export const createCellMap = (options: CellMapOptions): CellMap => new EditableMap(options)

export class EditableMap extends CellGrid implements CellMap {
  readonly features: MapFeatures

  readonly #doors: CellBox[]
  readonly #doorByName: Map<string, number>
  readonly #doorOfCell: Map<number, number>
  /** The ground of each door when it is open, and of each edited cell as it was made. */
  readonly #doorGround: Ground[]
  readonly #edits = new Map<number, Ground>()
  /** How many layers cover each cell that has any. */
  readonly #layers = new Map<number, number>()
  /** The ground beneath each covered cell that is not part of a door. */
  readonly #beneath = new Map<number, Ground>()
  readonly #isOpen: boolean[]
  #fingerprint: number | undefined

  constructor(options: CellMapOptions) {
    const resolved = resolveMapOptions(options)
    const { boxes, byName, ofCell } = cutDoors(resolved)
    super(resolved, boxes)
    this.features = resolved.features
    this.#doors = boxes
    this.#doorByName = byName
    this.#doorOfCell = ofCell
    this.#doorGround = boxes.map((_, door) => this.ground[this.#firstCell(door)] as Ground)
    this.#isOpen = boxes.map(() => true)
    for (const [door, { open }] of this.features.doors.entries()) this.#setOpen(door, open)
  }

  isDoorOpen(door: string | number): boolean {
    return this.#isOpen[this.#doorIndex(door)]
  }

  setDoorOpen(door: string | number, open: boolean): void {
    this.#setOpen(this.#doorIndex(door), open)
  }

  setWall(area: Area, wall: boolean): void {
    checkArea(area, 'The area of a wall')
    forEachCell(cellsUnder(this, area), this.width, (cell) => {
      if ((this.#groundOf(cell) === Ground.Wall) !== wall && !this.#doorOfCell.has(cell))
        this.#toggleWall(cell)
    })
  }

  setCovered(cells: readonly number[], isCovered: boolean): void {
    const doors = new Set<number>()
    for (const cell of cells) {
      const before = this.#layers.get(cell) ?? 0
      const layers = Math.max(0, before + (isCovered ? 1 : -1))
      if (layers > 0) this.#layers.set(cell, layers)
      else this.#layers.delete(cell)
      if (before + layers !== 1) continue
      const door = this.#doorOfCell.get(cell)
      const ground = this.#groundOf(cell)
      if (door !== undefined) doors.add(door)
      else if (isCovered) this.#beneath.set(cell, ground)
      else this.#beneath.delete(cell)
      if (door === undefined && ground !== Ground.Wall) this.setGround(cell, isCovered ? Ground.Wall : ground)
    }
    for (const door of doors) this.#updateDoor(door)
  }

  save(): CellMapState {
    return {
      version: 1,
      fingerprint: this.#identify(),
      doors: Uint8Array.from(this.#doors, (_, door) => (this.isDoorOpen(door) ? 1 : 0)),
      edits: Uint32Array.from(this.#edits.keys()).sort(),
    }
  }

  load(state: CellMapState): void {
    if (state.version !== 1) throw new Error(`Cannot load a map state of version ${state.version}`)
    if (state.fingerprint !== this.#identify()) throw new Error('The state was saved from a different map')
    const edits = new Set(state.edits)
    const isEditable = (cell: number) => cell < this.ground.length && !this.#doorOfCell.has(cell)
    if (state.doors.length !== this.#doors.length || !state.edits.every(isEditable)) {
      throw new Error('The map state is damaged: its doors or edits do not fit the map')
    }
    for (const cell of this.#edits.keys()) if (!edits.has(cell)) this.#toggleWall(cell)
    for (const cell of edits) if (!this.#edits.has(cell)) this.#toggleWall(cell)
    for (const [door, open] of state.doors.entries()) this.setDoorOpen(door, open === 1)
  }

  #setOpen(door: number, open: boolean): void {
    this.#isOpen[door] = open
    this.#updateDoor(door)
  }

  #doorIndex(door: string | number): number {
    const index = typeof door === 'string' ? this.#doorByName.get(door) : door
    if (index !== undefined && this.#doors[index]) return index
    const names = this.features.doors.map(({ name }) => `"${name}"`).join(', ')
    throw new RangeError(`There is no door ${JSON.stringify(door)}. The map has ${names || 'none'}`)
  }

  #firstCell(door: number): number {
    return this.#doors[door].top * this.width + this.#doors[door].left
  }

  #updateDoor(door: number): void {
    const box = this.#doors[door]
    const [across, down] = [box.right - box.left, box.bottom - box.top]
    // The columns, or else the rows, along its width that have a covered cell.
    const covered = new Set<number>()
    forEachCell(box, this.width, (cell) => {
      if (this.#layers.has(cell))
        covered.add(across >= down ? cell % this.width : Math.floor(cell / this.width))
    })
    const ground =
      this.#isOpen[door] && covered.size < Math.max(across, down) ? this.#doorGround[door] : Ground.ClosedDoor
    if (this.ground[this.#firstCell(door)] !== ground) this.setDoorGround(door, ground)
  }

  /** A cell's own ground, whatever covers it. */
  #groundOf(cell: number): Ground {
    return this.#beneath.get(cell) ?? (this.ground[cell] as Ground)
  }

  #toggleWall(cell: number): void {
    const erasing = this.#groundOf(cell) === Ground.Wall
    const original = this.#edits.get(cell) ?? this.#groundOf(cell)
    const beneath = original === Ground.Wall ? Ground.Open : original
    if (!this.#edits.delete(cell)) this.#edits.set(cell, original)
    const ground = erasing ? beneath : Ground.Wall
    if (this.#beneath.has(cell)) this.#beneath.set(cell, ground)
    else this.setGround(cell, ground)
  }

  #identify(): number {
    if (this.#fingerprint !== undefined) return this.#fingerprint
    const mix = (hash: number, value: number) => Math.imul(hash ^ value, 0x01000193)
    const original = this.ground.slice()
    for (const [cell, ground] of [...this.#beneath, ...this.#edits]) original[cell] = ground
    for (const [cell, door] of this.#doorOfCell) original[cell] = this.#doorGround[door]
    let hash = mix(this.width, Math.round(this.cellSize * 1e6))
    for (let cell = 0; cell < original.length; cell++) {
      hash = mix(hash, original[cell] | (this.direction[cell] << 2) | (this.cost[cell] << 8))
    }
    this.#fingerprint = [...this.#doorOfCell.keys()].reduce(mix, hash) >>> 0
    return this.#fingerprint
  }
}

/** Claims each door's cells, through any wall, and gives them all the terrain of the first. */
function cutDoors(map: ReturnType<typeof resolveMapOptions>) {
  const { doors } = map.features
  const byName = new Map<string, number>()
  const ofCell = new Map<number, number>()
  const boxes = doors.map((area, door) => {
    if (byName.has(area.name)) throw new Error(`Two doors are named "${area.name}"`)
    byName.set(area.name, door)
    const box = cellsUnder(map, area)
    const first = box.top * map.width + box.left
    const ground = map.ground[first] === Ground.PanicOnly ? Ground.PanicOnly : Ground.Open
    forEachCell(box, map.width, (cell) => {
      const other = ofCell.get(cell)
      if (other !== undefined) throw new Error(`Doors "${doors[other].name}" and "${area.name}" overlap`)
      ofCell.set(cell, door)
      map.ground[cell] = ground
      map.cost[cell] = map.cost[first]
      map.direction[cell] = map.direction[first]
    })
    return box
  })
  return { boxes, byName, ofCell }
}
