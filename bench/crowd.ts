import type cross from './crowd/crossing.ts'
import type measure from './crowd/scene.ts'
import type { SceneJob } from './crowd/scene.ts'
import { isolated, sideBySide } from './harness/isolate.ts'
import { atLeast, type Suite, type SuiteOptions, type Table } from './harness/table.ts'

const CROSSING = new URL('./crowd/crossing.ts', import.meta.url)
const SCENE = new URL('./crowd/scene.ts', import.meta.url)
const MEBIBYTE = 2 ** 20

const TARGETS = [
  { density: 0.5, target: 5 },
  { density: 2, target: 3 },
]

const SCENES: Record<string, Omit<SceneJob, 'steps'>> = {
  'Festival, 10,000': { scene: 'festival', people: 10_000, hasLod: true },
  'Festival, 10,000, no LOD': { scene: 'festival', people: 10_000, hasLod: false },
  'Evacuation, 10,000': { scene: 'evacuation', people: 10_000, hasLod: true },
  'City, 100,000': { scene: 'city', people: 100_000, hasLod: true },
}

async function againstRecast({ quick, wants }: SuiteOptions): Promise<Table> {
  const rows = []
  for (const { density, target } of TARGETS) {
    const work = `Crossing at ${density} /m²`
    if (!wants(work)) continue
    const jobs = [false, true].map((isPeer) => ({ isPeer, people: 10_000, density, seconds: quick ? 4 : 12 }))
    const [own, peer] = await sideBySide<Awaited<ReturnType<typeof cross>>>(CROSSING, jobs, quick ? 1 : 3)
    rows.push({
      work,
      'step, ms': own.median,
      'recast, ms': peer.median,
      'times faster': peer.median / own.median,
      ...atLeast(peer.median / own.median, target),
      'progress, m/s': own.progress,
      'recast, m/s': peer.progress,
      'overlap, %': own.overlapPercent,
      'recast, %': peer.overlapPercent,
    })
  }
  return {
    title: "The whole step beside recast-navigation's crowd: 10,000 people at full detail",
    note: 'Ours run the civilian tree and follow routes. Recast does less: it is given velocities, and has no trees.',
    rows,
  }
}

async function inScenes({ quick, wants }: SuiteOptions): Promise<Table[]> {
  const steps = []
  const costs = []
  for (const [work, job] of Object.entries(SCENES)) {
    if (!wants(work)) continue
    const found = await isolated<ReturnType<typeof measure>>(SCENE, { ...job, steps: quick ? 30 : 200 })
    steps.push({ work, ...found.steady, 'worst at the start': found.opening.worst, ...found.phases })
    costs.push({
      work,
      'create, ms': found.create,
      'memory, MiB': found.bytes / MEBIBYTE,
      'garbage a step, KiB': found.garbage / 1024,
      'snapshot, MiB': found.snapshotBytes / MEBIBYTE,
      'save, ms': found.save,
      'restore, ms': found.restore,
    })
  }
  return [
    { title: 'Scenes: milliseconds for a step, and the mean of its main phases', rows: steps },
    { title: 'Scenes: other costs', rows: costs },
  ]
}

const suite: Suite = async (options) => [await againstRecast(options), ...(await inScenes(options))]
export default suite
