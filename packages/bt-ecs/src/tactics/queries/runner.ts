import type { BehaviorSystem } from '../../behavior-system.ts'
import type { Vector } from '../../definition/keys.ts'
import { mix } from '../../hash.ts'
import type { Frame } from '../../system/agents/frame.ts'
import type { Population } from '../../system/agents/population.ts'
import { ENGINE } from '../../system/stepping/engine.ts'
import { CandidateList } from './candidates.ts'

/** How one candidate fared. */
export interface CandidateReport {
  readonly candidate: number | Vector
  /** With inertia and variety. 0 if it was filtered out, and no more than a bound if it was `outscored`. */
  readonly score: number
  /** `outscored` could not have won, so a costly score was not asked. */
  readonly state: 'chosen' | 'scored' | 'outscored' | 'filtered'
  /** For those last two: the name of the measure at which it dropped out. */
  readonly at?: string
}

/** The latest run of one query for one agent. It is plain data. */
export interface QueryReport {
  /** Its row in the tree's table. */
  readonly node: number
  /** The name of the key that it writes. */
  readonly into: string
  /** Simulated seconds. */
  readonly time: number
  readonly candidates: readonly CandidateReport[]
}

/** Keeps the results of one agent's queries, until it is disposed of. */
export interface QueryWatch {
  /** For each query of the agent's tree that has run since the watch began. */
  latest(): QueryReport[]
  dispose(): void
}

interface Watch {
  readonly eid: number
  readonly generation: number
  readonly reports: Map<QueryRunner, QueryReport>
}

const watchesBySystem = /* @__PURE__ */ new WeakMap<Frame, Set<Watch>>()

function watchesOf(frame: Frame): Set<Watch> {
  const watches = watchesBySystem.get(frame) ?? new Set()
  watchesBySystem.set(frame, watches)
  return watches
}

/** What the code of one `query` node needs in one population. */
export class QueryRunner {
  readonly list: CandidateList
  readonly #agents: Population
  readonly #node: number
  readonly #into: number
  readonly #ofPoints: boolean
  readonly #watches: Set<Watch>
  #notes: CandidateReport[] = []

  constructor(agents: Population, node: number, into: number, ofPoints: boolean) {
    this.list = new CandidateList(ofPoints)
    this.#agents = agents
    this.#node = node
    this.#into = into
    this.#ofPoints = ofPoints
    this.#watches = watchesOf(agents.frame)
  }

  /** Returns whether the agent is watched, and so whether to `note` each candidate. */
  begin(eid: number): boolean {
    if (this.#watches.size === 0 || this.#watchesOn(eid).length === 0) return false
    this.#notes = []
    return true
  }

  /** 30 random bits for an entity, which do not depend on its place in the list. */
  luckOf(seed: number, entity: number): number {
    return mix(seed ^ mix(entity)) >>> 2
  }

  /** Whether a candidate is no entity of the world, as in a list of the game's that is out of date. */
  isGone(position: number): boolean {
    return !this.#agents.entities.has(this.list.entities[position])
  }

  /** `part` is the filter or score at which the candidate dropped out, or -1. */
  note(position: number, part: number, score: number): void {
    const { coordinates, entities } = this.list
    const { nodes } = this.#agents.tree
    const candidate = this.#ofPoints
      ? { x: coordinates[2 * position], y: coordinates[2 * position + 1] }
      : entities[position]
    const state = part < 0 ? 'scored' : nodes[part].kind.name === 'filter' ? 'filtered' : 'outscored'
    this.#notes.push({ candidate, score, state, ...(part >= 0 && { at: nodes[part + 1].name }) })
  }

  /** Writes the winner. Returns whether there is one. */
  end(row: number, winner: number, isWatched: boolean): boolean {
    const { coordinates, entities, point } = this.list
    if (isWatched) this.#report(row, winner)
    if (!this.#ofPoints) this.#agents.write(this.#into, row, winner < 0 ? 0 : entities[winner])
    else if (winner >= 0) {
      point.x = coordinates[2 * winner]
      point.y = coordinates[2 * winner + 1]
      this.#agents.write(this.#into, row, point)
    }
    return winner >= 0
  }

  #watchesOn(eid: number): Watch[] {
    const { entities } = this.#agents
    return [...this.#watches].filter((watch) => entities.resolve(watch.eid, watch.generation) === eid)
  }

  #report(row: number, winner: number): void {
    const { table, frame, entity } = this.#agents
    const candidates = this.#notes.map(
      (note, i): CandidateReport => (i === winner ? { ...note, state: 'chosen' } : note),
    )
    const report = { node: this.#node, into: table.keys[this.#into].name, time: frame.time, candidates }
    for (const { reports } of this.#watchesOn(entity[row])) reports.set(this, report)
  }
}

/** Begins to keep every candidate and score of an agent's queries. That changes nothing in the run. */
export function watchQueries<W extends object>(ai: BehaviorSystem<W>, eid: number): QueryWatch {
  const { frame, registry } = ai[ENGINE]
  ai.entities.checkUsable(eid, 'watch')
  const watch: Watch = { eid, generation: ai.entities.track(eid), reports: new Map() }
  watchesOf(frame).add(watch)
  return {
    latest() {
      const agents = registry.populationOf(ai.entities.resolve(eid, watch.generation))
      return (agents?.helpers ?? []).flatMap((helper) => watch.reports.get(helper as QueryRunner) ?? [])
    },
    dispose: () => void watchesOf(frame).delete(watch),
  }
}
