/** What every leaf gets after the entity. It is one reused object, so read it during the call only. */
export interface Context<W = object> {
  readonly world: W
  /** Seconds since this agent's last tick, or since it was attached. In a service's job, since it last ran. */
  readonly dt: number
  /** Simulated seconds up to and including the current step. */
  readonly time: number
  /** The next number in [0, 1) from this agent's own seeded stream. */
  readonly random: () => number
  /** For a leaf that `waits` but has more to do: the agent does not fall asleep after this tick. */
  readonly stayAwake: () => void
  /** This agent's squad. */
  readonly squad: number
  /** These do what the system's methods of the same names do. */
  readonly wake: (eid: number) => void
  readonly send: (eid: number, signal: string, payload?: unknown) => void
  readonly sendToSquad: (squad: number, signal: string, payload?: unknown) => void
  readonly broadcast: (signal: string, payload?: unknown) => void
}

/** A function of the game's that a tree calls for one agent. */
export type AgentFunction<W, Result> = (eid: number, ctx: Context<W>) => Result
