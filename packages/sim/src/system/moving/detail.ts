import type { Tier } from 'bt-ecs'
import { Stance } from '../../walking/index.ts'
import { MAX_PERIOD } from '../../walking/schedule.ts'
import type { MovingParts } from './parts.ts'

/** A body with no tree has its tier reviewed once in this many steps. */
const REVIEW_EVERY = 8

/** Sets how often each body moves. An agent's body takes the tier that the behaviour system finds. */
export class Detail {
  readonly #parts: MovingParts
  readonly #tiers: readonly Tier[]

  constructor(parts: MovingParts, tiers: readonly Tier[]) {
    this.#parts = parts
    this.#tiers = tiers
  }

  /** Players and the pinned have full detail, even if the nearest tier has not. */
  setTier(row: number, tier: number): void {
    const { bodies, walking, router } = this.#parts
    const every = this.#isAlwaysNear(row) ? 1 : this.#tiers[tier].every
    bodies.columns.tier[row] = tier
    walking.setDetail(row, Math.min(every, MAX_PERIOD))
    router.setDistant(row, every > 1)
  }

  followAgent(eid: number, tier: number): void {
    const { bodies } = this.#parts
    const row = bodies.rowOf(eid)
    if (row !== 0 && bodies.columns.tier[row] !== tier) this.setTier(row, tier)
  }

  /** Reviews a share of the bodies that have no tree. */
  reviewOthers(): void {
    const { bodies, walking, ai } = this.#parts
    const { entity, tier } = bodies.columns
    const { tree } = ai.Agent
    const { mask } = ai.entities
    const share = Math.ceil(bodies.limit / REVIEW_EVERY)
    const first = share * (walking.steps % REVIEW_EVERY)
    const end = Math.min(first + share, bodies.limit)
    for (let row = first; row < end; row++) {
      const index = entity[row] & mask
      if (index === 0 || (index < tree.length && tree[index] !== 0) || this.#isAlwaysNear(row)) continue
      const wanted = ai.tierByDistance(entity[row], tier[row])
      if (wanted !== tier[row]) this.setTier(row, wanted)
    }
  }

  #isAlwaysNear(row: number): boolean {
    const { pinned, stance } = this.#parts.bodies.columns
    return pinned[row] === 1 || stance[row] === Stance.Player
  }
}
