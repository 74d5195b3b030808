import type { Point } from '@bt-ecs/sim'
import type { CandidateReport, ObjectiveReport } from 'bt-ecs/tactics'

export interface Plan {
  readonly entity: number
  readonly goal: string
  readonly steps: readonly string[]
  /** How many of the steps are done. */
  readonly done: number
}

/** Someone's hold on something that stands at `at`. */
export interface Claim {
  readonly entity: number
  readonly at: Point
}

/** A point that a query weighed, or where the entity that it weighed is now. */
export interface Candidate extends Point, Pick<CandidateReport, 'score' | 'state'> {}

export interface Query {
  /** The key that it wrote. */
  readonly into: string
  readonly secondsAgo: number
  readonly candidates: readonly Candidate[]
}

/** A place that commanders send squads to. */
export interface Objective extends Point {
  readonly name: string
  readonly radius: number
  /** How it stands for each commander, in their order. One who has no such objective has no entry. */
  readonly sides: readonly (Pick<ObjectiveReport, 'state' | 'strength'> | undefined)[]
}

/** What planners and tactics have in mind, in and around the view. */
export interface Minds {
  /** Those of a few people, and of whoever is selected. */
  readonly plans: readonly Plan[]
  readonly claims: readonly Claim[]
  /** The selected person's latest for each key, and where that person is going. */
  readonly queries: readonly Query[]
  readonly goal?: Point
  readonly objectives: readonly Objective[]
}
