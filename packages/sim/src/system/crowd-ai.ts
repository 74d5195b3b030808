import { AgentError, BehaviorSystem, type FocusPoint, type Tree } from 'bt-ecs'
import type { Settings } from './options.ts'
import type { Parts } from './parts.ts'
import type { Stepper } from './step.ts'

/** What a crowd's behaviour system needs of the crowd. It is made first, so these are filled in later. */
export interface AiHost {
  parts?: Parts
  stepper?: Stepper
  setFocus(points: readonly FocusPoint[]): void
}

/** The behaviour system of a crowd, whose steps are the crowd's. */
export class CrowdAi extends BehaviorSystem {
  readonly #host: Required<AiHost>

  constructor(
    world: object,
    { hz, seed, tiers, maxSteps, budget, slice, signals, onError }: Settings,
    host: AiHost,
  ) {
    const lod = {
      get x() {
        return host.parts?.positions.position.x ?? []
      },
      get y() {
        return host.parts?.positions.down ?? []
      },
      get placed() {
        return host.parts?.rows.Body.row
      },
      tiers,
      onTier: (eid: number, tier: number) => host.parts?.detail.followAgent(eid, tier),
    }
    const beforeStep = () => host.stepper?.beforeTrees()
    const afterTicks = (alpha: number) => host.stepper?.afterTicks(alpha)
    const afterStep = () => host.stepper?.afterTrees()
    super(world, {
      hz,
      seed,
      maxSteps,
      budget,
      slice,
      signals,
      onError,
      lod,
      beforeStep,
      afterTicks,
      afterStep,
    })
    this.#host = host as Required<AiHost>
  }

  override update(seconds: number): number {
    let steps: number
    this.#host.stepper.enter()
    try {
      steps = super.update(seconds)
    } finally {
      this.#host.stepper.leave()
    }
    this.#host.parts.gate.recorder?.afterSteps()
    return steps
  }

  override step(): void {
    this.#host.stepper.enter()
    try {
      super.step()
    } finally {
      this.#host.stepper.leave()
    }
    this.#host.parts.gate.recorder?.afterSteps()
  }

  override setFocus(points: readonly FocusPoint[]): void {
    this.#host.setFocus(points)
  }

  /** What `setFocus` comes to, once the crowd has taken it in. */
  setLodFocus(points: readonly FocusPoint[]): void {
    super.setFocus(points)
  }

  /** A tree that has a name in the crowd hands that on. */
  override reload(first: Tree | ReadonlyMap<Tree, Tree>, newTree?: Tree): void {
    const { trees } = this.#host.parts
    const changes = changesOf(first, newTree)
    const rename = () => {
      for (const [before, after] of changes)
        if (trees.get(before.name) === before) trees.set(after.name, after)
    }
    try {
      super.reload(changes)
    } catch (error) {
      // A stop hook's error is raised after the trees have been swapped.
      if (error instanceof AgentError) rename()
      throw error
    }
    rename()
  }
}

/** The arguments of `reload`, in either of its forms. */
export const changesOf = (first: Tree | ReadonlyMap<Tree, Tree>, newTree?: Tree): ReadonlyMap<Tree, Tree> =>
  first instanceof Map ? first : new Map([[first as Tree, newTree as Tree]])
