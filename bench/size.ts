import { gzipSync } from 'node:zlib'
import { bundle, CROWD_SYSTEM, exportFrom } from './harness/bundle.ts'
import { atMost, type Suite } from './harness/table.ts'

const FIRST_GAME = 'Status, action, compile, condition, createBehaviorSystem, selector, sequence'

/** Each with the gzipped kB that it may ship, if there is a limit. */
const GAMES: Record<string, [source: string, limit?: number]> = {
  'a first game': [exportFrom('bt-ecs', `{ ${FIRST_GAME} }`), 35],
  'that, and wait and when': [exportFrom('bt-ecs', `{ ${FIRST_GAME}, wait, when }`)],
  'every node': [exportFrom('bt-ecs', '*')],
  'createCrowdSystem and a map': [CROWD_SYSTEM, 90],
  'those, and the compiler of trees': [`${CROWD_SYSTEM}\n${exportFrom('bt-ecs', '{ compile }')}`],
  createCrowd: [exportFrom('sim', '{ createCrowd }')],
}

const suite: Suite = async ({ wants }) => {
  const rows = []
  for (const [game, [source, limit]] of Object.entries(GAMES).filter(([game]) => wants(game))) {
    const { code } = await bundle(source)
    const gzipped = gzipSync(code).length / 1000
    rows.push({
      imports: game,
      'minified, kB': code.length / 1000,
      'gzipped, kB': gzipped,
      ...(limit && atMost(gzipped, limit)),
    })
  }
  return [
    {
      title: 'What a game ships',
      note: 'Bundled by Vite, without bitECS. The crowd includes the core.',
      rows,
    },
  ]
}

export default suite
