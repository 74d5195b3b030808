import type { App } from '../app.ts'
import { byId, counted, make } from './dom.ts'

/** The share of each new figure in the running mean. */
const SMOOTHING = 0.25
/** Milliseconds after which a seek is said to be under way. */
const PATIENCE = 700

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
  app.on('frame', ({ cost, people, threads, step, history, focus }) => {
    // A replay has the focus that was recorded.
    lod.disabled = step < history[1]
    lod.checked = lod.disabled ? focus.length > 0 : isWanted
    if (cost) {
      const milliseconds = Object.values(cost.phases).reduce((sum, phase) => sum + phase)
      mean = (mean ?? milliseconds) * (1 - SMOOTHING) + milliseconds * SMOOTHING
    }
    const time = mean === undefined ? '' : ` · ${mean.toFixed(1)} ms a step`
    byId('cost-text').replaceChildren(
      counted(people, 'person', 'people'),
      make('span', { className: 'time' }, time),
      make('span', { className: 'threads' }, threads > 1 ? ` · ${threads} threads` : ''),
    )
  })

  let settledAt = 0
  app.on('draw', () => {
    if (app.isSettled || !app.playback.paused) settledAt = performance.now()
    const pace = performance.now() - settledAt > PATIENCE ? 'Running the steps that lead there…' : paceOf(app)
    if (byId('pace').textContent !== pace) Object.assign(byId('pace'), { textContent: pace, hidden: !pace })
  })
}

function paceOf({ frame, playback: { shortfall, speed } }: App): string {
  if (frame && frame.step < frame.history[1]) return 'Replaying. Use any tool to take over from here.'
  if (shortfall === undefined) return ''
  return `Cannot keep ${speed === 1 ? 'real time' : `${speed}×`}: running at ${shortfall.toFixed(2)}×`
}
