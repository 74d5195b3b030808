import { addComponent, addEntity, removeComponent, removeEntity } from 'bitecs'
import { AgentError } from 'bt-ecs'
import type { Point } from '../map/index.ts'
import { hash32 } from '../math/index.ts'
import { Stance } from '../walking/index.ts'
import { whyNotStand } from './bodies/bodies.ts'
import { Move } from './bodies/columns.ts'
import type { Positions } from './bodies/positions.ts'
import type { Rows } from './bodies/rows.ts'
import { MAX_PEOPLE } from './checks.ts'
import type { ModuleSet } from './module-set.ts'
import type { Barriers } from './moving/barriers.ts'
import type { Detail } from './moving/detail.ts'
import type { Moves } from './moving/moves.ts'
import type { MovingParts } from './moving/parts.ts'
import type { GamePoint, Space } from './space.ts'

/** In m/s: the mean of people who walk freely. */
const USUAL_SPEED = 1.34

export interface MemberParts extends MovingParts {
  readonly space: Space
  readonly rows: Rows
  readonly positions: Positions
  readonly moves: Moves
  readonly barriers: Barriers
  readonly detail: Detail
  readonly modules: ModuleSet
}

/** Lets bodies come, change and go, in step with the bitECS world: by row, and in metres. */
export class Members {
  /** What was thrown where it could not be raised, as inside bitECS's own code. The next step raises it. */
  readonly errors: AgentError[] = []
  readonly #parts: MemberParts
  /** The bodies whose modules are being told that they go, should one of those remove the entity. */
  readonly #leaving: number[] = [0]

  constructor(parts: MemberParts) {
    this.#parts = parts
  }

  /** Makes room for this many more bodies, which spares a great spawn from growing step by step. */
  reserve(count: number): void {
    const { rows } = this.#parts
    rows.reserve(rows.limit + Math.max(count - rows.free.length, 0))
  }

  /** A point of the game's on the map. Throws, naming the entity, unless a body can stand there. */
  standingPoint(eid: number, point: GamePoint): Point {
    const { space, map } = this.#parts
    const onMap = { ...space.toMap(point) }
    const problem = whyNotStand(map, onMap)
    if (!problem) return onMap
    const coordinates = [point.x, point.y, ...(point.z === undefined ? [] : [point.z])]
    throw new RangeError(`entity ${eid} cannot stand at (${coordinates.join(', ')}), which is ${problem}`)
  }

  /** Gives a body to an entity. `complete` gets its row before the game's observers hear of it. */
  add(eid: number, point: Point, complete: (row: number) => void): number {
    const { rows, walking, positions, detail, modules, ai } = this.#parts
    if (walking.count >= MAX_PEOPLE) throw new RangeError(`a crowd is limited to ${MAX_PEOPLE} people`)
    positions.makeRoom(eid)
    const { x } = walking.walkers
    walking.add(rows.free.at(-1) ?? rows.limit, point.x, point.y)
    if (x !== walking.walkers.x) modules.onNewColumns()
    const row = rows.take(eid)
    rows.columns.speed[row] = USUAL_SPEED
    positions.overwrite(row)
    detail.setTier(row, ai.has(eid) ? ai.tierOf(eid) : 0)
    try {
      modules.onAdd(eid, row)
      complete(row)
    } catch (error) {
      this.release(eid)
      throw error
    }
    if (ai.entities.has(eid)) addComponent(ai.world, eid, rows.Body)
    else this.release(eid)
    return row
  }

  /**
   * As `add`, with an entity that the crowd makes and answers for: a restore brings it back, and `dispose`
   * removes it. `kind` is any number that tells sorts of people apart.
   */
  create(point: Point, kind: number, complete: (row: number) => void): number {
    const { rows, walking, ai } = this.#parts
    const eid = addEntity(ai.world)
    const where = hash32((point.x * 1024) | 0, (point.y * 1024) | 0)
    try {
      return this.add(eid, point, (row) => {
        rows.columns.origin[row] = (hash32(hash32(where, walking.steps), kind) >>> 2) + 1
        complete(row)
      })
    } catch (error) {
      removeEntity(ai.world, eid)
      throw error
    }
  }

  /** Puts a body somewhere at once. It keeps its move, on a fresh route. */
  place(row: number, point: Point): void {
    const { walking, positions, moves, bodies } = this.#parts
    walking.place(row, point.x, point.y)
    bodies.floors?.onPlaced(row)
    positions.overwrite(row)
    moves.reroute(row)
    moves.wake(row)
  }

  setRadius(row: number, metres: number): void {
    const { walking, router, moves } = this.#parts
    walking.setRadius(row, metres)
    router.setRadius(row, metres)
    moves.reroute(row)
  }

  setKind(row: number, kind: string | null): void {
    this.#parts.router.setKind(row, kind)
    this.#parts.moves.reroute(row)
  }

  setStance(row: number, stance: Stance): void {
    const { bodies, detail, moves } = this.#parts
    const { columns, players, walkers } = bodies
    // Players go straight and others follow a module, so such a move cannot outlast a change between the two.
    const isSwapping = (columns.stance[row] === Stance.Player) !== (stance === Stance.Player)
    if (isSwapping && columns.move[row] === Move.Following) {
      moves.halt(row)
      moves.wakeTree(row)
    }
    if (columns.stance[row] === Stance.Player) players.splice(players.indexOf(row), 1)
    if (stance === Stance.Player) players.push(row)
    columns.stance[row] = walkers.stance[row] = stance
    detail.setTier(row, columns.tier[row])
  }

  /** Keeps a body at full detail in any tier, or no longer. */
  setPinned(row: number, isPinned: boolean): void {
    const { bodies, detail } = this.#parts
    bodies.columns.pinned[row] = Number(isPinned)
    detail.setTier(row, isPinned ? 0 : bodies.columns.tier[row])
  }

  /** Takes an entity's body away, if it has one. */
  remove(eid: number): void {
    const { rows, ai } = this.#parts
    if (rows.of(eid) === 0) return
    if (ai.entities.wereReset) this.release(eid)
    else removeComponent(ai.world, eid, rows.Body)
  }

  /** Frees all that a body holds. It runs however the body came to be removed, and by whom. */
  release(eid: number): void {
    const { rows, walking, moves, modules, ai } = this.#parts
    const row = rows.of(eid)
    if (row === 0 || this.#leaving.includes(row)) return
    this.#leaving.push(row)
    try {
      if (rows.columns.origin[row] !== 0) ai.detach(eid)
    } catch (error) {
      this.#reportRemoval(eid, error)
    }
    modules.onRemove(eid, row, this.#reportRemoval)
    this.#leaving.pop()
    // A leaf that waits for the move has to find that there is none.
    moves.wakeTree(row)
    moves.forget(row)
    if (rows.columns.stance[row] === Stance.Player) this.setStance(row, Stance.Free)
    walking.remove(row)
    rows.release(row)
  }

  /** Removes the entities that the crowd made, and takes the bodies off the others. */
  clear(): void {
    const { rows, ai } = this.#parts
    for (let row = 1; row < rows.limit; row++) {
      const eid = rows.columns.entity[row]
      if (eid === 0) continue
      // After a reset, the id may be that of a new entity of the game's.
      if (rows.columns.origin[row] !== 0 && !ai.entities.wereReset) removeEntity(ai.world, eid)
      else this.remove(eid)
    }
  }

  readonly #reportRemoval = (eid: number, error: unknown): void => {
    this.errors.push(error instanceof AgentError ? error : new AgentError(eid, 'the crowd', 'removal', error))
  }
}
