import type { App } from '../app.ts'
import { byId, counted } from './dom.ts'

/** The share of each new figure in the running mean. */
const SMOOTHING = 0.25

/** The cost of a step, the LOD switch, and a word when the crowd is not running in real time. */
export function mountGauges(app: App): void {
  const lod = byId<HTMLInputElement>('lod')
  let mean: number | undefined

  let isWanted = true
  lod.onchange = () => {
    isWanted = lod.checked
    app.choose({ lod: isWanted })
  }
  app.on('stage', () => {
    mean = undefined
  })
  app.on('frame', ({ cost, people, step, history, focus }) => {
    // A replay has the focus that was recorded.
    lod.disabled = step < history[1]
    lod.checked = lod.disabled ? focus.length > 0 : isWanted
    if (cost) {
      const milliseconds = Object.values(cost.phases).reduce((sum, phase) => sum + phase)
      mean = (mean ?? milliseconds) * (1 - SMOOTHING) + milliseconds * SMOOTHING
    }
    byId('cost-text').textContent =
      `${counted(people, 'person', 'people')}${mean === undefined ? '' : ` · ${mean.toFixed(1)} ms a step`}`

    const { shortfall, speed } = app.playback
    const pace =
      step < history[1]
        ? 'Replaying. Use any tool to take over from here.'
        : shortfall === undefined
          ? ''
          : `Cannot keep ${speed === 1 ? 'real time' : `${speed}×`}: running at ${shortfall.toFixed(2)}×`
    if (byId('pace').textContent !== pace) Object.assign(byId('pace'), { textContent: pace, hidden: !pace })
  })
}
