import { MAX_BODY_RADIUS } from '../map/body-size.ts'
import type { MapView } from '../map/cell-map.ts'
import { resized, withRoom } from '../math/columns.ts'
import { sizeOf, USUAL_SIZE } from './ground/size.ts'
import { isWhole, type RouterState } from './router-state.ts'
import { type RouterSettings, SizeRouter } from './size-router.ts'
import type { SteeringColumns } from './types.ts'

/** Updates after which a size that nobody uses gives up its map and its fields. */
const IDLE_UPDATES = 600

interface Larger {
  readonly router: SizeRouter
  /** People whose latest request it holds, and the updates since there were any. */
  users: number
  idle: number
}

/** A router for each size of body in use, and who is with which. */
export class Sizes {
  readonly usual: SizeRouter
  /** In the order of first use. */
  larger: Larger[] = []
  readonly #map: MapView
  readonly #settings: RouterSettings
  /** By id: the size of someone's body, and that of their latest request. Past the end, both are the usual. */
  #sizes: Int32Array = new Int32Array(0)
  #requested: Int32Array = new Int32Array(0)
  #steered = new Int32Array(0)

  constructor(map: MapView, settings: RouterSettings) {
    this.#map = map
    this.#settings = settings
    this.usual = new SizeRouter(map, settings, USUAL_SIZE)
  }

  setRadius(id: number, radius: number): void {
    const size = sizeOf(radius, this.#map.cellSize, this.#settings.clearance)
    if (size === USUAL_SIZE && id >= this.#sizes.length) return
    this.#sizes = withRoom(this.#sizes, id + 1)
    if (this.#requested.length < this.#sizes.length)
      this.#requested = resized(this.#requested, this.#sizes.length)
    this.#sizes[id] = size
  }

  /** The router that holds someone's latest request. */
  holding(id: number): SizeRouter {
    return (id < this.#requested.length && this.#find(this.#requested[id])?.router) || this.usual
  }

  /** The router for someone's size, which takes them over. */
  admit(id: number): SizeRouter {
    if (id >= this.#sizes.length || this.#sizes[id] === this.#requested[id]) return this.holding(id)
    const size = this.#sizes[id]
    this.cancel(id)
    if (size === USUAL_SIZE) return this.usual
    const larger = this.#find(size) ?? this.#add(size)
    larger.users++
    this.#requested[id] = size
    larger.router.setDistant(id, this.usual.requests.people.distant[id] === 1)
    return larger.router
  }

  cancel(id: number): void {
    this.holding(id).cancel(id)
    const larger = id < this.#requested.length && this.#find(this.#requested[id])
    if (!larger) return
    larger.users--
    this.#requested[id] = USUAL_SIZE
  }

  update(seconds: number): void {
    this.usual.update(seconds)
    for (let i = this.larger.length - 1; i >= 0; i--) {
      const larger = this.larger[i]
      larger.idle = larger.users > 0 ? 0 : larger.idle + 1
      if (larger.idle > IDLE_UPDATES) this.larger.splice(i, 1)
      else larger.router.update(seconds)
    }
  }

  steer(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void {
    if (this.larger.length === 0) this.usual.steer(ids, count, columns)
    else this.#steerBySize(ids, count, columns)
  }

  save(): Pick<RouterState, 'sizes' | 'requestedSizes' | 'larger'> {
    const length =
      this.#sizes.findLastIndex((size, id) => size !== USUAL_SIZE || this.#requested[id] !== USUAL_SIZE) + 1
    return {
      sizes: this.#sizes.slice(0, length),
      requestedSizes: this.#requested.slice(0, length),
      larger: this.larger.map(({ router, idle }) => ({ size: router.size, idle, routes: router.save() })),
    }
  }

  /** The name of a part of a state that `load` must not be given, if there is one. */
  findDamage(state: RouterState): string | undefined {
    const { sizes, requestedSizes, larger } = state
    const largest = sizeOf(MAX_BODY_RADIUS, this.#map.cellSize, this.#settings.clearance)
    const isLarger = (each: RouterState['larger'][number]) =>
      isWhole(each?.size, 1, largest) &&
      isWhole(each.idle, 0) &&
      each.routes?.areas?.length === state.areas?.length
    if (!Array.isArray(larger) || !larger.every(isLarger)) return 'larger'
    const inUse = new Set([USUAL_SIZE, ...larger.map(({ size }) => size)])
    if (inUse.size !== larger.length + 1) return 'larger'
    if (!(sizes instanceof Int32Array && sizes.every((size) => isWhole(size, 0, largest)))) return 'sizes'
    const isRequested =
      requestedSizes instanceof Int32Array && requestedSizes.every((size) => inUse.has(size))
    if (!isRequested || requestedSizes.length !== sizes.length) return 'requestedSizes'
    return [state, ...larger.map(({ routes }) => routes)]
      .map((routes) => this.usual.findDamage(routes))
      .find(Boolean)
  }

  load(state: RouterState): void {
    this.usual.load(state)
    this.#sizes = state.sizes.slice()
    this.#requested = state.requestedSizes.slice()
    this.larger = state.larger.map(({ size, idle, routes }) => {
      const router = this.#find(size)?.router ?? new SizeRouter(this.#map, this.#settings, size)
      router.load(routes)
      return { router, idle, users: this.#requested.filter((each) => each === size).length }
    })
  }

  #find(size: number): Larger | undefined {
    if (size === USUAL_SIZE) return undefined
    for (let i = 0; i < this.larger.length; i++)
      if (this.larger[i].router.size === size) return this.larger[i]
    return undefined
  }

  #add(size: number): Larger {
    const larger = { router: new SizeRouter(this.#map, this.#settings, size), users: 0, idle: 0 }
    larger.router.goals.load(this.usual.goals.save())
    this.larger.push(larger)
    return larger
  }

  #steerBySize(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void {
    this.#steered = withRoom(this.#steered, count)
    const steered = this.#steered
    const requested = this.#requested
    for (let nth = -1; nth < this.larger.length; nth++) {
      const router = nth < 0 ? this.usual : this.larger[nth].router
      let listed = 0
      for (let i = 0; i < count; i++) {
        const id = ids[i]
        if ((id < requested.length ? requested[id] : USUAL_SIZE) === router.size) steered[listed++] = id
      }
      router.steer(steered, listed, columns)
    }
  }
}
