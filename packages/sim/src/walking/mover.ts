import type { Doer } from '../threads/index.ts'
import { CheapModel } from './cheap-model.ts'
import { FullModel } from './full-model.ts'
import { Count, STRIDERS_PER_TASK } from './tasks.ts'
import { type Shared, Workspace } from './workspace.ts'

/** Moves people, a task at a time. Each thread has one. */
export class Mover implements Doer {
  readonly #shared: Shared
  readonly #space: Workspace
  readonly #full: FullModel
  readonly #cheap: CheapModel

  constructor(shared: Shared) {
    this.#shared = shared
    this.#space = new Workspace(shared)
    this.#full = new FullModel(this.#space)
    this.#cheap = new CheapModel(this.#space)
  }

  do(task: number): void {
    const { strips, tasks } = this.#shared
    const { cuts, counts } = tasks
    const slabs = counts[Count.Slabs]
    this.#space.steps = counts[Count.Steps]
    if (task < slabs) {
      this.#space.lineUp(strips, cuts[task], cuts[task + 1])
      this.#full.moveStrips(cuts[task], cuts[task + 1])
    } else {
      const from = (task - slabs) * STRIDERS_PER_TASK
      this.#cheap.moveRange(from, Math.min(from + STRIDERS_PER_TASK, counts[Count.Striders]))
    }
  }
}
