import { existsSync } from 'node:fs'
import { CROSSING } from './crowd/against-recast.ts'
import type { Crossing, CrossingJob } from './crowd/crossing.ts'
import type { GreatScene, GreatSceneJob } from './crowd/great-scene.ts'
import { PARIS } from './errands/plan.ts'
import { isolated, sideBySide } from './harness/isolate.ts'
import { atLeast, atMost, type Suite, type SuiteOptions, type Table } from './harness/table.ts'

const SCENE = new URL('./crowd/great-scene.ts', import.meta.url)
const count = (people: number) => people.toLocaleString('en-US')

async function million({ quick, wants }: SuiteOptions): Promise<Table[]> {
  const people = quick ? 100_000 : 1_000_000
  const times = []
  const sizes = []
  let peer: Crossing | undefined
  for (const lod of ['default', 'deep'] as const) {
    const work = `City of ${count(people)}, ${lod} tiers`
    if (!wants(work)) continue
    peer ??= await isolated<Crossing>(CROSSING, {
      by: 'recast',
      people: people / 40,
      density: 0.5,
      seconds: 5,
    })
    const job: GreatSceneJob = { scene: 'city', people, lod, opening: 150, steps: 100 }
    const found = await isolated<GreatScene>(SCENE, job)
    const { median, p99, worst } = found
    const ratio = median / peer.median
    times.push({
      work,
      'step, ms': median,
      p99,
      worst,
      ...found.phases,
      'recast, ms': peer.median,
      ratio,
      ...atMost(ratio, 0.75),
    })
    sizes.push({
      work,
      'moving, %': found.moving.at(-1),
      'without a route, %': found.unrouted,
      'worst step at the start, ms': found.worstAtStart,
      'bytes/step': found.allocation,
      'in use, MB': found.bytes / 1e6,
      ...atMost(found.bytes / 1e6, 650),
      'resident, MB': found.resident / 1e6,
      'peak, MB': found.peak / 1e6,
    })
  }
  return [
    {
      title: "A great crowd with LOD, beside recast-navigation's crowd of a fortieth the size",
      note: `The city scene from 15 to 25 s, on one thread, with the mean of each phase. Deep tiers add a fourth, \
of every 32nd step beyond 400 m. Recast walks in crossing streams at 0.5 /m², with no trees and no paths.`,
      rows: times,
    },
    {
      title: 'A great crowd with LOD: who is under way, and memory',
      note: `Those who are not moving sit, queue, watch or pause. Memory is the whole process's, the map and bitECS \
included: in use is heap and typed arrays after a collection, resident is what the system then counts, and the peak \
includes the garbage of setting up.`,
      rows: sizes,
    },
  ]
}

async function alarm({ quick, wants }: SuiteOptions): Promise<Table> {
  const rows = []
  for (const people of quick ? [10_000] : [10_000, 100_000, 1_000_000]) {
    const work = `Alarm among ${count(people)}`
    if (!wants(work)) continue
    const job: GreatSceneJob = { scene: 'evacuation', people, lod: 'default', opening: 50, steps: 120 }
    const { median, p99, worst, phases, moving } = await isolated<GreatScene>(SCENE, job)
    const after = [3, 6, 9, 12].map((seconds) => [`moving after ${seconds} s, %`, moving[seconds - 1]])
    rows.push({ work, 'step, ms': median, p99, worst, routes: phases.routes, ...Object.fromEntries(after) })
  }
  return {
    title: 'The first 12 s of an evacuation',
    note: 'Everyone is scared in one step, stops to stare, and asks for a way out. Distant people take up to 1.6 s to think again.',
    rows,
  }
}

async function threads({ quick, wants }: SuiteOptions): Promise<Table> {
  const people = quick ? 20_000 : 100_000
  const crossing = (by: CrossingJob['by'], density: number) => ({
    where: CROSSING,
    job: { by, people, density, seconds: 14 },
  })
  const living = (mapFile?: string) => ({
    where: SCENE,
    job: { scene: 'city', people, mapFile, lod: 'none', opening: 80, steps: 50 },
  })
  const trials = {
    'Threads, walking alone at 0.5 /m²': crossing('walking', 0.5),
    'Threads, whole step at 0.5 /m²': crossing('whole crowd', 0.5),
    'Threads, whole step at 2 /m²': crossing('whole crowd', 2),
    'Threads, whole step in the city': living(),
    ...(existsSync(PARIS) && { 'Threads, whole step in Paris': living(PARIS) }),
  }
  const rows = []
  for (const [work, { where, job }] of Object.entries(trials)) {
    if (!wants(work)) continue
    const jobs = [1, 2].map((threads) => ({ ...job, threads }))
    const [one, two] = await sideBySide<Crossing & GreatScene>(where, jobs, quick ? 1 : 3)
    if (one.hash !== two.hash || one.progress !== two.progress)
      throw new Error(`${work}: two threads gave another result`)
    const gain = one.median / two.median
    rows.push({
      work,
      'one, ms': one.median,
      'two, ms': two.median,
      p99: two.p99,
      worst: two.worst,
      'times faster': gain,
      ...atLeast(gain, work.endsWith('Paris') ? 1.6 : 1.5),
    })
  }
  return {
    title: `${count(people)} people at full detail, on one thread and on two`,
    note: `Rows with a density are the crossing streams, and Paris is the city's life on Paris_1_512 in cells of 1 m. Only walking is shared: trees, routes and steering stay on \
the calling thread, so the gain follows walking's share of the step.`,
    rows,
  }
}

const suite: Suite = async (options) => [
  ...(await million(options)),
  await alarm(options),
  await threads(options),
]
export default suite
