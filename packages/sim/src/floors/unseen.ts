import type { Parts } from '../system/parts.ts'
import { Stance } from '../walking/index.ts'
import { MAX_PERIOD } from '../walking/schedule.ts'
import type { Stack } from './stack.ts'

/** Where every point of the focus names a floor, the bodies on the other floors walk as the most distant do. */
export class UnseenFloors {
  /** 1 for each floor that is out of sight. */
  readonly isUnseen: Uint8Array
  readonly #parts: Parts
  readonly #stack: Stack
  #focus: Parts['focus'] | undefined

  constructor(parts: Parts, stack: Stack) {
    this.#parts = parts
    this.#stack = stack
    this.isUnseen = new Uint8Array(stack.count)
  }

  /** Gives the bodies of a floor that has come into sight their own detail back. */
  followFocus(): void {
    const { focus, bodies, detail } = this.#parts
    if (focus === this.#focus) return
    this.#focus = focus
    // A mesh's floors are not storeys: one is seen from another.
    const namesFloors =
      focus.length > 0 && focus.every(({ floor }) => floor !== undefined) && !this.#stack.plan.twins
    for (let floor = 0; floor < this.isUnseen.length; floor++) {
      const wasUnseen = this.isUnseen[floor] === 1
      this.isUnseen[floor] = Number(namesFloors && focus.every((point) => point.floor !== floor))
      for (let row = 1; wasUnseen && !this.isUnseen[floor] && row < bodies.limit; row++)
        if (bodies.columns.entity[row] !== 0 && this.#stack.floorAt(bodies.walkers.y[row]) === floor)
          detail.setTier(row, bodies.columns.tier[row])
    }
  }

  /** Gives a body the detail that suits its floor. */
  review(row: number): void {
    const { bodies, walking, router, settings, detail } = this.#parts
    const { tier, pinned, stance } = bodies.columns
    const { period, y } = bodies.walkers
    if (pinned[row] === 1 || stance[row] === Stance.Player) return
    const isUnseen = this.isUnseen[this.#stack.floorAt(y[row])] === 1
    const wanted = Math.min(
      settings.tiers[isUnseen ? settings.tiers.length - 1 : tier[row]].every,
      MAX_PERIOD,
    )
    if (period[row] === wanted) return
    if (!isUnseen) detail.setTier(row, tier[row])
    else {
      walking.setDetail(row, wanted)
      router.setDistant(row, wanted > 1)
    }
  }
}
