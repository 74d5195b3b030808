import type { RoutingJob } from './crowd/routing.ts'
import { isolated } from './harness/isolate.ts'
import type { Suite } from './harness/table.ts'

const ROUTING = new URL('./crowd/routing.ts', import.meta.url)

const JOBS: RoutingJob[] = [
  { ground: 'town', people: 10_000, goals: 'nearby', areDistant: false },
  { ground: 'town', people: 10_000, goals: 'across the map', areDistant: false },
  { ground: 'town', people: 10_000, goals: 'the exits', areDistant: false },
  { ground: 'rubble', people: 10_000, goals: 'across the map', areDistant: false },
  { ground: 'rubble', people: 10_000, goals: 'across the map', areDistant: true },
  { ground: 'town', people: 100_000, goals: 'nearby', areDistant: true },
  { ground: 'town', people: 100_000, goals: 'the exits', areDistant: true },
  { ground: 'town', people: 1_000_000, goals: 'nearby', areDistant: true },
  { ground: 'town', people: 1_000_000, goals: 'the exits', areDistant: true },
]

const suite: Suite = async ({ quick, wants }) => {
  const rows = []
  for (const job of JOBS) {
    const work = `${job.people.toLocaleString('en-US')}${job.areDistant ? ' distant' : ''} in ${job.ground}, ${job.goals}`
    if (wants(work) && !(quick && job.people > 10_000))
      rows.push({ work, ...(await isolated<object>(ROUTING, job)) })
  }
  return [
    {
      title: 'Routes: everyone asks at once',
      note: `People start at random spots, with ids in no order, and each has a goal of their own unless it is the \
exits. "Updates" is how many it takes, on the default budget, until everyone has a route or the first stage of one; \
median, p99 and worst are their milliseconds, with a cold engine. Time a route includes asking. Rubble is 500 m of \
random blocks. \`steer\` is for one person on their way.`,
      rows,
    },
  ]
}
export default suite
