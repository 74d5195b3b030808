import btEcs from 'bt-ecs/vite'
import { defaultClientConditions, defineConfig } from 'vite'

export default defineConfig({
  plugins: [btEcs()],
  // Runs bt-ecs from this repository's source. Your own game does not need it.
  resolve: { conditions: ['source', ...defaultClientConditions] },
})
