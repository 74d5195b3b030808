import type { BehaviorSystem } from '../../behavior-system.ts'
import type { DevtoolsPort } from '../protocol.ts'
import type { ServeOptions } from './options.ts'
import { Server } from './server.ts'
// Not on demand, as it is in a page: some bundlers cannot split a worker's script.
import { type Edits, TreeEdits } from './tree-edits.ts'

/** The side of the devtools that lives with the system. */
export interface DevtoolsServer<W extends object = object> {
  readonly edits: Edits<W>
  /** Runs steps that breakpoints are not to stop and the heat map is not to count, such as those of a replay. */
  withoutBreakpoints(run: () => void): void
  /** Stops answering, and removes all breakpoints. */
  dispose(): void
}

/** Answers a devtools panel at the other end of a port. A breakpoint sets `system.paused`. */
export function serveDevtools<W extends object>(
  system: BehaviorSystem<W>,
  port: DevtoolsPort,
  options: ServeOptions<W> = {},
): DevtoolsServer<W> {
  const edits = new TreeEdits(system, options)
  const server = new Server(system, port, options, () => edits)
  return {
    edits,
    withoutBreakpoints: (run) => server.withoutBreakpoints(run),
    dispose: () => server.dispose(),
  }
}
