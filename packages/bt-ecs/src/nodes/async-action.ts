import { axesOf, type Vector3 } from '../definition/keys.ts'
import type { Ports, PortValues } from '../definition/ports.ts'
import { hooked, type Leaf, type NoPorts } from './leaves.ts'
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

type Values = Record<string, unknown>

/** A copy of ports that may be used outside the agent's tick, and the way to write its changes back. */
function draftOf(live: Values, declared: Ports): [draft: Values, commit: () => void] {
  const draft: Values = {}
  const commits = Object.entries(declared).map(([name, { direction, spec }]) => {
    const axes = axesOf(spec)
    const copyOf = (value: unknown) =>
      axes.length ? Object.fromEntries(axes.map((axis) => [axis, (value as Vector3)[axis]])) : value
    const first = copyOf(live[name])
    let value = copyOf(first)
    let isWritten = false
    Object.defineProperty(draft, name, {
      enumerable: true,
      get: () => value,
      set(written) {
        value = written
        isWritten = true
      },
    })
    const hasMoved = () => axes.some((axis) => (value as Vector3)[axis] !== (first as Vector3)[axis])
    return () => {
      if (direction === 'output' && (isWritten || hasMoved())) live[name] = value
    }
  })
  return [draft, () => commits.map((commit) => commit())]
}

const awaiting = (run: AsyncFunction<never, Ports>, declared: Ports): ScriptFunction<never, Ports> =>
  function* (eid, { world, time, squad, signal }, ports) {
    const [draft, commit] = draftOf(ports, declared)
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
