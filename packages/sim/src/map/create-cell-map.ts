import { type CellMap, type CellMapState, Ground } from './cell-map.ts'
import { CellMask } from './cell-mask.ts'
import { type CellBox, cellsUnder, checkArea, forEachCell, nearestCentre } from './cells.ts'
import type { Area, MapFeatures, Point } from './features.ts'
import { type CellMapOptions, resolveMapOptions } from './map-options.ts'
import { joinPatches, labelRegions, type Patches } from './patches.ts'
import { Rectangles, terrainOf } from './rectangles.ts'

/** Makes a map. Throws if an option is wrong, naming it, or if the map is over the size limit. */
export const createCellMap = (options: CellMapOptions): CellMap => new EditableMap(options)

class EditableMap implements CellMap {
  readonly width: number
  readonly height: number
  readonly cellSize: number
  readonly ground: Uint8Array
  readonly cost: Uint8Array
  readonly direction: Uint8Array
  readonly features: MapFeatures
  readonly obstacles: CellMask
  readonly hindrances: CellMask
  revision = 0
  openings = 0

  readonly #doors: CellBox[]
  readonly #doorByName = new Map<string, number>()
  readonly #doorOfCell = new Map<number, number>()
  /** The ground of each door when it is open, and of each edited cell as it was made. */
  readonly #doorGround: Ground[]
  readonly #edits = new Map<number, Ground>()
  readonly #rectangles: Rectangles
  readonly #line = new Float64Array(4)
  #fingerprint: number | undefined
  #patchOf: Int32Array | undefined
  #joined: Patches | undefined
  #calmRegions: Int32Array | undefined
  #panicRegions: Int32Array | undefined

