import { BODY_RADIUS, checkBodyRadius } from '../map/body-size.ts'
import type { CellMap } from '../map/cell-map.ts'
import { canShareMemory } from '../threads/index.ts'
import { beginPushingPast } from './full/hold-ups.ts'
import { Motion } from './ground/motion.ts'
import type { DensityProbe } from './ground/squares.ts'
import { MAX_PERIOD, stepsBefore } from './schedule.ts'
import { heftOf, safeGirth } from './sizes.ts'
import { load, save } from './snapshot.ts'
import { State } from './state.ts'
import { followMap, listDue, step } from './step.ts'
import type { BodyOptions, Walking, WalkingOptions, WalkingSnapshot } from './types.ts'
import { resetWalker, Stance, type Walkers } from './walkers.ts'

/** Ids are below this, which is as many as bitECS indexes when ids carry its default 8 version bits. */
const MOST_IDS = 1 << 24
/** Metres along a map's longest side, up to which 32-bit positions are exact to a millimetre. */
const LONGEST_SIDE = 16_384
const MOST_THREADS = 64

/** Creates a walking system for a map. It follows the map's `revision`, so doors may open and close. */
export function createWalking(map: CellMap, options: WalkingOptions = {}): Walking {
  const { stepSeconds = 0.1, capacity = 1024, threads = 1, allowsPush = () => true } = options
  if (!(stepSeconds >= 0.01 && stepSeconds <= 0.2)) {
    throw new RangeError(`stepSeconds must be from 0.01 to 0.2, not ${stepSeconds}.`)
  }
  checkInteger('capacity', capacity, 0, MOST_IDS)
  checkInteger('threads', threads, 1, MOST_THREADS)
  const side = Math.max(map.width, map.height) * map.cellSize
  if (!(side > 0 && side <= LONGEST_SIDE)) {
    throw new RangeError(`People can walk on a map of up to ${LONGEST_SIDE} m a side, not ${side} m.`)
  }
  return new WalkingSystem(
    new State(map, { stepSeconds, capacity, allowsPush, threads: canShareMemory() ? threads : 1 }),
  )
}

