// A page for Vite, which imports a tree file both here and in a worker.
import bell from './bell.bt'
import { compareThreads } from './threads.js'

const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
const { data } = await new Promise<MessageEvent>((resolve) => worker.addEventListener('message', resolve))
document.title = `${bell.name} here, ${data} in a worker, ${await compareThreads(2000).catch(String)}`
