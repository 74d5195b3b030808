/** Stands for no limit, as a small integer. */
export const UNLIMITED = 0x3fffffff
export const NOBODY = -1

/** The search under way. With `key` 0 there is none. */
export interface Job {
  key: number
  /** If `key` is only the end of a stage: the key of the goal, and the whole cells that follow. Or else 0. */
  goal: number
  beyond: number
  isRough: boolean
  /** Whose route it is, from where in metres; or `NOBODY` for a field, with limits on its size and reach. */
  id: number
  x: number
  y: number
  size: number
  reach: number
  /** Entries settled so far, from which a load replays it. */
  settled: number
  /** Times that a change to the map has made it start again. */
  restarts: number
}

export const createJob = (): Job => ({
  key: 0,
  goal: 0,
  beyond: 0,
  isRough: false,
  id: NOBODY,
  x: 0.5,
  y: 0.5,
  size: 0,
  reach: 0,
  settled: 0,
  restarts: 0,
})
