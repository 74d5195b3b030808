import type { DensityProbe } from './ground/squares.ts'
import type { Walkers } from './walkers.ts'

/** What `createWalking` takes beside the map. */
export interface WalkingOptions {
  /** Seconds in a step, from 0.01 to 0.2. Default 0.1. */
  stepSeconds?: number
  /** Ids below this fit without the columns being replaced. Default 1,024. */
  capacity?: number
  /**
   * How many threads share a step, the caller's included: 1 to 64. Results are the same for any number. A
   * page that is not cross-origin isolated gets one. Default 1.
   */
  threads?: number
  /** Whether someone under a new wall may step out to a point. If none may be, the nearest is taken. Default: any. */
  allowsPush?: (id: number, to: { readonly x: number; readonly y: number }) => boolean
}

/** What `add` takes beside the position. */
export interface BodyOptions {
  /** Metres from the centre to the shoulder, from 0.1 to 2. Default 0.2. */
  readonly radius?: number
}

/** Everything a walking system holds, as plain data. The map is not part of it. */
export interface WalkingSnapshot {
  /** `load` also takes version 1, in which everyone has the default radius. */
  version: 2
  stepSeconds: number
  steps: number
  /** Everyone's id, in the order that `near` lists them. */
  ids: Int32Array
  walkers: Walkers
}

/** Moves people over a map, round each other and never into a wall. */
export interface Walking {
  /** Write the inputs and read the outputs here. */
  readonly walkers: Walkers
  /** Each body's radius in metres, by id: `walkers.radius`. Replaced when storage grows. */
  readonly radius: Float32Array
  /** No body's radius is larger than this. It does not fall when the largest body goes or shrinks. */
  readonly largestRadius: number
  /** How many people there are. */
  readonly count: number
  /** How many steps were taken. */
  readonly steps: number
  /** Seconds in a step. */
  readonly stepSeconds: number
  /** The ids that `listDue` found. Replaced when storage grows. */
  readonly due: Int32Array
  /** How many people the last step moved with the full model. */
  readonly movedInFull: number
  /** Whether the last call of `near` left someone out because `found` was full. Read it straight after. */
  readonly nearOverflowed: boolean
  /** How many threads are at work now. Workers start with the first step, and join in a moment later. */
  readonly threads: number

  /** Adds someone standing, at full detail. Throws if the id is in use or the point is not open ground. */
  add(id: number, x: number, y: number, body?: BodyOptions): void
  /** Changes a body's radius, from 0.1 to 2 m. One that has grown eases away from walls and from others. */
  setRadius(id: number, radius: number): void
  /** Removes someone. An id that is not in use is ignored. */
  remove(id: number): void
  /** Whether the id is in use. */
  has(id: number): boolean
  /** Puts someone at a point at once. Throws if it is not open ground. */
  place(id: number, x: number, y: number): void
  /** Internal: as `place`, to any point of the map, and their stride goes on. */
  shift(id: number, x: number, y: number): void
  /** Makes someone a `Stance.Player` who goes to a point in the next step, as far as walls allow. */
  movePlayer(id: number, x: number, y: number): void
  /** Sets the most steps between someone's moves: 1 is full detail, 2 to 32 the cheap model. */
  setDetail(id: number, period: number): void
  /** Ends a distant person's stride where they are drawn now, so new inputs count from the next step. */
  wake(id: number): void
  /** Has someone at full detail ignore everyone else for a moment, which is longer for a large body. */
  pushPast(id: number): void

  /** Fills `due` with the ids that the next step moves, ascending, and returns how many. Steer only these. */
  listDue(): number
  /** Moves everyone who is due. Throws if a worker has died. */
  step(): void

  /**
   * Fills `found` with the ids within `radius` metres of a point, at any detail, and returns how many. If
   * there are more than fit, it stops and sets `nearOverflowed`; room for `count` ids is always enough. The
   * order is arbitrary, but repeats from run to run and across a restore. The rest of `found` is scratch. Only
   * an infinite radius reaches other floors.
   */
  near(x: number, y: number, radius: number, found: Int32Array | Uint32Array): number
  /** The id closest to a point and within `radius` metres of it, or -1. */
  nearest(x: number, y: number, radius: number): number
  /** People per square metre around a point, over a few metres. Walls count as empty ground. */
  densityAt(x: number, y: number): number
  /** As `densityAt`, written to the probe's `density`, so that a call in a hot loop allocates nothing. */
  measureDensity(probe: DensityProbe): void
  /**
   * Writes where to draw everyone, by id, `fraction` (0 to 1) of the way through the last step. Distant
   * people glide along their strides. Ids that are not in use get NaN. Throws, and writes nothing, if an array
   * is too short for an id that is in use.
   */
  interpolate(fraction: number, x: Float32Array, y: Float32Array): void

  /** Copies the whole state. */
  save(): WalkingSnapshot
  /** Replaces the whole state. Restore the map first. A snapshot that does not fit throws and changes nothing. */
  load(snapshot: WalkingSnapshot): void
  /** Ends any worker threads. */
  dispose(): void
}
