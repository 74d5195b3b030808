import { isolated } from '../harness/isolate.ts'
import { atLeast, atMost, type Suite } from '../harness/table.ts'
import { againstHand, againstPolling, CONTESTANT, nanosEach, treeLimit, WHOLE_TREES } from './against-hand.ts'
import type { Job, Result } from './contestant.ts'

const PEER_TARGETS = { mistreevous: 120, behaviortree: 50, blueshell: 50 }

async function besidePeers(own: Result, quick: boolean) {
  const rows = []
  for (const [by, target] of Object.entries(PEER_TARGETS)) {
    const peer = await isolated<Result>(CONTESTANT, {
      workload: 'soldier',
      by,
      steps: quick ? 5 : 25,
      weigh: true,
    } as Job)
    const ratio = peer.median / own.median
    rows.push({
      library: by,
      ns: nanosEach(peer.median),
      p99: nanosEach(peer.p99),
      'bytes/agent': peer.bytesPerAgent,
      'bt-ecs is faster by': ratio,
      ...atLeast(ratio, target),
    })
  }
  return rows
}

const suite: Suite = async ({ quick, wants }) => {
  const runs = new Map<string, Awaited<ReturnType<typeof againstHand>>>()
  for (const workload of WHOLE_TREES.filter(wants))
    runs.set(workload, await againstHand(workload, treeLimit, quick))
  const soldier = runs.get('soldier')?.tree
  const weighed =
    soldier &&
    (await isolated<Result>(CONTESTANT, { workload: 'soldier', by: 'bt-ecs', steps: 5, weigh: true } as Job))
  const bytes = weighed?.bytesPerAgent ?? Number.NaN
  const mostAllocated = Math.max(...[...runs.values()].map(({ tree }) => tree.allocation ?? Number.NaN))
  return [
    {
      title: 'Trees against hand-written code',
      note: 'Time for each of 10,000 agents in ai.step(). "Same work" is the checksum that both sides reached.',
      rows: [...runs.values()].map(({ row }) => row),
    },
    {
      title: 'A tree that sleeps on its keys, against a loop that polls',
      note: 'Time for 100,000 agents.',
      rows: await againstPolling({ quick, wants }),
    },
    {
      title: 'The soldier on other libraries',
      note: 'They do less: none stops an abandoned action or times out, and only blueshell tests conditions again.',
      rows: soldier ? await besidePeers(soldier, quick) : [],
    },
    {
      title: 'Memory',
      rows: soldier
        ? [
            { work: "state for each soldier, beyond bitECS's own", bytes, ...atMost(bytes, 64) },
            {
              work: 'allocated in a steady step, at most',
              bytes: mostAllocated,
              ...atMost(mostAllocated, 0),
            },
          ]
        : [],
    },
  ]
}

export default suite
