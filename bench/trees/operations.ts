import { sideBySide } from '../harness/isolate.ts'
import { atMost, type Cell, type Suite } from '../harness/table.ts'
import type { Timing } from '../harness/timing.ts'
import { nanosEach } from './against-hand.ts'
import { OPERATIONS, type OperationJob } from './operation.ts'

const MODULE = new URL('./operation.ts', import.meta.url)
const [ATTACH, BARE, ...OTHERS] = Object.keys(OPERATIONS) as OperationJob['operation'][]

const suite: Suite = async ({ quick, wants }) => {
  const rows: Record<string, Cell>[] = []
  // Attaching is timed in turns with what bitECS does alone.
  for (const operations of [[ATTACH, BARE], ...OTHERS.map((operation) => [operation])].filter(([name]) =>
    wants(name),
  )) {
    for (const agents of operations[0].endsWith('nodes') ? [40, 10_000] : [1000, 100_000]) {
      const steps = (agents > 1000 ? 10 : 200) / (quick ? 2 : 1)
      const jobs = operations.map((operation): OperationJob => ({ operation, agents, steps }))
      const [own, bare] = await sideBySide<Timing>(MODULE, jobs, jobs.length > 1 && !quick ? 3 : 1)
      rows.push({
        work: `${operations[0]}: ${agents.toLocaleString('en-US')}`,
        'median, ms': own.median,
        worst: own.worst,
        'ns each': nanosEach(own.median, agents),
        ...(bare && {
          "against bitECS's own": own.median / bare.median,
          ...atMost(own.median / bare.median, 2),
        }),
      })
    }
  }
  return [
    {
      title: 'Other calls',
      note: 'Each for a whole crowd of soldiers. Attaching is compared with adding a component that has one query. Removal includes the stop hooks and what bitECS does.',
      rows,
    },
  ]
}

export default suite
