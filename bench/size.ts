import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { build, type Rolldown } from 'vite'
import { atMost, type Suite } from './harness/table.ts'

const CORE = JSON.stringify(fileURLToPath(new URL('../packages/bt-ecs/src/index.ts', import.meta.url)))
const GAMES = {
  'a first game': '{ Status, action, compile, condition, createBehaviorSystem, selector, sequence }',
  'every node': '*',
}

/** Gzipped kB that a first game may ship. */
const FIRST_GAME_LIMIT = 35

async function bundle(names: string): Promise<string> {
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    plugins: [
      {
        name: 'game',
        resolveId: (id) => (id === 'game' ? id : null),
        load: (id) => (id === 'game' ? `export ${names} from ${CORE}` : null),
      },
    ],
    build: {
      write: false,
      rolldownOptions: { input: 'game', external: ['bitecs'], preserveEntrySignatures: 'strict' },
    },
  })) as Rolldown.RolldownOutput
  return output[0].code
}

const gzipped = (code: string) => gzipSync(code).length / 1000

const suite: Suite = async ({ wants }) => {
  const rows = []
  for (const [game, names] of Object.entries(GAMES).filter(([game]) => wants(game))) {
    const code = await bundle(names)
    rows.push({
      imports: game,
      'minified, kB': code.length / 1000,
      'gzipped, kB': gzipped(code),
      ...(game === 'a first game' && atMost(gzipped(code), FIRST_GAME_LIMIT)),
    })
  }
  return [{ title: 'What a game ships of the core', note: 'Bundled by Vite, without bitECS.', rows }]
}

export default suite
