import { cellsUnder, checkArea, forEachCell } from '../map/cells.ts'
import { EditableMap } from '../map/create-cell-map.ts'
import { type Area, type CellMapState, Ground } from '../map/index.ts'
import { hash32 } from '../math/index.ts'
import type { CrowdFloors } from '../system/options.ts'
import type { SpaceOptions } from '../system/space.ts'
import { FloorSpace } from './floor-space.ts'
import { floorsModule } from './module.ts'
import type { FloorPlan } from './plan.ts'
import { Stack } from './stack.ts'

class StackForCrowds extends Stack implements CrowdFloors {
  readonly module = floorsModule

  createSpace(options: SpaceOptions = {}): FloorSpace {
    // A game in 3D works in the coordinates of the mesh.
    return new FloorSpace(this, options.up ? { ...this.space, ...options } : options)
  }
}

/** A map with floors. Its links open and close as doors do, and an edit to a seam's ground changes both copies. */
export class StackedMap extends EditableMap {
  declare floors: StackForCrowds
  readonly #linkByName: ReadonlyMap<string | number, number>
  readonly #fingerprint: number

  constructor(plan: FloorPlan) {
    super(plan)
    this.floors = new StackForCrowds(plan, this.ground)
    this.#linkByName = new Map(plan.links.map(({ name }, link) => [name, link]))
    const text = JSON.stringify([plan.rows, plan.storey, plan.links])
    this.#fingerprint = [...text].reduce((hash, letter) => hash32(hash, letter.charCodeAt(0)), 0)
    for (const { name, from, to } of plan.links) {
      if (this.features.doors.some((door) => door.name === name))
        throw new RangeError(`A link and a door are both named "${name}"`)
      for (const { x, y, floor } of [from, to])
        if (this.groundAt(x, y) === Ground.Wall)
          throw new RangeError(
            `The link "${name}" has an end that is not on open ground, at ${x}, ${this.floors.unstack(y)} m on floor ${floor}`,
          )
    }
  }

  override isDoorOpen(door: string | number): boolean {
    const link = this.#linkByName.get(door)
    return link === undefined ? super.isDoorOpen(door) : this.floors.isOpen[link] === 1
  }

  override setDoorOpen(door: string | number, open: boolean): void {
    const link = this.#linkByName.get(door)
    if (link === undefined) super.setDoorOpen(door, open)
    else if (this.floors.isOpen[link] !== Number(open)) {
      this.floors.isOpen[link] = Number(open)
      this.rejoin(open ? Ground.Open : Ground.Wall)
    }
  }

  override setWall(area: Area, wall: boolean): void {
    checkArea(area, 'The area of a wall')
    const { floors, width, cellSize } = this
    const edit = (cell: number) =>
      super.setWall(
        {
          x: ((cell % width) + 0.5) * cellSize,
          y: (Math.floor(cell / width) + 0.5) * cellSize,
          width: 0,
          height: 0,
        },
        wall,
      )
    forEachCell(cellsUnder(this, area), width, (cell) => {
      // Neither the wall between floors nor the void round a mesh can be erased.
      if (cell % floors.stride < floors.plan.rows * width && !Number.isNaN(floors.plan.heights?.[cell]))
        this.#withTwin(cell).forEach(edit)
    })
  }

  override setCovered(cells: readonly number[], isCovered: boolean): void {
    super.setCovered([...new Set(cells.flatMap((cell) => this.#withTwin(cell)))], isCovered)
  }

  override lineOfSight(x0: number, y0: number, x1: number, y1: number): boolean {
    const { floors } = this
    const isOnOneFloor = floors.floorAt(y0) === floors.floorAt(y1)
    if (isOnOneFloor && super.lineOfSight(x0, y0, x1, y1)) return true
    return floors.plan.twins !== undefined && floors.isClear(x0, y0, x1, y1)
  }

  /** The links follow the doors. */
  override save(): CellMapState {
    const { fingerprint, doors, ...state } = super.save()
    return {
      ...state,
      fingerprint: (fingerprint ^ this.#fingerprint) >>> 0,
      doors: Uint8Array.from([...doors, ...this.floors.isOpen]),
    }
  }

  override load(state: CellMapState): void {
    const { links } = this.floors
    const doors = state.doors.length - links.length
    super.load({
      ...state,
      fingerprint: (state.fingerprint ^ this.#fingerprint) >>> 0,
      // Too few for the links would otherwise pass for none.
      doors: doors < 0 ? new Uint8Array(this.features.doors.length + 1) : state.doors.subarray(0, doors),
    })
    for (const [link, { name }] of links.entries()) this.setDoorOpen(name, state.doors[doors + link] === 1)
  }

  #withTwin(cell: number): number[] {
    const { floors } = this
    const home = floors.homeOf(cell)
    if (floors.floorsToTwin(home) === 0) return [cell]
    const column = home % floors.stride
    return Array.from({ length: floors.count }, (_, floor) => column + floor * floors.stride).filter(
      (each) => floors.homeOf(each) === home,
    )
  }
}
