import { HZ } from '@bt-ecs/sim'
import type { App } from '../app.ts'
import { byId, icon, make } from './dom.ts'

const ICONS = {
  Pause: 'M8.5 5v14M15.5 5v14',
  Play: 'M7 4.5v15l12-7.5z',
  step: 'M5 5.5v13l9.5-6.5zM18.5 5v14',
  save: 'M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14',
}

const clockText = (step: number) =>
  `${Math.floor(step / HZ / 60)}:${((step / HZ) % 60).toFixed(1).padStart(4, '0')}`

/** Pause, single steps, speed and the rewind bar. */
export function mountTransport(app: App): void {
  const { playback } = app
  const pause = byId('pause')
  const speed = byId<HTMLSelectElement>('speed')
  const rewind = byId<HTMLInputElement>('rewind')
  let wanted: number | undefined

  for (const id of ['step', 'save'] as const) byId(id).append(icon(ICONS[id]))
  pause.onclick = () => app.setPaused(!playback.paused)
  byId('step').onclick = () => playback.step()
  speed.value = String(playback.speed)
  speed.onchange = () => {
    playback.speed = Number(speed.value)
  }
  rewind.oninput = () => {
    wanted = rewind.valueAsNumber
    playback.seek(wanted)
  }

  app.on('frame', ({ step, history: [first, last] }) => {
    // The thumb is the user's until the worker has caught up with it.
    if (!playback.paused || playback.isSettled || step === wanted) wanted = undefined
    Object.assign(rewind, { min: first, max: last, value: wanted ?? step, ariaValueText: clockText(step) })
    byId('clock').replaceChildren(
      clockText(step),
      step < last ? make('small', {}, ` of ${clockText(last)}`) : '',
    )
  })
  app.on('draw', () => {
    const label = playback.paused ? 'Play' : 'Pause'
    if (pause.ariaLabel === label) return
    Object.assign(pause, { ariaLabel: label, title: `${label} (Space)` }).replaceChildren(icon(ICONS[label]))
  })
}
