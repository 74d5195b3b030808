import { fileURLToPath } from 'node:url'
import { build, defaultClientConditions, type Rolldown } from 'vite'

/** A line that exports some names from a package's source. */
export const exportFrom = (folder: string, names: string): string =>
  `export ${names} from ${JSON.stringify(fileURLToPath(new URL(`../../packages/${folder}/src/index.ts`, import.meta.url)))}`

export const CROWD_SYSTEM = exportFrom('sim', '{ createCellMap, createCrowdSystem }')

/** What Vite ships of a module, without bitECS: the minified code, and the files that some of it came from. */
export async function bundle(source: string): Promise<{ code: string; files: string[] }> {
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    resolve: { conditions: ['source', ...defaultClientConditions] },
    plugins: [
      {
        name: 'game',
        resolveId: (id) => (id === 'game' ? id : null),
        load: (id) => (id === 'game' ? source : null),
      },
    ],
    build: {
      write: false,
      rolldownOptions: { input: 'game', external: ['bitecs'], preserveEntrySignatures: 'strict' },
    },
  })) as Rolldown.RolldownOutput
  const [{ code, modules }] = output
  return { code, files: Object.keys(modules).filter((file) => modules[file].renderedLength > 0) }
}
