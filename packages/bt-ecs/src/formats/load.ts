import { type BuildOptions, buildTree, type FileTree } from './build/build-tree.ts'
import { type ParseOptions, parseTree } from './parse.ts'

/** What `loadTree` takes: the options of `parseTree` and of `buildTree`. */
export interface LoadOptions<W = object> extends ParseOptions, BuildOptions<W> {}

/** `parseTree`, which also gives the text of every file that it read. */
export function parseWithSource(text: string, { file = 'tree', read }: ParseOptions) {
  const texts: Record<string, string> = { [file]: text }
  const keeping = (path: string) => {
    texts[path] = read?.(path) as string
    return texts[path]
  }
  return { document: parseTree(text, { file, read: read && keeping }), source: { file, texts } }
}

/** Compiles the text of a `.bt`, JSON or XML file: `parseTree`, and then `buildTree`. Throws a `TreeFileError`. */
export function loadTree<W extends object = object>(text: string, options: LoadOptions<W> = {}): FileTree<W> {
  const { document, source } = parseWithSource(text, options)
  return Object.assign(buildTree(document, options), { source })
}
