import type { Ports, PortValues } from '../definition/ports.ts'
import type { Run } from '../system/scripts/run.ts'
import { draftOf } from '../system/scripts/run-ports.ts'
import { hooked } from './hooks.ts'
import type { Leaf, NoPorts } from './leaves.ts'
import { type Outcome, type ScriptFunction, scripted } from './script.ts'

/** What an async action gets after the entity. It is the run's own, so it can be read after an `await`. */
export interface AsyncContext<W = object> {
  readonly world: W
  /** Simulated seconds, and the agent's squad, when the run began. */
  readonly time: number
  readonly squad: number
  /** Fires when the run ends, in whatever way. Its `reason` is the `StopReason`, or `'restored'`. */
  readonly signal: AbortSignal
}

/** Its ports are the run's own too. What it writes to them reaches the keys when the promise is fulfilled. */
export type AsyncFunction<W, P extends Ports> = (
  eid: number,
  ctx: AsyncContext<W>,
  ports: PortValues<P>,
) => PromiseLike<Outcome>

const awaiting = (run: AsyncFunction<never, Ports>, declared: Ports): ScriptFunction<never, Ports> =>
  function* (eid, ctx, ports) {
    const { world, time, squad, signal } = ctx
    const [draft, commit] = draftOf(ctx as unknown as Run, ports, declared)
    const outcome = yield Promise.resolve(run(eid, { world, time, squad, signal }, draft as never))
    commit()
    return outcome as Outcome
  }

const asyncActionKind = /* @__PURE__ */ scripted('asyncAction', [0, 0], awaiting)

/** An action that runs until a promise settles. The agent sleeps meanwhile, and a rejection is an error. */
export function asyncAction<W = object, P extends Ports = NoPorts>(
  name: string,
  run: AsyncFunction<W, P> | { ports?: P; run: AsyncFunction<W, P> },
): Leaf<W, P> {
  return hooked(asyncActionKind, name, 'run', run)
}
