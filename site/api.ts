import { join } from 'node:path'
import { Application, type TypeDocOptions } from 'typedoc'
import type { PluginOptions } from 'typedoc-plugin-markdown'
import { ENTRIES, PAGES, SITE } from './layout.ts'

const OPTIONS: TypeDocOptions & PluginOptions = {
  plugin: ['typedoc-plugin-markdown'],
  name: 'API reference',
  entryPoints: ENTRIES.map(({ source }) => source),
  tsconfig: join(SITE, 'tsconfig.api.json'),
  out: join(PAGES, 'api'),
  readme: 'none',
  entryFileName: 'index',
  router: 'module',
  // TypeDoc needs the compiler API of TypeScript 6. The workspace's own compiler checks the code.
  skipErrorChecking: true,
  disableSources: true,
  excludeInternal: true,
  excludeExternals: true,
  hidePageHeader: true,
  hideBreadcrumbs: true,
  useCodeBlocks: true,
  expandParameters: true,
  sanitizeComments: true,
  groupOrder: ['Functions', 'Variables', 'Classes', 'Interfaces', '*'],
  parametersFormat: 'table',
  interfacePropertiesFormat: 'table',
  classPropertiesFormat: 'table',
  typeDeclarationFormat: 'table',
  tableColumnSettings: { hideInherited: true, hideOverrides: true },
  validation: { notExported: false },
  logLevel: 'Warn',
}

/** Writes a page for each public entry, from the doc comments. */
export async function writeApiReference(): Promise<void> {
  const typedoc = await Application.bootstrapWithPlugins(OPTIONS)
  const project = await typedoc.convert()
  for (const { source, name } of ENTRIES) {
    const module = project?.children?.find(
      (each) => project.getSymbolIdFromReflection(each)?.fileName === source,
    )
    if (!module) throw new Error(`TypeDoc found no module for ${name}`)
    module.name = name
  }
  if (project) await typedoc.generateOutputs(project)
  if (typedoc.logger.hasErrors()) throw new Error('the API reference could not be written')
}
