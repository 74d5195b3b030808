import type { BehaviorSystem } from '../../behavior-system.ts'
import { ENGINE } from '../../system/stepping/engine.ts'
import { Mark, ObjectiveAssigner } from './objective-assigner.ts'

/** How one objective stood at its commander's last assignment. It is plain data. */
export interface ObjectiveReport {
  readonly name: string
  /** `shut` is for good, by its latch or by `once`. */
  readonly state: 'open' | 'closed' | 'shut' | 'exhausted'
  /** Its own squads, and their strength. */
  readonly squads: readonly number[]
  readonly strength: number
  /** The strength that has been lost in it and in those within it. */
  readonly lost: number
  readonly objectives: readonly ObjectiveReport[]
}

/** One `objectives` node of one commander. */
export interface CommandReport {
  readonly commander: number
  /** Its row in the commander's tree. */
  readonly node: number
  readonly objectives: readonly ObjectiveReport[]
}

function objectivesWithin(parent: number, assigner: ObjectiveAssigner, row: number): ObjectiveReport[] {
  const { objectives } = assigner.compiled
  const strengths = Array.from(assigner.lastStrengths())
  return objectives.flatMap(({ name, ...slots }, objective) => {
    if (slots.parent !== parent) return []
    const marks = assigner.slot(slots.marks)[row]
    const lost = assigner.slot(slots.lost)[row]
    const squads = [...strengths.keys()].filter(
      (squad) => strengths[squad] > 0 && assigner.objectiveOf(squad, row) === objective,
    )
    return {
      name,
      state:
        marks & Mark.Exhausted
          ? 'exhausted'
          : marks & Mark.Shut
            ? 'shut'
            : marks & Mark.Open
              ? 'open'
              : 'closed',
      squads,
      strength: squads.reduce((sum, squad) => sum + strengths[squad], 0),
      lost,
      objectives: objectivesWithin(objective, assigner, row),
    }
  })
}

/** The objectives of every commander in a system. It changes nothing, and needs no inspector. */
export function objectivesOf<W extends object>(ai: BehaviorSystem<W>): CommandReport[] {
  return ai[ENGINE].registry.active.flatMap((agents) =>
    agents.helpers
      .filter((helper) => helper instanceof ObjectiveAssigner)
      .flatMap((assigner) =>
        Array.from(agents.inOrder(), (row) => ({
          commander: agents.entity[row],
          node: assigner.compiled.node,
          objectives: objectivesWithin(-1, assigner, row),
        })),
      ),
  )
}
