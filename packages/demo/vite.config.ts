import { defaultClientConditions, defineConfig } from 'vite'

export default defineConfig({
  // Relative addresses let the built page work from any folder of any static host.
  base: './',
  resolve: { conditions: ['source', ...defaultClientConditions] },
  // Otherwise the worker's dependencies are found late, and the first visit is reloaded.
  optimizeDeps: { entries: ['index.html', 'src/worker/main.ts'] },
  worker: { format: 'es' },
  // Pixi alone is over the default limit.
  build: { target: 'es2023', chunkSizeWarningLimit: 700 },
})
