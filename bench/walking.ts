import { createCellMap, createRandom, createWalking } from '@bt-ecs/sim'
import { createOwnCrowd, crossStreams } from '../scripts/validate/crossing-streams.ts'
import { createRecastCrowd } from './peers/recast.ts'

const rounded = (value: number, digits: number) => Number(value.toFixed(digits))

/** Walking alone: beside recast-navigation's crowd at full detail, then at scale with most people distant. */
export default async function benchWalking(): Promise<void> {
  const compared: Record<string, object> = {}
  for (const density of [0.5, 2]) {
    const trial = { people: 10_000, density, seconds: 12 }
    const peer = await crossStreams(createRecastCrowd, trial)
    const own = await crossStreams(createOwnCrowd, trial)
    for (const [name, result] of Object.entries({ '@bt-ecs/sim': own, 'recast-navigation': peer })) {
      compared[`${name}, ${density} /m²`] = {
        'ns per person': Math.round((result.medianMilliseconds * 1e6) / trial.people),
        'times faster': rounded(peer.medianMilliseconds / result.medianMilliseconds, 1),
        'progress, m/s': rounded(result.progress, 2),
        'deep overlap, %': rounded(result.overlapPercent, 2),
      }
    }
  }
  console.log('Walking at full detail: 10,000 people in four crossing streams, median step of the first 12 s')
  console.table(compared)

  console.log(
    'Walking with LOD at 0.5 /m²: full detail within 40 m, every 4th step within 120 m, else every 16th',
  )
  console.table([10_000, 100_000, 1_000_000].map(walkWithLod))
}

function walkWithLod(people: number) {
  const side = Math.round(Math.sqrt(people / 0.5))
  const walking = createWalking(createCellMap({ width: side, height: side }), { capacity: people })
  const { wantX, wantY, wantSpeed } = walking.walkers
  const random = createRandom(1)
  for (let id = 0; id < people; id++) {
    const x = random.between(1, side - 1)
    const y = random.between(1, side - 1)
    const fromFocus = Math.hypot(x - side / 2, y - side / 2)
    walking.add(id, x, y)
    walking.setDetail(id, fromFocus < 40 ? 1 : fromFocus < 120 ? 4 : 16)
    wantX[id] = random.between(-1, 1)
    wantY[id] = random.between(-1, 1)
    wantSpeed[id] = 1.34
  }
  const drawn = [new Float32Array(people), new Float32Array(people)] as const
  const stepping = timeRepeatedly(() => walking.step())
  return {
    people,
    'due per step': walking.listDue(),
    'median step, ms': stepping.median,
    'worst step, ms': stepping.worst,
    'interpolate all, ms': timeRepeatedly(() => walking.interpolate(0.5, ...drawn)).median,
  }
}

/** Times 64 calls, after 32 to warm up. */
function timeRepeatedly(work: () => void) {
  const milliseconds = Array.from({ length: 96 }, () => {
    const start = performance.now()
    work()
    return performance.now() - start
  })
  const sorted = milliseconds.slice(32).sort((a, b) => a - b)
  return { median: rounded(sorted[32], 2), worst: rounded(sorted[63], 2) }
}
