import { againstRecast, CROSSING_METHOD } from './crowd/against-recast.ts'
import { LOOKERS, type OpenGroundJob } from './crowd/open-ground.ts'
import { isolated } from './harness/isolate.ts'
import type { Suite } from './harness/table.ts'

const OPEN_GROUND = new URL('./crowd/open-ground.ts', import.meta.url)

const suite: Suite = async (options) => {
  const rowsFor = async (calls: OpenGroundJob['call'][], sizes: number[]) => {
    const rows = []
    for (const call of calls)
      for (const people of options.quick ? sizes.slice(0, 1) : sizes) {
        const work = `${call}, ${people.toLocaleString('en-US')} people`
        if (options.wants(work))
          rows.push({ work, ...(await isolated<object>(OPEN_GROUND, { call, people })) })
      }
    return rows
  }
  return [
    {
      title: "Walking alone beside recast-navigation's crowd: 10,000 people at full detail",
      note: `Both are given directions, not paths. ${CROSSING_METHOD}`,
      rows: await againstRecast(['walking', 'recast'], [{ density: 0.5 }, { density: 2 }], options),
    },
    {
      title: 'Walking alone with LOD: milliseconds for a call',
      note: `People walk in random directions on open ground at 0.5 /m², with ids in no order: in full within 40 m \
of the middle, at every 4th step within 120 m, and at every 16th beyond.`,
      rows: await rowsFor(['step', 'interpolate'], [10_000, 100_000, 1_000_000]),
    },
    {
      title: `Senses: milliseconds for ${LOOKERS.toLocaleString('en-US')} calls`,
      note: `On the same ground, where no wall cuts a look short. \`near\` reaches 2.5 m. \`nearestSeen\` looks 18 m \
for one person in fifty. \`hears\` traces a sound from 20 m off.`,
      rows: await rowsFor(['near', 'nearestSeen', 'hears'], [10_000, 1_000_000]),
    },
  ]
}
export default suite
