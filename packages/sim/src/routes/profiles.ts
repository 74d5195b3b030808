import * as v from 'valibot'
import { MAX_BODY_RADIUS } from '../map/body-size.ts'
import type { MapView } from '../map/cell-map.ts'
import { resized, withRoom } from '../math/columns.ts'
import { check, like, listOf, part, whole } from '../schemas.ts'
import { kindIn, profileOf, sizeIn, sizeOf, USUAL } from './ground/profile.ts'
import { ProfileRouter, type RouterSettings } from './profile-router.ts'
import { integers, natural, type RouterState, WHAT } from './router-state.ts'
import type { SteeringColumns } from './types.ts'

/** Updates after which a profile that nobody uses gives up its map and its fields. */
const IDLE_UPDATES = 600

interface Other {
  readonly router: ProfileRouter
  /** People whose latest request it holds, and the updates since there were any. */
  users: number
  idle: number
}

/** A router for each profile in use, and who is with which. */
export class Profiles {
  readonly usual: ProfileRouter
  /** In the order of first use. */
  others: Other[] = []
  readonly #map: MapView
  readonly #settings: RouterSettings
  /** By id: the profile of someone's body, and that of their latest request. Past the end, both are the usual. */
  #own: Int32Array = new Int32Array(0)
  #requested: Int32Array = new Int32Array(0)
  #steered = new Int32Array(0)
  #rest = new Int32Array(0)

  constructor(map: MapView, settings: RouterSettings) {
    this.#map = map
    this.#settings = settings
    this.usual = new ProfileRouter(map, settings, USUAL)
  }

  of(id: number): number {
    return id < this.#own.length ? this.#own[id] : USUAL
  }

  setRadius(id: number, radius: number): void {
    this.#set(id, profileOf(this.#sizeOf(radius), kindIn(this.of(id))))
  }

  setKind(id: number, kind: number): void {
    this.#set(id, profileOf(sizeIn(this.of(id)), kind))
  }

  /** The router that holds someone's latest request. */
  holding(id: number): ProfileRouter {
    return (id < this.#requested.length && this.#find(this.#requested[id])?.router) || this.usual
  }

  /** The router that suits someone's body. */
  suiting(id: number): ProfileRouter {
    if (this.of(id) === USUAL) return this.usual
    const other = this.#find(this.of(id)) ?? this.#add(this.of(id))
    other.idle = 0
    return other.router
  }

  /** As `suiting`, and that router takes them over. */
  admit(id: number): ProfileRouter {
    if (id >= this.#own.length || this.#own[id] === this.#requested[id]) return this.holding(id)
    this.cancel(id)
    const router = this.suiting(id)
    const other = this.#find(router.profile)
    if (other) other.users++
    this.#requested[id] = router.profile
    router.setDistant(id, this.usual.requests.people.distant[id] === 1)
    return router
  }

  cancel(id: number): void {
    this.holding(id).cancel(id)
    const other = id < this.#requested.length && this.#find(this.#requested[id])
    if (!other) return
    other.users--
    this.#requested[id] = USUAL
  }

  update(seconds: number): void {
    this.usual.update(seconds)
    for (let i = this.others.length - 1; i >= 0; i--) {
      const other = this.others[i]
      other.idle = other.users > 0 ? 0 : other.idle + 1
      if (other.idle > IDLE_UPDATES) this.others.splice(i, 1)
      else other.router.update(seconds)
    }
  }

  steer(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void {
    if (this.others.length === 0) this.usual.steer(ids, count, columns)
    else this.#steerByProfile(ids, count, columns)
  }

  save(): Pick<RouterState, 'profiles' | 'requestedProfiles' | 'others'> {
    const length = this.#own.findLastIndex((own, id) => own !== USUAL || this.#requested[id] !== USUAL) + 1
    return {
      profiles: this.#own.slice(0, length),
      requestedProfiles: this.#requested.slice(0, length),
      others: this.others.map(({ router, idle }) => ({
        profile: router.profile,
        idle,
        routes: router.save(),
      })),
    }
  }

  /** Throws if `load` must not be given a state. */
  check(state: RouterState): void {
    const largest = this.#sizeOf(MAX_BODY_RADIUS)
    const last = profileOf(largest, this.#settings.costs.length)
    const isProfile = (profile: number) => profile >= 0 && profile <= last && sizeIn(profile) <= largest
    const others = listOf(part({ profile: whole(0, last), idle: natural }))
    check(part({ others, profiles: integers(isProfile) }), state, WHAT)
    const inUse = new Set([USUAL, ...state.others.map(({ profile }) => profile)])
    const requested = integers((profile) => inUse.has(profile))
    check(part({ requestedProfiles: v.pipe(like(state.profiles), requested) }), state, WHAT)
    for (const routes of [state, ...state.others.map(({ routes }) => routes)]) this.usual.check(routes)
    const fits = ({ profile, routes }: RouterState['others'][number]) =>
      isProfile(profile) && routes.areas.length === state.areas.length
    if (inUse.size !== state.others.length + 1 || !state.others.every(fits))
      throw new RangeError(`${WHAT}: its profiles do not fit each other`)
  }

  load(state: RouterState): void {
    this.usual.load(state)
    this.#own = state.profiles.slice()
    this.#requested = state.requestedProfiles.slice()
    this.others = state.others.map(({ profile, idle, routes }) => {
      const router = this.#find(profile)?.router ?? new ProfileRouter(this.#map, this.#settings, profile)
      router.load(routes)
      return { router, idle, users: this.#requested.filter((each) => each === profile).length }
    })
  }

  #sizeOf(radius: number): number {
    return sizeOf(radius, this.#map.cellSize, this.#settings.clearance)
  }

  #set(id: number, profile: number): void {
    if (profile === this.of(id)) return
    this.#own = withRoom(this.#own, id + 1)
    if (this.#requested.length < this.#own.length)
      this.#requested = resized(this.#requested, this.#own.length)
    this.#own[id] = profile
  }

  #find(profile: number): Other | undefined {
    for (let i = 0; i < this.others.length; i++)
      if (this.others[i].router.profile === profile) return this.others[i]
    return undefined
  }

  #add(profile: number): Other {
    const other = { router: new ProfileRouter(this.#map, this.#settings, profile), users: 0, idle: 0 }
    other.router.goals.load(this.usual.goals.save())
    this.others.push(other)
    return other
  }

  /** Each router takes its own from a list, and leaves the rest for the next. */
  #steerByProfile(ids: ArrayLike<number>, count: number, columns: SteeringColumns): void {
    this.#steered = withRoom(this.#steered, count)
    this.#rest = withRoom(this.#rest, count)
    const own = this.#steered
    const rest = this.#rest
    const requested = this.#requested
    for (let nth = -1, left = count; nth < this.others.length; nth++) {
      const router = nth < 0 ? this.usual : this.others[nth].router
      const { profile } = router
      const list = nth < 0 ? ids : rest
      let taken = 0
      for (let i = 0; i < left; i++) {
        const id = list[i]
        if ((id < requested.length ? requested[id] : USUAL) === profile) own[taken++] = id
        else rest[i - taken] = id
      }
      left -= taken
      router.steer(own, taken, columns)
    }
  }
}
