import { serve } from '../../src/threads/index.ts'

serve(({ taken, fate }) => ({
  do() {
    Atomics.store(taken, 0, 1)
    Atomics.notify(taken, 0)
    if (fate === 'throws') throw new Error('doomed')
    process.exit(1)
  },
}))
