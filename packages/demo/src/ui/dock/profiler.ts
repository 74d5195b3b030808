import type { Timings } from '@bt-ecs/sim'
import { HZ } from '@bt-ecs/sim'
import type { App } from '../../app.ts'
import { COLOURINGS, COLOURS } from '../../protocol/colourings.ts'
import { byId, make, whole } from '../dom.ts'
import { Plot } from './plot.ts'

const PHASES: { label: string; colour: string; parts: (keyof Timings)[] }[] = [
  { label: 'Trees', colour: COLOURS.yellow, parts: ['trees'] },
  { label: 'Routes', colour: COLOURS.green, parts: ['routes'] },
  { label: 'Steering', colour: COLOURS.pink, parts: ['steering'] },
  { label: 'Walking', colour: COLOURS.blue, parts: ['walking'] },
  {
    label: 'Moods and inputs',
    colour: COLOURS.orange,
    parts: ['moods', 'inputs', 'entrances', 'possession'],
  },
]
const SIZE = { height: 104, length: 200, meanOver: 3 }
const REMARK =
  'Figures are means over 3 s. A sleeper who is due is passed over, at almost no cost. Turn LOD off to see what it saves. The inspector, the heat map and breakpoints add to the time of the trees while they are in use.'

/** Plots of where the worker's time goes. */
export function mountProfiler(app: App): void {
  let plots: Plot[] = []
  app.on('stage', () => {
    for (const plot of plots) plot.destroy()
    const due = [{ label: 'Due', colour: COLOURS.sky }]
    const sleep = [
      { label: 'Awake', colour: COLOURS.sky },
      { label: 'Asleep', colour: COLOURS.slate },
    ]
    plots = [
      new Plot({ ...SIZE, title: 'Time per step', series: PHASES, format: (ms) => `${ms.toFixed(1)} ms` }),
      new Plot({ ...SIZE, title: 'Agents due in a second', series: due, format: whole }),
      new Plot({ ...SIZE, title: 'Agents', series: sleep, format: whole }),
      new Plot({ ...SIZE, title: 'People per LOD tier', series: COLOURINGS.tier, format: whole }),
    ]
    byId('profiler').replaceChildren(
      ...plots.map(({ element }) => element),
      make('p', { className: 'remark' }, REMARK),
    )
  })
  app.on('frame', ({ cost, step, tierCounts }) => {
    if (!cost) return
    const times = PHASES.map(({ parts }) => parts.reduce((sum, part) => sum + cost.phases[part], 0))
    for (const [i, values] of [times, [cost.due * HZ], [cost.awake, cost.asleep], tierCounts].entries())
      plots[i].add(step / HZ, values)
    if (!byId('profiler').hidden) for (const plot of plots) plot.draw()
  })
}
