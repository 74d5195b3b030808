import { grown, roomFor } from './int-list.ts'

/**
 * The bitECS component that every agent has. Its columns are indexed by entity id (without its version),
 * and are replaced as they grow. Read them; do not write or keep them.
 */
export class AgentComponent {
  /** A number for the agent's tree, from 1; 0 for an entity that is no agent. */
  tree = new Uint16Array(0)
  /** The agent's row in the component of its tree. */
  row = new Int32Array(0)
  /** Its LOD tier, from the first step after it was attached. */
  tier = new Uint8Array(0)
}

/**
 * The bitECS component of one tree's agents. Its columns are indexed by `ai.Agent.row`, and are replaced
 * as they grow. Read them; do not write or keep them.
 */
export interface TreeComponent {
  /** The entity in each row, or 0. */
  readonly entity: Int32Array
  /** For each lane, the index of the running node, or a negative number. Lane 0 is the root's. */
  readonly running: readonly Int16Array[]
  /** Deadlines, on the scale of `ai.now`. Nodes share these columns: see `tree.table.slots`. */
  readonly timers: readonly Int32Array[]
  /** The step from which a node is ready again, on the scale of `ai.now`. */
  readonly cooldowns: readonly Int32Array[]
  readonly counters: readonly Int32Array[]
}

export function reserveAgent(agents: AgentComponent, index: number): void {
  if (index < agents.row.length) return
  agents.tree = grown(agents.tree, roomFor(index))
  agents.row = grown(agents.row, roomFor(index))
  agents.tier = grown(agents.tier, roomFor(index))
}
