import btEcs from 'bt-ecs/vite'
import { defineConfig, version } from 'vite'

export default defineConfig({
  plugins: [btEcs()],
  // As docs/threads.md asks of Vite 7.
  optimizeDeps: version.startsWith('7.')
    ? { exclude: ['@bt-ecs/sim'], include: ['@bt-ecs/sim > @rgrove/parse-xml'] }
    : {},
  server: {
    headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
  },
})
