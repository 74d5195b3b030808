import { defaultClientConditions, defineConfig } from 'vite'

export default defineConfig({
  // Relative addresses let the built page work from any folder of any static host.
  base: './',
  resolve: { conditions: ['source', ...defaultClientConditions] },
  worker: { format: 'es' },
  build: { target: 'es2023' },
})
