import { againstRecast, CROSSING_METHOD } from './crowd/against-recast.ts'
import type measureMixed from './crowd/mixed.ts'
import type measure from './crowd/scene.ts'
import type { SceneJob } from './crowd/scene.ts'
import { isolated } from './harness/isolate.ts'
import { atMost, type Suite, type SuiteOptions, type Table } from './harness/table.ts'

const SCENE = new URL('./crowd/scene.ts', import.meta.url)
const MIXED = new URL('./crowd/mixed.ts', import.meta.url)
const MEBIBYTE = 2 ** 20

const TARGETS = [
  { density: 0.5, target: 8 },
  { density: 2, target: 4 },
]

const SCENES: Record<string, Omit<SceneJob, 'steps'>> = {
  'Festival, 10,000': { scene: 'festival', people: 10_000, hasLod: true },
  'Festival, 10,000, no LOD': { scene: 'festival', people: 10_000, hasLod: false },
  'Evacuation, 10,000': { scene: 'evacuation', people: 10_000, hasLod: true },
  'City, 100,000': { scene: 'city', people: 100_000, hasLod: true },
}

const besideRecast = async (options: SuiteOptions): Promise<Table> => ({
  title: "The whole step beside recast-navigation's crowd: 10,000 people at full detail, one thread",
  note: `This times walking in a dense crowd: our people run the civilian tree, but it sleeps, and their \
goal at the far edge takes no search. Recast does less: it has no trees, and \
unless "on paths" it is handed velocities. ${CROSSING_METHOD}`,
  rows: await againstRecast(['whole crowd', 'recast', 'recast on paths'], TARGETS, options),
})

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
    {
      title: 'Scenes: milliseconds for a step, and the mean of its main phases',
      note: 'The start is the first 200 steps, in which everyone sets off at once. The other figures are of the steps after.',
      rows: steps,
    },
    { title: 'Scenes: other costs', rows: costs },
  ]
}

async function mixedSizes({ quick, wants }: SuiteOptions): Promise<Table> {
  const rows = []
  for (const crowd of ['festival', 'errands'])
    for (const hasLod of [true, false]) {
      const work = `Mixed sizes, ${crowd}${hasLod ? '' : ', no LOD'}`
      if (!wants(work)) continue
      const found = await isolated<ReturnType<typeof measureMixed>>(MIXED, {
        crowd,
        hasLod,
        blocks: quick ? 4 : 30,
      })
      rows.push({ work, ...found, ...atMost(found.ratio, 1.5) })
    }
  return {
    title: 'Large bodies and moving obstacles: milliseconds for a step of 10,000 people',
    note: 'In the mixed crowd a tenth have a radius of 0.3 to 0.8 m, and 100 carts drive among them. On errands, people run no trees and walk all the time. The two crowds are stepped by turns.',
    rows,
  }
}

const suite: Suite = async (options) => [
  await besideRecast(options),
  ...(await inScenes(options)),
  await mixedSizes(options),
]
export default suite
