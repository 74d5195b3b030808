import { addEntity, createWorld } from 'bitecs'
import { type BehaviorSystem, createBehaviorSystem } from '../behavior-system.ts'
import type { Tree } from '../compile.ts'
import { checkFields, mustBe } from '../definition/errors.ts'
import { labelOf } from '../inspect/format.ts'
import { Recorder } from '../inspect/recorder.ts'
import { checkWhole, refuse } from '../system/errors.ts'
import { ENGINE } from '../system/stepping/engine.ts'
import { Stopwatch, sharesOf, sum } from './stopwatch.ts'

/** A behaviour system whose steps do more than tick trees. */
export interface ProfileHost<W extends object = object> {
  readonly ai: BehaviorSystem<W>
  /** How many milliseconds of the latest step went to the trees. */
  timeOfTrees(): number
  dispose(): void
}

/** The crowd that `profileTree` times. */
export interface ProfileOptions<W extends object = object> {
  /** Default 10,000, and at most 5,000,000. */
  agents?: number
  /** How many steps to time, after as many again to warm up. Default 200. */
  steps?: number
  /** The milliseconds that a step may take, for `agentsInBudget`. Default 2. */
  budget?: number
  /** Makes the world that the leaves need, with room for this many agents. Default: an empty one. */
  world?: (agents: number) => W
  /** Makes the system, in place of a plain one, for leaves that need another system round it. */
  host?: (world: W, agents: number) => ProfileHost<W>
  /** Gives a newly attached agent its components and keys. */
  spawn?: (eid: number, ai: BehaviorSystem<W>) => void
  /** Plays the rest of the game before each step. It is not timed. */
  between?: (ai: BehaviorSystem<W>) => void
}

/** One node's line in a profile. */
export interface NodeProfile {
  readonly label: string
  readonly depth: number
  readonly visitsPerTick: number
  /** The share of ticks, from 0 to 1, after which it kept its agent from falling asleep. */
  readonly keepsAwake: number
  /** Its part of a typical step, from 0 to 1, without its children and with the hooks that it sets off. */
  readonly share: number
}

/** What `profileTree` measured. A tick is one agent's. */
export interface Profile {
  readonly tree: string
  readonly agents: number
  readonly steps: number
  readonly msPerStep: { readonly median: number; readonly p99: number; readonly max: number }
  readonly nsPerTick: number
  readonly ticksPerSecond: number
  /** The share of ticks, from 0 to 1, that were skipped because the agent slept. */
  readonly asleep: number
  readonly budget: number
  /** How many agents can be due in one step within the budget, at the median cost measured. */
  readonly agentsInBudget: number
  /** For each row of the table. */
  readonly nodes: readonly NodeProfile[]
}

/** Times a tree with the game's own leaves: first as it really runs, and then node by node. */
export function profileTree<W extends object>(tree: Tree<W>, options: ProfileOptions<W> = {}): Profile {
  checkFields(options, ['agents', 'steps', 'budget', 'world', 'host', 'spawn', 'between'], 'option', refuse)
  const { agents = 10_000, steps = 200, budget = 2, spawn, between } = options
  checkWhole(agents, 'agents', 1, 5_000_000)
  checkWhole(steps, 'steps', 1, 1_000_000)
  if (!(budget > 0 && Number.isFinite(budget)))
    refuse(mustBe('budget', 'a number of milliseconds above 0', budget))

  const world = options.world?.(agents) ?? (createWorld() as W)
  const host = options.host?.(world, agents)
  const ai = host?.ai ?? createBehaviorSystem(world)
  for (let i = 0; i < agents; i++) {
    const eid = addEntity(ai.world)
    ai.attach(eid, tree)
    spawn?.(eid, ai)
  }
  let ticks = 0
  /** The sorted times of this many steps. */
  const run = (count: number) => {
    ticks = 0
    return Float64Array.from({ length: count }, () => {
      between?.(ai)
      const start = performance.now()
      ai.step()
      ticks += ai.due
      return host?.timeOfTrees() ?? performance.now() - start
    }).sort()
  }

  run(steps)
  const times = run(steps)
  if (ticks === 0) throw new Error('no agent was left to time: have "between" attach new ones')
  const median = times[steps >> 1]
  // A browser's clock can be too coarse for one step, and then only the sum says anything.
  const msPerTick = ((median || sum(times) / steps) * steps) / ticks

  const recorder = new Recorder()
  ai[ENGINE].registry.setProbe(recorder, tree)
  run(Math.ceil(steps / 8))
  const { visits: walks, keptAwake } = recorder.totalsOf(tree)
  const counted = ticks || 1

  const stopwatch = new Stopwatch(tree.table.parent)
  ai[ENGINE].registry.setProbe(stopwatch, tree)
  run(Math.ceil(steps / 8))
  stopwatch.lap()
  const laps = Array.from(
    { length: Math.min(Math.ceil(steps / 4), 50) },
    () => run(1) && { ...stopwatch.lap(), ticks },
  )
  ticks = sum(laps.map((lap) => lap.ticks))
  const shares = sharesOf(laps, (msPerTick * ticks) / laps.length)
  const depths = [-1]
  const nodes = Array.from(tree.table.parent, (parent, node) => {
    const depth = depths[parent + 1] + 1
    depths.push(depth)
    return {
      label: labelOf(tree, node),
      depth,
      visitsPerTick: sum(laps.map(({ visits }) => visits[node])) / ticks || 0,
      keepsAwake: keptAwake[node] / counted,
      share: shares[node],
    }
  })
  if (host) host.dispose()
  else ai.dispose()
  return {
    tree: tree.name,
    agents,
    steps,
    msPerStep: { median, p99: times[Math.floor(0.99 * steps)], max: times[steps - 1] },
    nsPerTick: msPerTick * 1e6,
    ticksPerSecond: 1000 / msPerTick,
    asleep: Math.max(1 - walks[0] / counted, 0),
    budget,
    agentsInBudget: Math.floor(budget / msPerTick),
    nodes,
  }
}
