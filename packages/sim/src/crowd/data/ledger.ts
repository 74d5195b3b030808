import type { Point } from '../../map/index.ts'
import type { PulseInput, TimedInput } from './inputs.ts'

/** Running totals since the crowd was made. */
export interface Tally {
  spawned: number
  /** People who reached the goal that they were spawned with. */
  arrived: number
  /** People who went out by an exit. */
  left: number
  /** Moves that failed for want of a way. */
  unreachable: number
  /** Moves that failed for want of progress. */
  blocked: number
}

/** The state that is not a column: plain data, saved and hashed as it is. */
export const createLedger = () => ({
  tally: { spawned: 0, arrived: 0, left: 0, unreachable: 0, blocked: 0 } satisfies Tally,
  /** Ids count from 1, and all are below this. */
  idLimit: 1,
  freeIds: [] as number[],
  players: [] as number[],
  /** How many people each team has, and how many are in any but team 0. */
  teamSizes: new Int32Array(256),
  enlisted: 0,
  /** How many have stopped at each goal. Goals share these counters, which errs on the high side. */
  settled: new Int32Array(4096),
  possessed: [] as { id: number; held: boolean }[],
  pulses: [] as (Required<PulseInput> & { step: number })[],
  /** Scheduled inputs, the soonest last. */
  agenda: [] as TimedInput[],
  admission: { perSecond: 0, upTo: 0, owed: 0 },
  focus: [] as readonly Point[],
})

export type Ledger = ReturnType<typeof createLedger>
