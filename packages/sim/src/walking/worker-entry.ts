import type { WorkerEntry } from '../threads/index.ts'

export const workerEntry: WorkerEntry = {
  startInBrowser: () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }),
  get urlInNode() {
    const { url } = import.meta
    return url.replace(/[^/]*$/, url.endsWith('.ts') ? 'worker.ts' : 'worker.js')
  },
}
