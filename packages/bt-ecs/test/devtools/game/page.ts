import { mountDevtools } from 'bt-ecs/devtools'
import { createGame } from './game.ts'

function inWorker() {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
  const run = (...command) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel()
      port1.onmessage = ({ data }) => resolve(data)
      worker.postMessage({ command }, [port2])
    })
  return { ai: worker, run, describe: undefined }
}

const { ai, run, describe } = location.search === '?worker' ? inWorker() : createGame()
const onHighlight = (entities) => Object.assign(window, { lit: [...entities] })
const devtools = mountDevtools(document.getElementById('panel'), ai, { describe, onHighlight })
Object.assign(window, { run, devtools })
