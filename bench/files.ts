import { compile } from 'bt-ecs'
import { leavesOf, lintTree, loadTree, printTree } from 'bt-ecs/formats'
import { sideBySide } from './harness/isolate.ts'
import { atMost, type Suite } from './harness/table.ts'
import { time } from './harness/timing.ts'
import { nanosEach } from './trees/against-hand.ts'
import type { Job, Result } from './trees/from-file.ts'
import { randomTree } from './trees/random-trees.ts'

const CONTESTANT = new URL('./trees/from-file.ts', import.meta.url)
const FORMATS = ['bt', 'json', 'xml'] as const
const SIZES = [100, 1000, 10_000, 30_000]

async function tickRow(work: string, nodes: number | undefined, quick: boolean) {
  const jobs = [undefined, ...FORMATS].map((format): Job => ({ nodes, format, steps: quick ? 50 : 200 }))
  const [built, ...loaded] = await sideBySide<Result>(CONTESTANT, jobs, quick ? 1 : 3)
  if (loaded.some(({ checksum }) => checksum !== built.checksum))
    throw new Error(`${work}: the tree from a file did different work`)
  const ratio = Math.max(...loaded.map(({ median }) => median)) / built.median
  return {
    work,
    nodes: built.nodes,
    'builders, ns': nanosEach(built.median),
    ...Object.fromEntries(FORMATS.map((format, i) => [`${format}, ns`, nanosEach(loaded[i].median)])),
    'worst ratio': ratio,
    ...atMost(ratio, 1.1),
    'bytes/step': Math.max(...loaded.map(({ allocation }) => allocation)),
  }
}

function loadRow(work: string, format: (typeof FORMATS)[number], isLint: boolean, quick: boolean) {
  const perNode = SIZES.map((size) => {
    const built = compile(randomTree(1, size))
    const [text, leaves] = [printTree(built, format), leavesOf(built)]
    const step = isLint ? () => lintTree(text, { leaves }) : () => loadTree(text, { leaves }).program(false)
    const runs = Math.max(Math.ceil((quick ? 10_000 : 50_000) / size), quick ? 1 : 4)
    return (time({ step }, runs, runs >> 2).median * 1000) / built.nodes.length
  })
  const growth = perNode[2] / perNode[1]
  const cells = SIZES.map((size, i) => [`${size} nodes, µs each`, perNode[i]])
  return { work, ...Object.fromEntries(cells), '10000 against 1000': growth, ...atMost(growth, 2) }
}

const suite: Suite = async ({ quick, wants }) => {
  const ticks = []
  for (const [work, nodes] of [
    ['tick the soldier', undefined],
    ['tick a random tree', 200],
  ] as const)
    if (wants(work)) ticks.push(await tickRow(work, nodes, quick))
  const loads = [
    ...FORMATS.map((format) => [`load ${format}`, format, false] as const),
    ['lint bt', 'bt', true] as const,
  ]
  return [
    {
      title: 'A tree from a file, against the same tree from builders',
      note: 'Time for one agent-tick, with 10,000 agents.',
      rows: ticks,
    },
    {
      title: 'Loading a file',
      note: 'From the text to the generated tick function, for each node of a random tree.',
      rows: loads
        .filter(([work]) => wants(work))
        .map(([work, format, isLint]) => loadRow(work, format, isLint, quick)),
    },
  ]
}

export default suite
