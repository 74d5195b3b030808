import type { Burst, BurstJob } from './crowd/bursts.ts'
import type measureEdits from './crowd/edits.ts'
import type measureSlices from './crowd/slices.ts'
import { inTurns } from './harness/isolate.ts'
import { atMost, rangeOf, type Suite, type SuiteOptions, type Table } from './harness/table.ts'
import { median } from './harness/timing.ts'

const moduleOf = (name: string) => new URL(`./crowd/${name}.ts`, import.meta.url)

const EVENTS: Record<string, [burst: BurstJob['burst'], target: number]> = {
  'A door': ['door', 3],
  'A wall': ['wall', 3],
  '200 spawns': ['spawns', 3],
  'An alarm for everyone': ['alarm', 8],
  'A snapshot': ['snapshot', 8],
}

/** The cells for some ratios, of which the middle one is judged. */
const judged = (ratios: readonly number[], target: number) => ({
  ratio: median(ratios),
  range: rangeOf(ratios),
  ...atMost(median(ratios), target),
})

async function bursts({ quick, wants }: SuiteOptions): Promise<Table> {
  const rows = []
  const [everyRun, everyRehearsed]: Burst[][] = [[], []]
  const afterEvents = (runs: Burst[]) =>
    runs.flatMap(({ worst, steady }) => worst.map((each) => each / steady))
  const atStart = (runs: Burst[]) => runs.map(({ opening, steady }) => opening / steady)
  for (const [work, [burst, target]] of Object.entries(EVENTS)) {
    if (!wants(work)) continue
    const jobs = [false, true].map((isRehearsed): BurstJob => ({ burst, people: 10_000, isRehearsed }))
    const [runs, rehearsed] = await inTurns<Burst>(moduleOf('bursts'), jobs, quick ? 1 : 3)
    everyRun.push(...runs)
    everyRehearsed.push(...rehearsed)
    rows.push({
      work,
      'worst step, ms': median(runs.flatMap(({ worst }) => worst)),
      ...judged(afterEvents(runs), target),
      'in a second crowd': median(afterEvents(rehearsed)),
    })
  }
  if (everyRun.length > 0)
    rows.push({
      work: 'The first 300 steps',
      'worst step, ms': median(everyRun.map(({ opening }) => opening)),
      ...judged(atStart(everyRun), 30),
      'in a second crowd': median(atStart(everyRehearsed)),
    })
  return {
    title: 'The worst step after an event, over the median step: the festival of 10,000',
    note: `Each event but the alarm comes five times in each of three new processes, and the worst of the 40 steps after \
it counts, with the call itself added to the first. The top of a range is mostly the first time, when the engine has \
yet to compile the code. The last column is the ratio once another crowd, with trees of its own, has been through the same.`,
    rows,
  }
}

async function others({ quick, wants }: SuiteOptions): Promise<Table> {
  const rounds = quick ? 1 : 3
  const rows = []
  const row = (work: string, pairs: number[][], target: number) => ({
    work,
    ms: median(pairs.map(([own]) => own)),
    'against, ms': median(pairs.map(([, other]) => other)),
    ...judged(
      pairs.map(([own, other]) => own / other),
      target,
    ),
  })
  if (wants('A wall edit')) {
    const [runs] = await inTurns<ReturnType<typeof measureEdits>>(moduleOf('edits'), [{}], rounds)
    const work = `A wall edit and its step, in a town of ${runs[0].areas.toFixed(1)} times the area`
    rows.push(
      row(
        work,
        runs.map(({ large, small }) => [large, small]),
        1.5,
      ),
    )
  }
  if (wants('slice')) {
    const [runs] = await inTurns<ReturnType<typeof measureSlices>>(
      moduleOf('slices'),
      [{ people: 100_000 }],
      rounds,
    )
    const work = 'The worst frame of a step with slice, in the city of 100,000'
    rows.push(
      row(
        work,
        runs.map(({ sliced, whole }) => [sliced, whole]),
        0.333,
      ),
    )
  }
  return {
    title: 'Edits on a large map, and frames with slice',
    note: 'The edits are made among 200 walkers, against the same in the town of the festival. The frames are at 60 a second, against the same crowd without slice.',
    rows,
  }
}

const suite: Suite = async (options) => [await bursts(options), await others(options)]
export default suite
