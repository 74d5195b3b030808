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

export function reserveAgent(agents: AgentComponent, index: number): void {
  if (index < agents.row.length) return
  agents.tree = grown(agents.tree, roomFor(index))
  agents.row = grown(agents.row, roomFor(index))
  agents.tier = grown(agents.tier, roomFor(index))
}
