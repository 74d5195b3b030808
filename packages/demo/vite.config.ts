import { fileURLToPath } from 'node:url'
import { defaultClientConditions, defineConfig } from 'vite'
import { descriptionsIn, findDeclarations } from '../bt-ecs/src/ahead/declarations.ts'

// The scenes' trees come ready parsed, so no Vite plugin is there to read the doc comments of their leaves.
const declarations = findDeclarations(fileURLToPath(new URL('../sim/src/scenes/index.ts', import.meta.url)))
const leaves = [...declarations].filter(([, { isBuilt }]) => isBuilt)

/** These isolate a page, which lets its crowd use threads. */
export const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
}

export default defineConfig({
  // Relative addresses let the built page work from any folder of any static host.
  base: './',
  define: { LEAF_DESCRIPTIONS: descriptionsIn(leaves) },
  resolve: { conditions: ['source', ...defaultClientConditions] },
  // Otherwise the worker's dependencies are found late, and the first visit is reloaded.
  optimizeDeps: { entries: ['index.html', 'src/worker/main.ts'] },
  server: { headers: ISOLATION },
  worker: { format: 'es' },
  // Pixi alone is over the default limit.
  build: { target: 'es2023', chunkSizeWarningLimit: 700 },
})
