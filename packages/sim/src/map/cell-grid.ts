import type { MapView } from './cell-map.ts'
import { CellMask } from './cell-mask.ts'
import { type CellBox, forEachCell, type Layers, nearestCentre } from './cells.ts'
import { Changes } from './changes.ts'
import type { Point } from './features.ts'
import type { Floors } from './floors.ts'
import { Ground, ONE_WAY } from './ground.ts'
import { Patches } from './patches.ts'
import { blockAt, terrainOf } from './rectangles.ts'
import { Regions } from './regions.ts'

/** A map's cells, and the masks, patches and regions that follow from them. It takes the layers over. */
export class CellGrid implements MapView {
  readonly width: number
  readonly height: number
  readonly cellSize: number
  readonly ground: Uint8Array
  readonly cost: Uint8Array
  readonly direction: Uint8Array
  readonly dearest: number = 1
  readonly hasOneWay: boolean = false
  readonly obstacles: CellMask
  readonly hindrances: CellMask
  floors: Floors | undefined
  revision: number
  openings: number

  /** Cells across the bodies that it is for. */
  protected across = 1
  readonly #doors: readonly CellBox[]
  readonly #changes: Changes
  readonly #line = new Float64Array(4)
  #patches: Patches | undefined
  /** What the patches have yet to take in. */
  #isStale: boolean
  readonly #staleBlocks = new Set<number>()
  readonly #movedDoors = new Set<number>()
  /** For the calm, then for those in panic. */
  readonly #regions: (Regions | undefined)[] = [undefined, undefined]

  constructor(layers: Layers, doors: readonly CellBox[]) {
    this.width = layers.width
    this.height = layers.height
    this.cellSize = layers.cellSize
    this.ground = layers.ground
    this.cost = layers.cost
    this.direction = layers.direction
    this.#doors = doors
    // V8 takes a field that keeps its initialiser for a constant, and the first edit would undo most compiled code.
    this.revision = this.openings = 0
    this.#isStale = false
    this.obstacles = new CellMask(this)
    this.hindrances = new CellMask(this)
    for (let cell = 0; cell < this.ground.length; cell++) {
      if (!this.#isHindrance(cell)) continue
      this.#updateMasks(cell)
      if (this.direction[cell] > ONE_WAY) this.hasOneWay = true
      this.dearest = Math.max(this.dearest, this.cost[cell] * (this.direction[cell] ? 2 : 1))
    }
    this.#changes = new Changes(this)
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
    return this.groundAt(x, y) <= worst
      ? { x, y }
      : nearestCentre(this, { x, y }, within, (cell) => this.ground[cell] <= worst)
  }

  regionAt(x: number, y: number, panic = false): number {
    const cell = this.cellAt(x, y)
    return cell < 0 ? 0 : this.regionOfCell(cell, panic)
  }

  changesSince(revision: number): CellBox[] {
    return this.#changes.since(revision)
  }

  patches(): Patches {
    this.#patches ??= new Patches(this, this.#doors, this.across)
    if (this.#isStale) this.#redoPatches(this.#patches)
    return this.#patches
  }

  regionOfCell(cell: number, panic: boolean): number {
    const patches = this.patches()
    const patch = patches.patchOf[cell]
    if (!(patch >= 0)) return 0
    const regions = this.#regions[+panic] ?? new Regions(patches, panic)
    this.#regions[+panic] = regions
    return regions.ofPatch[patch]
  }

  /** Changes a cell that is not part of a door. */
  protected setGround(cell: number, ground: Ground): void {
    this.rejoin(ground)
    this.#write(cell, ground)
    if (this.#patches) this.#staleBlocks.add(blockAt(this, cell % this.width, Math.floor(cell / this.width)))
  }

  /** Has the patches mended when next asked for, since some way has become like this ground. */
  protected rejoin(ground: Ground): void {
    this.revision++
    if (ground < Ground.Wall) this.openings++
    this.#isStale = this.#patches !== undefined
  }

  /** Changes every cell of a door, which keeps its patch. */
  protected setDoorGround(door: number, ground: Ground): void {
    this.rejoin(ground)
    forEachCell(this.#doors[door], this.width, (cell) => this.#write(cell, ground))
    if (!this.#patches) return
    this.#patches.closed[door] = +(ground === Ground.ClosedDoor)
    this.#patches.terrain[door] = terrainOf(this, this.#doors[door].top * this.width + this.#doors[door].left)
    this.#movedDoors.add(door)
  }

  #redoPatches(patches: Patches): void {
    const blocks = [...this.#staleBlocks]
    const doors = [...this.#movedDoors]
    this.#isStale = false
    this.#staleBlocks.clear()
    this.#movedDoors.clear()
    const former = new Set(blocks.flatMap((block) => patches.ofBlock[block]))
    const besideFormer = [...former].flatMap((patch) => patches.neighboursOf(patch))
    const changed = [...doors, ...patches.redo(blocks)]
    const beside = [
      ...besideFormer.filter((patch) => !former.has(patch)),
      ...changed.flatMap((patch) => patches.neighboursOf(patch)),
    ]
    // A jump may join any two places.
    for (const [i, regions] of this.#regions.entries())
      if (this.floors || !regions?.mend(changed, beside)) this.#regions[i] = undefined
  }

  #write(cell: number, ground: Ground): void {
    this.ground[cell] = ground
    this.#updateMasks(cell)
    this.#changes.note(cell % this.width, Math.floor(cell / this.width), this.revision)
  }

  #isHindrance(cell: number): boolean {
    return this.ground[cell] !== Ground.Open || terrainOf(this, cell) !== 1
  }

  #updateMasks(cell: number): void {
    const row = (cell / this.width) | 0
    this.obstacles.set(cell - row * this.width, row, this.ground[cell] >= Ground.Wall)
    this.hindrances.set(cell - row * this.width, row, this.#isHindrance(cell))
  }
}
