import type { Edit } from '../../edits/edit.ts'
import { groupBy, labelOf } from '../../edits/match.ts'
import type { Column } from '../storage/key-columns.ts'
import type { Population } from './population.ts'

type Columns = readonly (Column | null)[]

/** Ends the runs whose nodes an edit has removed or moved. */
export class Cuts {
  readonly #agents: Population
  readonly #edit: Edit
  readonly #namesakes: Map<string, number[]>

  constructor(agents: Population, edit: Edit) {
    this.#agents = agents
    this.#edit = edit
    this.#namesakes = groupBy(edit.to.kinds.keys(), (node) => labelOf(edit.to, node))
  }

  /** For a reload: stops them with the old tree's own hooks. */
  stopLive(): void {
    const agents = this.#agents
    for (const row of agents.inOrder()) {
      if (agents.entity[row] === 0) continue
      this.#findCuts(agents.columns, row, (lane, keep) =>
        agents.callOutsideTick(row, () => {
          agents.halt(row, lane, keep, 'reloaded')
          if (!agents.frame.gone) agents.columns[lane][row] = keep
        }),
      )
    }
    for (const helper of agents.helpers) helper.endAll?.('reloaded')
  }

  /** For a restore: takes them out of the saved columns. Returns the agents' positions, and those old nodes. */
  cutSaved(saved: Columns, count: number): [position: number, node: number][] {
    const stopped: [number, number][] = []
    for (let position = 0; position < count; position++)
      this.#findCuts(saved, position, (lane, keep) => {
        for (const old of this.#stoppedBy(saved, position, lane, keep)) stopped.push([position, old])
        const running = saved[lane] as Column
        running[position] = keep
      })
    return stopped
  }

  /** The old code is gone, so a saved run is ended by its namesake in the new tree, with the saved scratch. */
  stopSaved(row: number, old: number, saved: Columns, position: number): void {
    const agents = this.#agents
    const node = this.#namesakeOf(old)
    if (node < 0 || agents.tree.nodes[node].kind.holds !== true) return
    const pool = agents.pools.find((each) => each.node === node)
    // The namesake would give up a place of its own. That of the cut run was never counted.
    if (pool && pool.placeOf(row) >= 0) return
    pool?.abandon?.(row)
    const scratch = this.#edit.scratchFor(old, node)
    const kept = scratch.map(({ slot }) => agents.columns[slot.column][row])
    for (const { slot, from } of scratch)
      agents.columns[slot.column][row] = from < 0 ? slot.initial : (saved[from] as Column)[position]
    agents.callOutsideTick(row, () => agents.stop(row, node, 'reloaded'))
    for (const [i, { slot }] of scratch.entries()) agents.columns[slot.column][row] = kept[i]
  }

  /**
   * Finds the lanes whose running node is gone or has moved. Each has to be stopped up to `keep`, the
   * nearest node above that can pick up again, or else -1.
   */
  #findCuts(columns: Columns, row: number, cut: (lane: number, keep: number) => void, top = 0): void {
    const { from, match } = this.#edit
    const { kinds, kind } = this.#edit.tree.table
    const lane = from.lane[top]
    const running = (columns[lane] as Column)[row]
    if (running < 0) return
    if (match.inPlace[running]) {
      for (const child of this.#edit.laneTops[running]) this.#findCuts(columns, row, cut, child)
      return
    }
    let keep = running
    while (keep >= top && !(match.inPlace[keep] && kinds[kind[match.twin[keep]]].resumes))
      keep = from.parent[keep]
    cut(lane, keep >= top ? keep : -1)
  }

  /** The old nodes that a cut stops, in the order in which they would be stopped. */
  #stoppedBy(columns: Columns, row: number, lane: number, keep: number): number[] {
    const { from } = this.#edit
    const stopped: number[] = []
    for (
      let node = (columns[lane] as Column)[row];
      node > keep && from.lane[node] === lane;
      node = from.parent[node]
    )
      stopped.push(
        ...this.#edit.laneTops[node].flatMap((child) => this.#stoppedBy(columns, row, from.lane[child], -1)),
        node,
      )
    return stopped
  }

  /** The new node that stands in for an old one: its twin, or else one of its kind and name, or -1. */
  #namesakeOf(old: number): number {
    const { from, match } = this.#edit
    const twin = match.twin[old]
    return twin >= 0 || !from.names[old] ? twin : (this.#namesakes.get(labelOf(from, old))?.[0] ?? -1)
  }
}