  constructor(options: CellMapOptions) {
    const resolved = resolveMapOptions(options)
    this.width = resolved.width
    this.height = resolved.height
    this.cellSize = resolved.cellSize
    this.ground = resolved.ground
    this.cost = resolved.cost
    this.direction = resolved.direction
    this.features = resolved.features
    this.#doors = this.features.doors.map((_, door) => this.#cutDoor(door))
    this.#doorGround = this.#doors.map((_, door) => this.ground[this.#firstCell(door)] as Ground)
    this.obstacles = new CellMask(this)
    this.hindrances = new CellMask(this)
    for (let cell = 0; cell < this.ground.length; cell++) if (this.#isHindrance(cell)) this.#updateMasks(cell)
    this.#rectangles = new Rectangles(this, this.#doors)
    for (const [door, { open }] of this.features.doors.entries()) this.setDoorOpen(door, open)
  }

  cellAt(x: number, y: number): number {
    const column = x / this.cellSize
    const row = y / this.cellSize
    const inside = column >= 0 && row >= 0 && column < this.width && row < this.height
    return inside ? (row | 0) * this.width + (column | 0) : -1
  }

  groundAt(x: number, y: number): Ground {
    const cell = this.cellAt(x, y)
    return cell < 0 ? Ground.Wall : (this.ground[cell] as Ground)
  }

  lineOfSight(x0: number, y0: number, x1: number, y1: number): boolean {
    const line = this.#line
    line[0] = x0
    line[1] = y0
    line[2] = x1
    line[3] = y1
    return !this.obstacles.meets(line)
  }

  nearestOpen(x: number, y: number, { within = Infinity, panic = false } = {}): Point | undefined {
    if (!Number.isFinite(x + y)) throw new RangeError(`nearestOpen needs a finite position, not ${x}, ${y}`)
    const worst = panic ? Ground.PanicOnly : Ground.Open
    return this.groundAt(x, y) <= worst ? { x, y } : nearestCentre(this, { x, y }, within, worst)
  }

  regionAt(x: number, y: number, panic = false): number {
    const cell = this.cellAt(x, y)
    return cell < 0 ? 0 : this.regionOfCell(cell, panic)
  }

  isDoorOpen(door: string | number): boolean {
    return this.ground[this.#firstCell(this.#doorIndex(door))] !== Ground.ClosedDoor
  }

  setDoorOpen(door: string | number, open: boolean): void {
    if (this.isDoorOpen(door) === open) return
    const index = this.#doorIndex(door)
    forEachCell(this.#doors[index], this.width, (cell) => {
      this.ground[cell] = open ? this.#doorGround[index] : Ground.ClosedDoor
      this.#updateMasks(cell)
    })
    if (this.#joined) this.#joined.closed[this.#joined.patchOf[this.#firstCell(index)]] = open ? 0 : 1
    this.#changed(open)
  }

  setWall(area: Area, wall: boolean): void {
    checkArea(area, 'The area of a wall')
    forEachCell(cellsUnder(this, area), this.width, (cell) => {
      if ((this.ground[cell] === Ground.Wall) !== wall && !this.#doorOfCell.has(cell)) this.#toggleWall(cell)
    })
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

  patches(): Patches {
    if (this.#joined) return this.#joined
    this.#patchOf ??= new Int32Array(this.ground.length)
    const joined = joinPatches(this, this.#rectangles.all(), this.#patchOf)
    for (let door = 0; door < this.#doors.length; door++) {
      joined.closed[joined.patchOf[this.#firstCell(door)]] = this.isDoorOpen(door) ? 0 : 1
    }
    this.#joined = joined
    return joined
  }

  regionOfCell(cell: number, panic: boolean): number {
    const patches = this.patches()
    const patch = patches.patchOf[cell]
    if (patch < 0) return 0
    if (panic) this.#panicRegions ??= labelRegions(patches, true)
    else this.#calmRegions ??= labelRegions(patches, false)
    return (panic ? this.#panicRegions : this.#calmRegions)?.[patch] ?? 0
  }

  /** Claims a door's cells, through any wall, and gives them all the terrain of the first. */
  #cutDoor(door: number): CellBox {
    const { name } = this.features.doors[door]
    if (this.#doorByName.has(name)) throw new Error(`Two doors are named "${name}"`)
    this.#doorByName.set(name, door)
    const box = cellsUnder(this, this.features.doors[door])
    const first = box.top * this.width + box.left
    const ground = this.ground[first] === Ground.PanicOnly ? Ground.PanicOnly : Ground.Open
    forEachCell(box, this.width, (cell) => {
      const other = this.#doorOfCell.get(cell)
      if (other !== undefined)
        throw new Error(`Doors "${this.features.doors[other].name}" and "${name}" overlap`)
      this.#doorOfCell.set(cell, door)
      this.ground[cell] = ground
      this.cost[cell] = this.cost[first]
      this.direction[cell] = this.direction[first]
    })
    return box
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

  #toggleWall(cell: number): void {
    const erasing = this.ground[cell] === Ground.Wall
    const original = this.#edits.get(cell) ?? (this.ground[cell] as Ground)
    const beneath = original === Ground.Wall ? Ground.Open : original
    this.ground[cell] = erasing ? beneath : Ground.Wall
    this.#updateMasks(cell)
    if (!this.#edits.delete(cell)) this.#edits.set(cell, original)
    this.#rectangles.markChanged(cell)
    this.#joined = undefined
    this.#changed(erasing)
  }

  #isHindrance(cell: number): boolean {
    return this.ground[cell] !== Ground.Open || terrainOf(this, cell) !== 1
  }

  #updateMasks(cell: number): void {
    const row = (cell / this.width) | 0
    this.obstacles.set(cell - row * this.width, row, this.ground[cell] >= Ground.Wall)
    this.hindrances.set(cell - row * this.width, row, this.#isHindrance(cell))
  }

  #changed(opened: boolean): void {
    this.revision++
    if (opened) this.openings++
    this.#calmRegions = undefined
    this.#panicRegions = undefined
  }

  #identify(): number {
    if (this.#fingerprint !== undefined) return this.#fingerprint
    const mix = (hash: number, value: number) => Math.imul(hash ^ value, 0x01000193)
    const original = this.ground.slice()
    for (const [cell, ground] of this.#edits) original[cell] = ground
    for (const [cell, door] of this.#doorOfCell) original[cell] = this.#doorGround[door]
    let hash = mix(this.width, Math.round(this.cellSize * 1e6))
    for (let cell = 0; cell < original.length; cell++) {
      hash = mix(hash, original[cell] | (this.direction[cell] << 2) | (this.cost[cell] << 8))
    }
    this.#fingerprint = [...this.#doorOfCell.keys()].reduce(mix, hash) >>> 0
    return this.#fingerprint
  }
}
