import type { WorkerEntry } from '../threads/index.ts'

// Anywhere but inside `new URL`, webpack would replace `import.meta.url` with a path on the builder's machine.
export const workerEntry: WorkerEntry = {
  startInBrowser: () => new Worker(new URL('./crowd-worker.js', import.meta.url), { type: 'module' }),
  url: () => new URL(/* @vite-ignore */ /* webpackIgnore: true */ './crowd-worker.js', import.meta.url),
}
