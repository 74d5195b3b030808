import { App } from './app.ts'
import { mountAddress, openAddress } from './ui/address.ts'
import { mountCard } from './ui/dock/card.ts'
import { mountDock } from './ui/dock/dock.ts'
import { byId } from './ui/dom.ts'
import { mountFiles } from './ui/files/files.ts'
import { mountFloors } from './ui/floors.ts'
import { mountGauges } from './ui/gauges.ts'
import { mountLegend } from './ui/legend.ts'
import { complain, mountNotices } from './ui/notices.ts'
import { mountScenes } from './ui/scenes.ts'
import { mountKeyboard } from './ui/tools/keyboard.ts'
import { Toolbar } from './ui/tools/toolbar.ts'
import { mountTransport } from './ui/transport.ts'
import { Picture } from './view/picture.ts'

/** Milliseconds. A longer gap between frames, as after a hidden tab, counts as this. */
const LONGEST_FRAME = 500

async function start(): Promise<void> {
  const worker = new Worker(new URL('./worker/main.ts', import.meta.url), { type: 'module' })
  worker.onerror = ({ message }) =>
    complain(`The simulation failed: ${message ?? 'its script did not load'}.`)
  const app = new App(worker, await Picture.create(byId('picture')))
  // For the browser's console, and for tests.
  Object.assign(window, { demo: app })

  const toolbar = new Toolbar(app)
  mountKeyboard(app, toolbar)
  mountDock(app, toolbar)
  // The scenes come last, since they frame the map in the room that the others have left.
  for (const mount of [
    mountNotices,
    mountCard,
    mountTransport,
    mountLegend,
    mountGauges,
    mountFloors,
    mountFiles,
    mountAddress,
    mountScenes,
  ])
    mount(app)

  let last = performance.now()
  requestAnimationFrame(function onFrame(now) {
    requestAnimationFrame(onFrame)
    app.draw(performance.now(), Math.min(Math.max(now - last, 0), LONGEST_FRAME))
    last = now
  })
  await openAddress(app)
}

start().catch((error) => {
  byId('busy').textContent = `The demo cannot start. ${error.message}`
})