function checkInteger(name: string, value: number, least: number, most: number): void {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}.`)
  }
}

class WalkingSystem implements Walking {
  readonly walkers: Walkers
  readonly stepSeconds: number
  readonly #state: State
  readonly #back: Motion
  readonly #probe = { x: 0.5, y: 0.5, density: 0.5 }

  constructor(state: State) {
    this.walkers = state.walkers
    this.stepSeconds = state.stepSeconds
    this.#state = state
    this.#back = new Motion(state.walls)
  }

  get radius() {
    return this.walkers.radius
  }

  get largestRadius() {
    return this.#state.largestRadius
  }

  get count() {
    return this.#state.count
  }

  get steps() {
    return this.#state.steps
  }

  get due() {
    return this.#state.due
  }

  get movedInFull() {
    return this.#state.fullCount
  }

  get nearOverflowed() {
    return this.#state.grid.hasOverflowed
  }

  get threads() {
    return 1 + (this.#state.pool?.present ?? 0)
  }

  add(id: number, x: number, y: number, body?: BodyOptions): void {
    const radius = body?.radius === undefined ? BODY_RADIUS : body.radius
    const state = this.#state
    const { walkers } = state
    checkInteger('An id', id, 0, MOST_IDS - 1)
    if (this.has(id)) throw new RangeError(`Person ${id} was already added.`)
    checkBodyRadius(id, radius)
    this.#checkOpen(id, x, y)
    if (id >= walkers.x.length) state.grow(Math.min(MOST_IDS, Math.max(id + 1, 2 * walkers.x.length)))
    resetWalker(walkers, id)
    walkers.x[id] = x
    walkers.y[id] = y
    walkers.period[id] = 1
    state.grid.insert(id, state.squares.squareAt(walkers.x[id], walkers.y[id]))
    state.setRadius(id, radius)
    state.grid.setWatcher(id, true)
    state.count++
    this.#makeDue(id)
  }

  setRadius(id: number, radius: number): void {
    this.#checkPresent(id)
    checkBodyRadius(id, radius)
    this.#state.setRadius(id, radius)
  }

  remove(id: number): void {
    if (!this.has(id)) return
    const state = this.#state
    state.grid.remove(id)
    state.schedule.cancel(id, this.walkers.slot[id])
    state.dueCount = -1
    state.count--
    this.walkers.period[id] = 0
  }

  has(id: number): boolean {
    return this.walkers.period[id] > 0
  }

  place(id: number, x: number, y: number): void {
    this.#checkPresent(id)
    this.#checkOpen(id, x, y)
    this.shift(id, x, y)
    this.walkers.vx[id] = this.walkers.vy[id] = 0
    this.#makeDue(id)
  }

  shift(id: number, x: number, y: number): void {
    this.#state.put(id, x, y)
  }

  movePlayer(id: number, x: number, y: number): void {
    if (!Number.isFinite(x + y)) throw new RangeError(`Person ${id} cannot move to (${x}, ${y}).`)
    this.wake(id)
    const { walkers } = this
    const dx = x - walkers.x[id]
    const dy = y - walkers.y[id]
    walkers.stance[id] = Stance.Player
    walkers.wantX[id] = dx
    walkers.wantY[id] = dy
    walkers.remaining[id] = Math.sqrt(dx * dx + dy * dy)
    walkers.wantSpeed[id] = walkers.remaining[id] / this.stepSeconds
  }

  setDetail(id: number, period: number): void {
    this.#checkPresent(id)
    checkInteger('A period', period, 1, MAX_PERIOD)
    if (period < this.walkers.period[id]) this.wake(id)
    this.walkers.period[id] = period
    this.#state.grid.setWatcher(id, period === 1)
  }

  wake(id: number): void {
    this.#checkPresent(id)
    const { walkers, walls, grid, squares, slot } = this.#state
    const secondsLeft = stepsBefore(walkers.slot[id], slot) * this.stepSeconds
    if (secondsLeft === 0) return
    followMap(this.#state)
    const back = this.#back
    back.x = walkers.x[id]
    back.y = walkers.y[id]
    back.dx = -walkers.vx[id] * secondsLeft
    back.dy = -walkers.vy[id] * secondsLeft
    if (walls.isOpen(back.x, back.y) && Number.isFinite(back.dx + back.dy)) {
      // A door that has closed during the stride stays behind them.
      back.cancelIfBlocked()
      walkers.x[id] = back.x + back.dx
      walkers.y[id] = back.y + back.dy
      grid.move(id, squares.squareAt(walkers.x[id], walkers.y[id]))
    }
    this.#makeDue(id)
  }

  pushPast(id: number): void {
    this.#checkPresent(id)
    beginPushingPast(this.#state, id, heftOf(safeGirth(this.walkers.radius[id])))
    this.#state.shared.unhindered[id] = 0
  }

  listDue(): number {
    followMap(this.#state)
    return listDue(this.#state)
  }

  step(): void {
    step(this.#state)
  }

  near(x: number, y: number, radius: number, found: Int32Array | Uint32Array): number {
    const { grid, map } = this.#state
    const count = grid.near(this.walkers, x, y, radius, found)
    return map.floors && radius < Infinity ? map.floors.keepFloor(y, this.walkers.y, found, count) : count
  }

  nearest(x: number, y: number, radius: number): number {
    const { walkers, found } = this.#state
    let nearest = -1
    let least = Infinity
    for (let i = this.near(x, y, radius, found) - 1; i >= 0; i--) {
      const id = found[i]
      const squared = (walkers.x[id] - x) * (walkers.x[id] - x) + (walkers.y[id] - y) * (walkers.y[id] - y)
      if (squared > least || (squared === least && id > nearest)) continue
      least = squared
      nearest = id
    }
    return nearest
  }

  densityAt(x: number, y: number): number {
    const probe = this.#probe
    probe.x = x
    probe.y = y
    this.measureDensity(probe)
    return probe.density
  }

  measureDensity(probe: DensityProbe): void {
    this.#state.squares.measureDensity(probe)
  }

  interpolate(fraction: number, toX: Float32Array, toY: Float32Array): void {
    const { x, y, vx, vy, period, slot } = this.walkers
    const { slot: now, stepSeconds } = this.#state
    const length = Math.min(x.length, toX.length, toY.length)
    for (let id = x.length - 1; id >= length; id--) {
      if (period[id] === 0) continue
      throw new RangeError(
        `Cannot interpolate person ${id} into arrays of ${toX.length} and ${toY.length}. They are indexed by id.`,
      )
    }
    for (let id = 0; id < length; id++) {
      const secondsLeft = period[id] === 0 ? NaN : (stepsBefore(slot[id], now) + 1 - fraction) * stepSeconds
      toX[id] = x[id] - vx[id] * secondsLeft
      toY[id] = y[id] - vy[id] * secondsLeft
    }
    toX.fill(NaN, length)
    toY.fill(NaN, length)
  }

  save(): WalkingSnapshot {
    return save(this.#state)
  }

  load(snapshot: WalkingSnapshot): void {
    load(this.#state, snapshot)
  }

  dispose(): void {
    this.#state.pool?.dispose()
  }

  #makeDue(id: number): void {
    const state = this.#state
    state.schedule.cancel(id, this.walkers.slot[id])
    state.schedule.book(id, state.slot)
    state.dueCount = -1
    this.walkers.slot[id] = state.slot
  }

  #checkPresent(id: number): void {
    if (!this.has(id)) throw new RangeError(`There is no person ${id}.`)
  }

  #checkOpen(id: number, x: number, y: number): void {
    const { walls } = this.#state
    followMap(this.#state)
    if (walls.isOpen(Math.fround(x), Math.fround(y))) return
    const where = walls.isOnMap(x, y) ? 'inside a wall' : 'not on the map'
    throw new RangeError(`Person ${id} cannot stand at (${x}, ${y}), which is ${where}.`)
  }
}
