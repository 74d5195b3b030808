import { dirname, relative, resolve } from 'node:path'
import type { Plugin, ResolvedConfig } from 'vite'
import * as vite from 'vite'
import { descriptionsIn, findDeclarations } from '../ahead/declarations.ts'
import { checkNeedsNoLeaves, isModule, readText } from '../ahead/files.ts'
import { FINDINGS_EVENT, prebuiltSource, treeModule } from '../ahead/modules.ts'
import { writeTypes } from '../ahead/types.ts'
import { type Job, lintWithLeaves, projectOf } from '../ahead/with-leaves/index.ts'
import { SAVE_EVENT } from '../formats/hot-source.ts'
import { buildTree, lintTree, optionsFrom, TreeFileError } from '../formats/index.ts'
import { type Finding, formatFinding, isError } from '../formats/lint/finding.ts'
import { parseWithSource } from '../formats/load.ts'
import { TreeFiles } from './tree-files.ts'

const LEAST_VITE = 7

/** What the Vite plugin takes. */
export interface PluginOptions {
  /** The module of leaves for files that have no `leaves` line, from Vite's root. */
  leaves?: string
  /**
   * Builds tick functions ahead of time, for pages that forbid `eval`. This imports the leaves in Node.
   * `'traced'` adds the variant that the inspector needs. Default false.
   */
  prebuilt?: boolean | 'traced'
  /** Fails a build on a tree that does not fit its leaves, which are run for that. Default true. */
  check?: boolean
  /** Writes the types of each file's keys and signals beside it, as `bt-ecs types` does. Default false. */
  types?: boolean
}

/** Whether a module of a build is a file of the game's own. */
const isOwnModule = (id: string) => isModule(id) && !id.startsWith('\0') && !id.includes('/node_modules/')

/** Makes importing a `.bt` file give its compiled tree. Saving the file moves running agents to the new one. */
export default function btEcs(options: PluginOptions = {}): Plugin {
  if (Number.parseInt(vite.version, 10) < LEAST_VITE)
    throw new Error(`The bt-ecs plugin needs Vite ${LEAST_VITE} or later, and this is ${vite.version}.`)
  const { normalizePath, runnerImport } = vite
  let config: ResolvedConfig
  // A build reports at its end, so that all its files share one run of the leaves.
  const jobs: Job[] = []
  const found: Finding[] = []
  const files = new TreeFiles()
  return {
    name: 'bt-ecs',
    config: () => ({
      // Vite does not look inside .bt files, and would reload the page on finding this import later.
      optimizeDeps: {
        include: import.meta.url.includes('/node_modules/') ? ['bt-ecs', 'bt-ecs/formats'] : [],
      },
      // A build bundles workers apart, with none of the page's plugins.
      worker: { plugins: () => [btEcs(options)] },
    }),
    configResolved(resolved) {
      config = resolved
    },

    configureServer({ ws }) {
      ws.on(SAVE_EVENT, (request, client) => client.send(SAVE_EVENT, files.save(request)))
      ws.on(FINDINGS_EVENT, (findings: Finding[], client) => {
        for (const finding of findings) config.logger.warn(formatFinding(finding))
        const message = findings.filter(isError).map(formatFinding).join('\n')
        if (message) client.send({ type: 'error', err: { message, stack: '', plugin: 'bt-ecs' } })
      })
    },

    async load(id) {
      if (!id.endsWith('.bt')) return
      const { root, command } = config
      // Places end up in the page, so their paths are relative.
      const file = normalizePath(relative(root, id))
      const read = (path: string) => {
        this.addWatchFile(resolve(root, path))
        return readText(resolve(root, path))
      }
      try {
        const source = readText(id)
        const { document, source: loaded } = parseWithSource(source, { file, read })
        for (const path of Object.keys(loaded.texts)) files.add(path, resolve(root, path))
        const wanted = document.leaves ?? (options.leaves && resolve(root, options.leaves))
        if (!wanted) checkNeedsNoLeaves(document, 'give the plugin the option "leaves"')
        const leaves = wanted && normalizePath(wanted.startsWith('.') ? resolve(dirname(id), wanted) : wanted)

        const module = leaves && ((await this.resolve(leaves, id))?.id ?? leaves)

        let prebuilt: string | undefined
        let supplied = optionsFrom({})
        if (options.prebuilt) {
          if (module) {
            const game = await runnerImport<object>(module, {
              root,
              resolve: { alias: config.resolve.alias },
            })
            for (const dependency of [module, ...game.dependencies]) this.addWatchFile(dependency)
            supplied = optionsFrom(game.module)
          }
          prebuilt = prebuiltSource([buildTree(document, supplied)], options.prebuilt === 'traced')
        }
        if (command === 'build' && options.check !== false) {
          if (module && !options.prebuilt) jobs.push({ file: id, document, leaves: module })
          else found.push(...lintTree(document, supplied))
        }
        if (options.types && !id.includes('/node_modules/')) writeTypes(id, document, module)
        const describe = () => descriptionsIn(module ? findDeclarations(module) : new Map())
        const hot = command === 'serve' ? { ...loaded, descriptions: describe() } : undefined
        const code = treeModule({ source, document, leaves, prebuilt, hot })
        return { code, map: { mappings: '' }, moduleType: 'js' }
      } catch (error) {
        if (!(error instanceof TreeFileError) || !error.place) throw error
        return this.error({
          message: error.message,
          id,
          loc: { ...error.place, file: resolve(root, error.place.file) },
        })
      }
    },

    async buildEnd(error) {
      const [findings, waiting] = [found.splice(0), jobs.splice(0)]
      if (error) return
      const others = [...this.getModuleIds()].filter(isOwnModule)
      findings.push(...(await lintWithLeaves({ jobs: waiting, project: projectOf(config), others })).flat())
      for (const finding of findings) if (!isError(finding)) this.warn(formatFinding(finding))
      const errors = findings.filter(isError)
      if (errors.length) this.error(errors.map(formatFinding).join('\n'))
    },
  }
}
