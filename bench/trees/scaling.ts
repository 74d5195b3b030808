import { drawPlot } from '../../scripts/validate/plot.ts'
import { sideBySide } from '../harness/isolate.ts'
import { atMost, type Suite, type Table } from '../harness/table.ts'
import { CONTESTANT, nanosEach } from './against-hand.ts'
import type { Job, Result } from './contestant.ts'
import type { Scene, SceneResult } from './scene.ts'

const SCENE = new URL('./scene.ts', import.meta.url)

interface Comparison {
  readonly work: string
  readonly scenes: [Scene, Scene]
  readonly unit: string
  readonly limit: number
  figure(result: SceneResult, scene: Scene): number
}

const perStep = { unit: 'ms a step', figure: ({ median }: SceneResult) => median }
const perVisit = {
  unit: 'ns a visit',
  figure: ({ median, visitsPerTick }: SceneResult, { agents }: Scene) =>
    nanosEach(median, agents) / visitsPerTick,
}

const COMPARISONS: Comparison[] = [
  {
    work: 'a random tree of 5,000 nodes, against one of 200',
    scenes: [
      { agents: 10_000, steps: 80, nodes: 5000 },
      { agents: 10_000, steps: 200, nodes: 200 },
    ],
    limit: 3,
    ...perVisit,
  },
  {
    work: '50 random trees of 40 nodes in one world, against one',
    scenes: [
      { agents: 10_000, steps: 1000, nodes: 40, trees: 50 },
      { agents: 10_000, steps: 400, nodes: 40 },
    ],
    limit: 2,
    ...perStep,
  },
  {
    work: '100,000 agents with a tenth due, against all due',
    scenes: [
      { agents: 100_000, steps: 200, lod: 'far' },
      { agents: 100_000, steps: 100, lod: 'near' },
    ],
    limit: 0.2,
    ...perStep,
  },
  {
    work: '100,000 distant agents all alarmed at once, against a step at full rate',
    scenes: [
      { agents: 100_000, steps: 15, lod: 'far', alarm: 'sounded' },
      { agents: 100_000, steps: 100, lod: 'near', alarm: 'silent' },
    ],
    limit: 3,
    ...perStep,
  },
]

async function compare({ work, scenes, unit, limit, figure }: Comparison, rounds: number) {
  const results = await sideBySide<SceneResult>(SCENE, scenes, rounds)
  const [first, second] = results.map((result, i) => figure(result, scenes[i]))
  const visits = results.map(({ visitsPerTick }) => visitsPerTick.toFixed(1)).join(', ')
  return {
    work,
    unit,
    first,
    second,
    ratio: first / second,
    ...atMost(first / second, limit),
    'visits a tick': visits,
    'bytes/step': Math.max(...results.map(({ allocation }) => allocation)),
  }
}

const SIZES = [1000, 10_000, 100_000, 1_000_000]

async function bySize(rounds: number): Promise<Table> {
  const figures = []
  for (const agents of SIZES) {
    const jobs = (['bt-ecs', 'hand'] as const).map(
      (by): Job => ({ workload: 'soldier', by, agents, steps: Math.max(40, 4e6 / agents) }),
    )
    const [tree, hand] = await sideBySide<Result>(CONTESTANT, jobs, rounds)
    figures.push({
      agents,
      timing: tree,
      tree: nanosEach(tree.median, agents),
      hand: nanosEach(hand.median, agents),
    })
  }
  const usual = figures[1].tree
  const plot = drawPlot({
    title: 'Time for each agent, 40-node tree',
    name: 'bt-ecs',
    x: {
      label: 'Agents',
      max: 3,
      tick: 1,
      format: (at) => SIZES[at].toLocaleString('en-US', { notation: 'compact' }),
    },
    y: {
      label: 'Nanoseconds',
      max: 10 * Math.ceil(Math.max(...figures.map(({ tree }) => tree)) / 10),
      tick: 10,
    },
    findings: figures.map(({ tree }, at) => ({ at, value: tree })),
    measured: [{ name: 'Written by hand', line: figures.map(({ hand }, at) => [at, hand]) }],
  })
  const rows = figures.map(({ agents, timing, tree, hand }) => ({
    agents,
    'step, ms': timing.median,
    p99: timing.p99,
    worst: timing.worst,
    'tree, ns': tree,
    'by hand, ns': hand,
    'against 10,000': tree / usual,
    ...(agents > 10_000 && atMost(tree / usual, 1.5)),
  }))
  return { title: 'The soldier by crowd size', rows, plot }
}

const suite: Suite = async ({ quick, wants }) => {
  const rounds = quick ? 1 : 3
  const rows = []
  for (const comparison of COMPARISONS)
    if (wants(comparison.work)) rows.push(await compare(comparison, rounds))
  return [
    { title: 'Large trees, many trees and LOD', rows },
    ...(wants('crowd size') ? [await bySize(rounds)] : []),
  ]
}

export default suite
