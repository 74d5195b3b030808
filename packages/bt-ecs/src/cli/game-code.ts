import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { checkNeedsNoLeaves } from '../ahead/files.ts'
import type { Tree } from '../compile.ts'
import type { TreeDocument } from '../formats/index.ts'

/** The absolute path of a file that has to be there. */
export function existing(path: string): string {
  if (!existsSync(path)) throw new Error(`${path}: there is no such file`)
  return resolve(path)
}

export async function importModule(path: string): Promise<object> {
  const url = pathToFileURL(existing(path))
  try {
    return await import(url.href)
  } catch (cause) {
    const needsLoader = (cause as NodeJS.ErrnoException).code === 'ERR_UNKNOWN_FILE_EXTENSION'
    const hint = needsLoader ? '; for TypeScript, install tsx and set NODE_OPTIONS="--import tsx"' : ''
    throw new Error(`${path}: ${(cause as Error).message}${hint}`, { cause })
  }
}

/** The path of a tree file's module of leaves: the one `given`, or else its own. `remedy` is for when it needs one. */
export function moduleOfLeaves(
  document: TreeDocument,
  file: string,
  given: string | undefined,
  remedy: string,
) {
  const module = given ?? (document.leaves && resolve(dirname(file), document.leaves))
  if (!module) checkNeedsNoLeaves(document, remedy)
  return module
}

// Not instanceof: the module may have its own copy of the library.
const isTree = (value: unknown): value is Tree => typeof (value as Tree | undefined)?.program === 'function'

/** The compiled trees that a module exports, by themselves or in an object. */
export function treesIn(exported: object, file: string): Tree[] {
  const trees = Object.values(exported)
    .flatMap((value) => (isTree(value) || typeof value !== 'object' ? [value] : Object.values(value ?? {})))
    .filter(isTree)
  if (!trees.length) throw new Error(`${file}: the module exports no compiled tree`)
  return trees
}
