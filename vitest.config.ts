import { configDefaults, defineConfig } from 'vitest/config'

/** What `test:quick` leaves out: the files that need a browser or another process, or take seconds. */
const SLOW = [
  'test/{api,docs,examples,manual,outbreak,storeys}.test.ts',
  'packages/demo/test/!(colourings|playback).test.ts',
  'packages/bt-ecs/test/devtools/**',
  'packages/bt-ecs/test/**/{code-editor,command,export-scripts,files,misspelt,real-trees,vite}.test.ts',
  'packages/bt-ecs/test/**/{conformance,fuzz,generator,optimal,properties,sleep,waiting}.test.ts',
  'packages/sim/test/{threads,routes}/**',
  'packages/sim/test/crowd/{ambient,cli,damaged,jams,moves,repeatable,scenario,scenes,sleep,soak,world}.test.ts',
  'packages/sim/test/formats/{damaged-levels,real-levels,tiled-forms,tiled-walls}.test.ts',
  'packages/sim/test/**/{edits,mesh,people,polygons,recorder,sizes,slices,tools,town,validation,walls}.test.ts',
]

export default defineConfig(({ mode }) => ({
  ssr: { resolve: { conditions: ['source'] } },
  test: {
    include: ['packages/*/test/**/*.test.ts', 'test/*.test.ts'],
    exclude: [...configDefaults.exclude, ...(mode === 'quick' ? SLOW : [])],
    // The libraries have no global state, so quick tests can share one load of them.
    isolate: mode !== 'quick',
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: '100%',
    typecheck: { enabled: true, include: ['packages/*/test/*.test-d.ts'] },
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
}))
