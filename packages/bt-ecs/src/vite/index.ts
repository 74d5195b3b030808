import { dirname, relative, resolve } from 'node:path'
import { normalizePath, type Plugin, type ResolvedConfig, runnerImport } from 'vite'
import { checkNeedsNoLeaves, readText } from '../ahead/files.ts'
import { FINDINGS_EVENT, prebuiltSource, treeModule } from '../ahead/modules.ts'
import {
  type BuildOptions,
  buildTree,
  type Finding,
  formatFinding,
  lintTree,
  optionsFrom,
  parseTree,
  TreeFileError,
} from '../formats/index.ts'

/** What the Vite plugin takes. */
export interface PluginOptions {
  /** The module of leaves for files that have no `leaves` line, from Vite's root. */
  leaves?: string
  /**
   * Builds tick functions ahead of time, for pages that forbid `eval`. This imports the leaves in Node.
   * `'traced'` adds the variant that the inspector needs. Default false.
   */
  prebuilt?: boolean | 'traced'
}

/** Makes importing a `.bt` file give its compiled tree. Saving the file moves running agents to the new one. */
export default function btEcs(options: PluginOptions = {}): Plugin {
  let config: ResolvedConfig
  return {
    name: 'bt-ecs',
    // Vite does not look inside .bt files, and would reload the page on finding this import later.
    config: () =>
      import.meta.url.includes('/node_modules/') ? { optimizeDeps: { include: ['bt-ecs/formats'] } } : {},
    configResolved(resolved) {
      config = resolved
    },

    configureServer({ ws }) {
      ws.on(FINDINGS_EVENT, (findings: Finding[], client) => {
        for (const finding of findings) config.logger.warn(formatFinding(finding))
        const message = findings
          .flatMap((each) => (each.severity === 'error' ? formatFinding(each) : []))
          .join('\n')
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
        const document = parseTree(source, { file, read })
        const wanted = document.leaves ?? (options.leaves && resolve(root, options.leaves))
        if (!wanted) checkNeedsNoLeaves(document, 'give the plugin the option "leaves"')
        const leaves = wanted && normalizePath(wanted.startsWith('.') ? resolve(dirname(id), wanted) : wanted)

        let prebuilt: string | undefined
        let supplied: BuildOptions = {}
        if (options.prebuilt) {
          const found = leaves && ((await this.resolve(leaves, id))?.id ?? leaves)
          const game =
            found && (await runnerImport<object>(found, { root, resolve: { alias: config.resolve.alias } }))
          for (const dependency of game ? [found, ...game.dependencies] : []) this.addWatchFile(dependency)
          supplied = optionsFrom(game ? game.module : {})
          prebuilt = prebuiltSource([buildTree(document, supplied)], options.prebuilt === 'traced')
        }
        for (const finding of command === 'build' ? lintTree(document, supplied) : [])
          if (finding.severity === 'warning') this.warn(formatFinding(finding))
        const code = treeModule({ source, document, leaves, prebuilt, hot: command === 'serve' })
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
  }
}
