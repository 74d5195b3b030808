import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createJiti, type Jiti } from 'jiti'
import type { Project } from './project.ts'

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/

function withAlias(specifier: string, { aliases }: Project): string {
  const alias = aliases.find(({ find }) =>
    typeof find === 'string' ? `${specifier}/`.startsWith(`${find}/`) : find.test(specifier),
  )
  return alias ? specifier.replace(alias.find, alias.replacement) : specifier
}

/** Returns a function that finds the file of an import: by Vite's aliases, tsconfig's `paths` and Node's rules. */
export function createResolver(
  project: Project,
): (specifier: string, importer: string) => string | undefined {
  const byFolder = new Map<string, Jiti>()
  return (specifier, importer) => {
    const jiti =
      byFolder.get(dirname(importer)) ?? createJiti(importer, { tsconfigPaths: true, fsCache: false })
    byFolder.set(dirname(importer), jiti)
    const wanted = withAlias(specifier, project)
    const find = (path: string) => jiti.esmResolve(path, { try: true })
    const url = find(wanted) ?? (wanted.startsWith('/') ? find(join(project.root, wanted)) : undefined)
    return url && fileURLToPath(url)
  }
}

/** Whether a file is the game's own, of a package that leaves can be made with, or of any other package. */
export function originOf(file: string): 'game' | 'library' | 'other' {
  const [folder] = PACKAGE_FOLDER.exec(file) ?? []
  if (!folder) return 'game'
  const { name, dependencies, peerDependencies } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  )
  return name === 'bitecs' || 'bt-ecs' in { ...dependencies, ...peerDependencies } ? 'library' : 'other'
}
