import { addComponent, removeComponent } from 'bitecs'
import { AgentError } from 'bt-ecs'
import type { Area, FloorPoint, Point } from '../../map/index.ts'
import type { MemberParts } from '../members.ts'
import { floorIn, type GamePoint } from '../space.ts'
import { Dodging, type DynamicObstacle } from './dodging.ts'
import { Shape } from './shape.ts'

/** Seconds for which an obstacle that has moved has to stand before routes go round it. */
const SETTLE_SECONDS = 1
/** In m/s. One that is moved further in a step has been put there, and is not expected to go on. */
const FASTEST = 20

/** An obstacle as a snapshot has it. `at` is in the game's ground coordinates, and the rest is metres. */
export interface SavedObstacle {
  readonly entity: number
  readonly corners: readonly Point[]
  readonly radius: number
  readonly at: FloorPoint
  /** Steps until it stands. */
  readonly unrest: number
  readonly vx: number
  readonly vy: number
}

class Obstacle implements DynamicObstacle {
  readonly entity: number
  readonly shape: Shape
  x = 0.5
  y = 0.5
  vx = 0.5
  vy = 0.5
  /** What the game's columns last held. */
  atX = 0.5
  atY = 0.5
  floor: number | undefined
  unrest: number
  /** The cells that it covers: none unless it stands. */
  cells: readonly number[] = []
  /** Whether the map leaves some of it open, as in a door that it does not span. */
  isDynamic = true

  constructor({ entity, corners, radius, unrest, vx, vy }: SavedObstacle) {
    this.entity = entity
    this.shape = new Shape(corners, radius)
    this.unrest = unrest
    this.vx = vx
    this.vy = vy
  }
}

/** Obstacles that stand cover the map's cells, and those that move are dodged. */
export class Obstacles {
  /** The component that every obstacle has. */
  readonly Obstacle = {}
  readonly #parts: MemberParts
  readonly #dodging: Dodging
  readonly #byEntity = new Map<number, Obstacle>()
  /** Made when they are next needed, so that many changes cost one pass. */
  #lists: { all: Obstacle[]; dynamic: Obstacle[] } | undefined
  /** Whether one has left the map's cells since routes and bodies last took the map in. */
  #hasUncovered = false
  readonly #publish = (row: number) => this.#parts.positions.publishOne(row)

  constructor(parts: MemberParts) {
    this.#parts = parts
    this.#dodging = new Dodging(parts)
  }

  has(eid: number): boolean {
    return this.#byEntity.has(eid | 0)
  }

  floorOf(eid: number): number | undefined {
    return this.#byEntity.get(eid | 0)?.floor
  }

  /** Gives an entity a shape in metres, in place of any that it has. */
  add(entity: number, corners: readonly Point[], radius: number, position: GamePoint): void {
    const { positions, space, ai } = this.#parts
    // It throws for a floor that there is not, before anything has changed.
    space.toMap(position)
    this.release(entity)
    positions.write(entity, position)
    const at = { floor: floorIn(position), ...positions.read(entity) }
    const obstacle = this.#create({ entity: entity | 0, corners, radius, at, unrest: 0, vx: 0, vy: 0 })
    this.#byEntity.set(obstacle.entity, obstacle)
    this.#cover([obstacle])
    addComponent(ai.world, entity, this.Obstacle)
  }

