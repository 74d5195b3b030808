import btEcs from 'bt-ecs/vite'
import { defaultClientConditions, defineConfig } from 'vite'

export default defineConfig({
  plugins: [btEcs()],
  // These two run bt-ecs from this repository's source. Your own game needs neither.
  resolve: { conditions: ['source', ...defaultClientConditions] },
  optimizeDeps: { include: ['bt-ecs > jsonc-parser', 'bt-ecs > leven', 'bt-ecs > @rgrove/parse-xml'] },
})
