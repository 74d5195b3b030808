import { Ground, type MapView, ONE_WAY } from './cell-map.ts'
import { CellMask } from './cell-mask.ts'
import { type CellBox, forEachCell, nearestCentre } from './cells.ts'
import type { Point } from './features.ts'
import type { Floors } from './floors.ts'
import { joinPatches, labelRegions, type Patches } from './patches.ts'
import { Rectangles, terrainOf } from './rectangles.ts'

type Layers = Pick<MapView, 'width' | 'height' | 'cellSize' | 'ground' | 'cost' | 'direction'>

/** A map's cells, and the masks, patches and regions that follow from them. It takes the layers over. */
export class CellGrid implements MapView {
  readonly width: number
  readonly height: number
  readonly cellSize: number
  readonly ground: Uint8Array
  readonly cost: Uint8Array
  readonly direction: Uint8Array
  readonly hasOneWay: boolean = false
  readonly obstacles: CellMask
  readonly hindrances: CellMask
  floors: Floors | undefined
  revision = 0
  openings = 0

  /** Cells across the bodies that it is for. */
  protected across = 1
  readonly #doors: readonly CellBox[]
  readonly #rectangles: Rectangles
  readonly #line = new Float64Array(4)
  #patchOf: Int32Array | undefined
  #joined: Patches | undefined
  #calmRegions: Int32Array | undefined
  #panicRegions: Int32Array | undefined

  constructor(layers: Layers, doors: readonly CellBox[]) {
    this.width = layers.width
    this.height = layers.height
    this.cellSize = layers.cellSize
    this.ground = layers.ground
    this.cost = layers.cost
    this.direction = layers.direction
    this.#doors = doors
    this.obstacles = new CellMask(this)
    this.hindrances = new CellMask(this)
    for (let cell = 0; cell < this.ground.length; cell++) {
      if (this.#isHindrance(cell)) this.#updateMasks(cell)
      if (this.direction[cell] > ONE_WAY) this.hasOneWay = true
    }
    this.#rectangles = new Rectangles(this, doors)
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

  patches(): Patches {
    if (this.#joined) return this.#joined
    this.#patchOf ??= new Int32Array(this.ground.length)
    const joined = joinPatches(this, this.#rectangles.all(), this.#patchOf, this.across)
    this.#joined = joined
    for (const door of this.#doors) this.#markClosed(door)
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

  /** Changes a cell that is not part of a door. */
  protected setGround(cell: number, ground: Ground): void {
    this.ground[cell] = ground
    this.#updateMasks(cell)
    this.#rectangles.markChanged(cell)
    this.rejoin(ground)
  }

  /** Has the patches joined afresh when next asked for, since some way has become like this ground. */
  protected rejoin(ground: Ground): void {
    this.#joined = undefined
    this.#changed(ground)
  }

  /** Changes every cell of a door, which keeps its patch. */
  protected setDoorGround(door: number, ground: Ground): void {
    forEachCell(this.#doors[door], this.width, (cell) => {
      this.ground[cell] = ground
      this.#updateMasks(cell)
    })
    this.#markClosed(this.#doors[door])
    this.#changed(ground)
  }

  #markClosed({ left, top }: CellBox): void {
    const cell = top * this.width + left
    if (this.#joined)
      this.#joined.closed[this.#joined.patchOf[cell]] = +(this.ground[cell] === Ground.ClosedDoor)
  }

  #isHindrance(cell: number): boolean {
    return this.ground[cell] !== Ground.Open || terrainOf(this, cell) !== 1
  }

  #updateMasks(cell: number): void {
    const row = (cell / this.width) | 0
    this.obstacles.set(cell - row * this.width, row, this.ground[cell] >= Ground.Wall)
    this.hindrances.set(cell - row * this.width, row, this.#isHindrance(cell))
  }

  #changed(ground: Ground): void {
    this.revision++
    if (ground < Ground.Wall) this.openings++
    this.#calmRegions = undefined
    this.#panicRegions = undefined
  }
}
