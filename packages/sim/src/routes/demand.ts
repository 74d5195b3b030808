/** The tally starts afresh at this many goals, so that passing ones cannot pile up. */
const MOST_GOALS = 65_536

/** How much a goal is wanted, which decides whether it gets a field, and how large. */
export interface Want {
  /** People in the queue for it. */
  waiting: number
  /** Portals settled by single searches since its field was last built, and how many searches those were. */
  spent: number
  searches: number
  /** Whole cells from it to the farthest start seen. */
  farthest: number
}

export class Demand {
  private readonly wants = new Map<number, Want>()

  of(key: number): Want {
    let want = this.wants.get(key)
    if (!want) {
      if (this.wants.size === MOST_GOALS) this.wants.clear()
      want = { waiting: 0, spent: 0, searches: 0, farthest: 0 }
      this.wants.set(key, want)
    }
    return want
  }

  waitingFor(key: number): number {
    return this.wants.get(key)?.waiting ?? 0
  }

  stopWaiting(key: number): void {
    const want = this.wants.get(key)
    if (want && want.waiting > 0) want.waiting--
  }

  save(): Int32Array {
    return Int32Array.from(
      [...this.wants].flatMap(([key, want]) => [key, want.waiting, want.spent, want.searches, want.farthest]),
    )
  }

  load(saved: Int32Array): void {
    this.wants.clear()
    for (let at = 0; at < saved.length; at += 5) {
      const [key, waiting, spent, searches, farthest] = saved.subarray(at, at + 5)
      this.wants.set(key, { waiting, spent, searches, farthest })
    }
  }
}
