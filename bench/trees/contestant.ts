import { addComponents, addEntity, createWorld, query } from 'bitecs'
import { compile, createBehaviorSystem, type Tree } from 'bt-ecs'
import { allocationOf, memoryInUse, type Timing, time, timeInAll } from '../harness/timing.ts'
import type { PEERS } from '../peers/trees.ts'
import { FAMILIES, squadOf } from './family-workloads.ts'
import { AGENTS, changeWorld, checksum } from './game.ts'
import { ON_KEYS } from './on-keys.ts'
import { guard, soldier, veteran } from './soldiers.ts'
import { UNTUNED } from './untuned.ts'
import type { Workload } from './workload.ts'

const WORKLOADS: Record<string, () => Workload> = {
  guard: () => guard,
  soldier: () => soldier,
  veteran: () => veteran(40),
  commander: () => veteran(52),
  ...UNTUNED,
  ...FAMILIES,
  ...ON_KEYS,
}

const FIRST_STEPS = 20

export interface Job {
  readonly workload: string
  readonly by: 'bt-ecs' | 'hand' | keyof typeof PEERS
  readonly steps: number
  readonly agents?: number
  readonly weigh?: boolean
}

export interface Result extends Timing {
  readonly nodes: number
  readonly checksum: string
  /** Milliseconds for the first steps together, while the engine is still compiling. */
  readonly first: number
  /** Bytes for each step. */
  readonly allocation?: number
  /** Beyond what bitECS itself keeps for the entities and their membership of two components. */
  readonly bytesPerAgent?: number
}

type Compiled = Workload & { readonly compiled: Tree }

function worldOfAgents() {
  const world = createWorld()
  for (let i = 0; i < AGENTS; i++) addEntity(world)
  return world
}

/** What bitECS keeps for agents in any case: two components, one of them observed. */
function bareWorld() {
  const world = worldOfAgents()
  const [observed, other] = [{}, {}]
  query(world, [observed])
  for (let eid = 1; eid <= AGENTS; eid++) addComponents(world, eid, other, observed)
  return world
}

async function setUp({ by }: Job, workload: Compiled): Promise<() => void> {
  let now = 0
  if (by === 'hand') return () => workload.byHand(++now)
  if (by !== 'bt-ecs') return (await import('../peers/trees.ts')).peerStep(by, workload.tree, AGENTS)
  const ai = createBehaviorSystem(worldOfAgents())
  for (let eid = 1; eid <= AGENTS; eid++) ai.attach(eid, workload.compiled, { squad: squadOf(eid) })
  workload.equip?.(ai)
  return () => {
    workload.tell?.(ai, ++now)
    ai.step()
  }
}

/** Weighs further crowds, so that code and whatever else is made only once does not count. */
async function weigh(job: Job, workload: Compiled): Promise<number> {
  const isOurs = job.by === 'bt-ecs'
  const crowds = isOurs ? Math.ceil(100_000 / AGENTS) : 1
  const bytesOf = async (make: () => unknown) => {
    const before = memoryInUse()
    const kept = await Promise.all(Array.from({ length: crowds }, make))
    return (memoryInUse() - before) / (kept.length * AGENTS)
  }
  const whole = await bytesOf(async () => {
    const step = await setUp(job, workload)
    for (let i = 0; i < 3; i++) step()
    return step
  })
  return whole - (isOurs ? await bytesOf(bareWorld) : 0)
}

/** Runs one workload one way. */
export default async function run(job: Job): Promise<Result> {
  const logic = WORKLOADS[job.workload]()
  const workload = { ...logic, compiled: compile(logic.tree, { blackboard: logic.blackboard }) }
  const work = { prepare: workload.prepare ?? changeWorld, step: await setUp(job, workload) }
  const first = timeInAll(work, job.by === 'bt-ecs' || job.by === 'hand' ? FIRST_STEPS : 0)
  const timing = time(work, job.steps, job.steps)
  const allocation = 'process' in globalThis ? allocationOf(work, Math.min(job.steps, 41)) : undefined
  return {
    ...timing,
    first,
    nodes: workload.compiled.nodes.length,
    checksum: checksum(),
    allocation,
    bytesPerAgent: job.weigh ? await weigh(job, workload) : undefined,
  }
}
