import { type Area, type Crowd, Move, type Point } from '@bt-ecs/sim'
import type { Stage } from '@bt-ecs/sim/scenes'
import { plansOf } from 'bt-ecs/planning'
import { claimsOf, type ObjectiveReport, objectivesOf, type QueryWatch, watchQueries } from 'bt-ecs/tactics'
import type { Claim, Minds, Objective, Plan, Query } from '../protocol/minds.ts'
import type { Wishes } from '../protocol/stage.ts'

/** More labels than this would hide the people. */
const MOST_PLANS = 14
/** A prime above any count of people, so that its multiples reach every id. */
const STRIDE = 15_485_863
/** Metres across the widest view in which plans and claims can be told apart. */
const WIDEST_VIEW = 220
/** Seconds for which a query's scores are shown. */
export const QUERY_MEMORY = 60

const holds = (area: Area, { x, y }: Point) =>
  x >= area.x && y >= area.y && x <= area.x + area.width && y <= area.y + area.height

const leavesOf = (objectives: readonly ObjectiveReport[]): ObjectiveReport[] =>
  objectives.flatMap((each) => (each.objectives.length ? leavesOf(each.objectives) : each))

/** Reads plans, claims, query scores and objectives out of a crowd. Looking changes no run. */
export class MindReader {
  readonly #crowd: Crowd
  readonly #things: ReadonlyMap<number, Point>
  #watched: { entity: number; watch: QueryWatch } | undefined
  /** Whose plans are shown. They stay for as long as they are in view, so that labels do not jump about. */
  #labelled: number[] = []

  constructor({ crowd, things = [] }: Stage) {
    this.#crowd = crowd
    this.#things = new Map(things.map((thing) => [thing.entity, thing]))
  }

  /** Keeps someone's query scores from now on, or with 0, nobody's. Gives whether this is someone new. */
  watch(entity: number): boolean {
    const { ai } = this.#crowd
    if (entity === this.#watched?.entity) return false
    this.#watched?.watch.dispose()
    this.#watched = ai.has(entity) ? { entity, watch: watchQueries(ai, entity) } : undefined
    return this.#watched !== undefined
  }

  read({ view, selected }: Wishes): Minds {
    const { people, Person } = this.#crowd
    const id = Person.id[selected] ?? 0
    const isClose = Math.max(view.width, view.height) <= WIDEST_VIEW
    this.#labelled = isClose ? this.#chooseLabelled(view) : []
    return {
      plans: [...new Set([selected, ...this.#labelled])].flatMap((entity) => this.#planOf(entity) ?? []),
      claims: this.#claims(selected, isClose ? view : undefined),
      queries: this.#queries(),
      goal: people.move[id] === Move.Going ? { x: people.aimX[id], y: people.aimY[id] } : undefined,
      objectives: this.#objectives(),
    }
  }

  #positionOf(entity: number): Point | undefined {
    const { people, Person } = this.#crowd
    const id = Person.id[entity] ?? 0
    return id && people.entity[id] === entity
      ? { x: people.x[id], y: people.y[id] }
      : this.#things.get(entity)
  }

  /** Newcomers are taken in strides through the ids, since neighbouring ids are often one squad. */
  #chooseLabelled(view: Area): number[] {
    const { people, idLimit } = this.#crowd
    const isInView = (entity: number) => holds(view, this.#positionOf(entity) ?? { x: Number.NaN, y: 0 })
    const chosen = new Set(this.#labelled.filter(isInView))
    for (let i = 0; i < idLimit && chosen.size < MOST_PLANS; i++) {
      const entity = people.entity[(i * STRIDE) % idLimit]
      if (isInView(entity) && this.#planOf(entity)) chosen.add(entity)
    }
    return [...chosen]
  }

  #planOf(entity: number): Plan | undefined {
    const { ai } = this.#crowd
    const plan = ai.has(entity) ? plansOf(ai, entity).find(({ status }) => status === 'running') : undefined
    return (
      plan && { entity, goal: plan.goal ?? '', steps: plan.steps.map(({ name }) => name), done: plan.done }
    )
  }

  #claims(selected: number, view: Area | undefined): Claim[] {
    return claimsOf(this.#crowd.ai, view ? undefined : selected).flatMap(({ agent, target }) => {
      const at = this.#positionOf(target)
      return at && (agent === selected || (view && holds(view, at))) ? { entity: agent, at } : []
    })
  }

  #queries(): Query[] {
    const { ai, space } = this.#crowd
    const recent = (this.#watched?.watch.latest() ?? []).filter(
      ({ time }) => time <= ai.time && time > ai.time - QUERY_MEMORY,
    )
    // Of two that wrote one key in a tick, the second refines the first.
    const latest = new Map(recent.sort((a, b) => a.time - b.time).map((query) => [query.into, query]))
    return [...latest.values()].map(({ into, time, candidates }) => ({
      into,
      secondsAgo: ai.time - time,
      candidates: candidates.flatMap(({ candidate, score, state }) => {
        const at = typeof candidate === 'number' ? this.#positionOf(candidate) : space.fromGround(candidate)
        return at ? { x: at.x, y: at.y, score, state } : []
      }),
    }))
  }

  /** An objective lies at the map's place of the same name. */
  #objectives(): Objective[] {
    const { ai, map } = this.#crowd
    const commands = objectivesOf(ai).map(({ objectives }) => leavesOf(objectives))
    if (!commands.length) return []
    return map.features.places.flatMap(({ name, x, y, radius }) => {
      const sides = commands.map((objectives) => {
        const objective = objectives.find((each) => each.name === name)
        return objective && { state: objective.state, strength: objective.strength }
      })
      return sides.some(Boolean) ? { name, x, y, radius, sides } : []
    })
  }
}
