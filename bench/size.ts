import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { build, type Rolldown } from 'vite'
import { atMost, type Suite } from './harness/table.ts'

const CORE = JSON.stringify(fileURLToPath(new URL('../packages/bt-ecs/src/index.ts', import.meta.url)))
const GAMES = {
  'a first game': '{ Status, action, compile, condition, createBehaviorSystem, selector, sequence }',
  'every node': '*',
}

async function bundle(names: string): Promise<Rolldown.OutputChunk> {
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
  return output[0]
}

/** Each folder's part of a bundle, before it is minified. */
function sharesOf({ modules }: Rolldown.OutputChunk): string {
  const lengths = Object.entries(modules).map(([id, { renderedLength }]) => ({ id, renderedLength }))
  const lengthOf = (folder: string) =>
    lengths.reduce((sum, { id, renderedLength }) => sum + (id.includes(folder) ? renderedLength : 0), 0)
  return ['system', 'saving', 'table', 'tick', 'nodes']
    .map((folder) => `${folder} ${Math.round((100 * lengthOf(`/src/${folder}/`)) / lengthOf(''))}%`)
    .join(', ')
}

const suite: Suite = async ({ wants }) => {
  const rows = []
  for (const [game, names] of Object.entries(GAMES).filter(([game]) => wants(game))) {
    const chunk = await bundle(names)
    const gzipped = gzipSync(chunk.code).length / 1000
    rows.push({
      imports: game,
      'minified, kB': chunk.code.length / 1000,
      'gzipped, kB': gzipped,
      ...atMost(gzipped, 15),
      'made of': sharesOf(chunk),
    })
  }
  return [{ title: 'What a game ships of the core', note: 'Bundled by Vite, without bitECS.', rows }]
}

export default suite
