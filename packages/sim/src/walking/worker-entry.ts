import type { WorkerEntry } from '../threads/index.ts'

export const workerEntry: WorkerEntry = {
  startInBrowser: () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }),
  get urlInNode() {
    return import.meta.url.replace(/-entry(\.[jt]s)$/, '$1')
  },
}
