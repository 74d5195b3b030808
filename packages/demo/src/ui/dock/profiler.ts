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
const SIZE = { height: 130, length: 200 }
const REMARK =
  'Turn LOD off to see what it saves. The inspector, the heat map and breakpoints add to the time of the trees while they are in use.'

/** Plots of where the worker's time goes. */
export function mountProfiler(app: App): void {
  let plots: Plot[] = []
  app.on('stage', () => {
    for (const plot of plots) plot.destroy()
    const ticks = [{ label: 'Agent-ticks', colour: COLOURS.sky }]
    plots = [
      new Plot({ ...SIZE, title: 'Time per step', series: PHASES, format: (ms) => `${ms.toFixed(1)} ms` }),
      new Plot({ ...SIZE, title: 'Agent-ticks per simulated second', series: ticks, format: whole }),
      new Plot({ ...SIZE, title: 'Agents per LOD tier', series: COLOURINGS.tier, format: whole }),
    ]
    byId('profiler').replaceChildren(
      ...plots.map(({ element }) => element),
      make('p', { className: 'remark' }, REMARK),
    )
  })
  app.on('frame', ({ cost, step, tierCounts }) => {
    if (!cost) return
    const times = PHASES.map(({ parts }) => parts.reduce((sum, part) => sum + cost.phases[part], 0))
    for (const [i, values] of [times, [cost.agentTicks * HZ], tierCounts].entries())
      plots[i].add(step / HZ, values)
    if (!byId('profiler').hidden) for (const plot of plots) plot.draw()
  })
}