  /** Forgets an obstacle whose entity or component has gone. */
  release(eid: number): void {
    const obstacle = this.#byEntity.get(eid | 0)
    if (!obstacle) return
    this.#byEntity.delete(obstacle.entity)
    this.#uncover(obstacle)
    followMap(this.#parts, 0)
  }

  /** Takes in where the game has put the obstacles. `onWritten` hears of each that has moved. */
  follow(onWritten: ((eid: number) => void) | undefined, errors: AgentError[]): void {
    const { positions, ai } = this.#parts
    const { x } = positions.position
    const y = positions.down
    const { all } = this.#list()
    for (let i = 0; i < all.length; i++) {
      const obstacle = all[i]
      const index = obstacle.entity & ai.entities.mask
      if (x[index] === obstacle.atX && y[index] === obstacle.atY) continue
      if (Number.isFinite(x[index] + y[index])) {
        onWritten?.(obstacle.entity)
        this.takePosition(obstacle.entity)
      } else {
        const cause = new RangeError(`an obstacle cannot be at (${x[index]}, ${y[index]})`)
        errors.push(new AgentError(obstacle.entity, 'the crowd', 'position', cause))
        positions.write(obstacle.entity, { x: obstacle.atX, y: obstacle.atY })
      }
    }
    if (this.#hasUncovered) followMap(this.#parts, 0)
    this.#hasUncovered = false
  }

  /** Moves an obstacle to where the game's columns have it. `follow` has to come after it. */
  takePosition(eid: number): void {
    const { positions, space, ai } = this.#parts
    const obstacle = this.#byEntity.get(eid | 0) as Obstacle
    const x = positions.position.x[eid & ai.entities.mask]
    const y = positions.down[eid & ai.entities.mask]
    // A game may move it less often than the crowd steps.
    const perSecond =
      ai.hz / (obstacle.unrest > 0 ? Math.max(1, SETTLE_SECONDS * ai.hz - obstacle.unrest) : 1)
    obstacle.vx = space.metres(x - obstacle.atX) * perSecond
    obstacle.vy = space.metres(y - obstacle.atY) * perSecond
    if (Math.abs(obstacle.vx) + Math.abs(obstacle.vy) > FASTEST) obstacle.vx = obstacle.vy = 0
    obstacle.atX = x
    obstacle.atY = y
    obstacle.x = space.metres(x - space.left)
    obstacle.y = space.metres(y - space.top)
    if (this.#parts.map.floors) this.#put(obstacle, positions.read(eid))
    const stood = obstacle.unrest === 0
    obstacle.unrest = SETTLE_SECONDS * ai.hz
    if (!stood) return
    this.#uncover(obstacle)
    this.#hasUncovered = true
  }

  /** Comes before the routes are served. */
  settle(): void {
    const { dynamic } = this.#list()
    let settled: Obstacle[] | undefined
    for (let i = 0; i < dynamic.length; i++) {
      if (dynamic[i].unrest === 0 || --dynamic[i].unrest > 0) continue
      this.#stand(dynamic[i])
      settled ??= []
      settled.push(dynamic[i])
    }
    if (settled) this.#cover(settled)
  }

  /** Comes between steering and walking. */
  dodge(): void {
    const { dynamic } = this.#list()
    for (let i = 0; i < dynamic.length; i++) this.#dodging.stepAside(dynamic[i])
  }

  /** Comes after walking. */
  keepClear(): void {
    const { dynamic } = this.#list()
    this.#dodging.restoreWishes()
    for (let i = 0; i < dynamic.length; i++) this.#dodging.pushOut(dynamic[i], dynamic, this.#publish)
  }

  save() {
    return this.#list().all.map(({ entity, shape: { corners, radius }, atX, atY, floor, unrest, vx, vy }) => {
      const written = this.#parts.positions.read(entity)
      return { entity, corners, radius, at: { x: atX, y: atY, floor }, written, unrest, vx, vy }
    })
  }

  /** Takes saved obstacles, and covers the map with them. Nothing else is told, and no entity changes. */
  load(saved: readonly SavedObstacle[]): void {
    const { map } = this.#parts
    const former = this.#list().all
    this.#byEntity.clear()
    for (const each of saved) this.#byEntity.set(each.entity, this.#create(each))
    this.#lists = undefined
    // The new come first, so that ground which stays covered does not change.
    for (const { cells } of this.#byEntity.values()) map.setCovered(cells, true)
    for (const { cells } of former) map.setCovered(cells, false)
  }

  /** Brings the world into line after a `load`, given the obstacles that there were before it. */
  updateWorld(former: readonly SavedObstacle[]): void {
    const { world, entities } = this.#parts.ai
    for (const { entity } of former)
      if (!this.has(entity) && !entities.wereReset && entities.has(entity))
        removeComponent(world, entity, this.Obstacle)
    for (const { entity } of this.#byEntity.values()) addComponent(world, entity, this.Obstacle)
  }

  #create(saved: SavedObstacle): Obstacle {
    const obstacle = new Obstacle(saved)
    this.#put(obstacle, saved.at)
    if (obstacle.unrest === 0) this.#stand(obstacle)
    return obstacle
  }

  #put(obstacle: Obstacle, { x, y, floor = obstacle.floor }: FloorPoint): void {
    Object.assign(obstacle, this.#parts.space.toMap({ x, y, floor }), { atX: x, atY: y, floor })
  }

  #stand(obstacle: Obstacle): void {
    const { map } = this.#parts
    const { x, y, shape } = obstacle
    const isBeside = (door: Area) =>
      Math.abs(door.x + door.width / 2 - x) < shape.reach + door.width / 2 + map.cellSize &&
      Math.abs(door.y + door.height / 2 - y) < shape.reach + door.height / 2 + map.cellSize
    obstacle.vx = obstacle.vy = 0
    obstacle.cells = shape.cellsAt(map, obstacle)
    obstacle.isDynamic = map.features.doors.some(isBeside)
  }

  #list() {
    if (this.#lists) return this.#lists
    const all = [...this.#byEntity.values()]
    this.#lists = { all, dynamic: all.filter(({ unrest, isDynamic }) => unrest > 0 || isDynamic) }
    return this.#lists
  }

  /** Routes take in all of them at once, which costs far less than one by one. */
  #cover(obstacles: readonly Obstacle[]): void {
    const { map, walking, bodies } = this.#parts
    const [{ x, y, shape }, another] = obstacles
    const count = another ? undefined : walking.near(x, y, shape.reach + 2 * map.cellSize, bodies.found)
    for (const { cells } of obstacles) map.setCovered(cells, true)
    this.#lists = undefined
    followMap(this.#parts, count)
  }

  #uncover(obstacle: Obstacle): void {
    this.#parts.map.setCovered(obstacle.cells, false)
    obstacle.cells = []
    this.#lists = undefined
  }
}

/**
 * Has routes and bodies take in a change to the map now. Or else one that is undone would count only if a
 * snapshot came between. With `count`, only that many rows of `bodies.found` can have been buried.
 */
export function followMap({ router, walking, rows, positions, bodies }: MemberParts, count?: number): void {
  router.followMap()
  walking.listDue()
  let listed = count ?? 0
  if (count === undefined)
    for (let row = 1; row < rows.limit; row++) if (walking.has(row)) bodies.found[listed++] = row
  positions.publish(bodies.found, listed)
}
