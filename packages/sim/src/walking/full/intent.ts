import * as measures from '../measures.ts'
import type { Body } from './body.ts'

const FASTEST_SHOVE = measures.FASTEST_SHOVE

/** What the person in hand is settling on, passed from one rule of the full model to the next. */
export class Intent {
  /** The velocity in m/s. */
  vx = 0.5
  vy = 0.5
  /** The m/s that they want. */
  topSpeed = 0.5
  /** The lowest rank among the walkers they touch. */
  bestRank = 0.5
  touchesStander = false
  /** Whether they touch a walker who has another goal, or comes the other way. */
  touchesOtherStream = false
  touchesWall = false

  /** Starts afresh, standing still. */
  reset({ topSpeed }: Body): void {
    this.vx = this.vy = 0
    this.topSpeed = topSpeed
    this.bestRank = Infinity
    this.touchesStander = this.touchesOtherStream = this.touchesWall = false
  }

  limitSpeed(): void {
    const top = Math.max(FASTEST_SHOVE, this.topSpeed)
    const squared = this.vx * this.vx + this.vy * this.vy
    if (squared <= top * top) return
    const share = top / Math.sqrt(squared)
    this.vx *= share
    this.vy *= share
  }
}
