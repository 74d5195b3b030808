import { type BuildOptions, buildTree, type FileTree } from './build/build-tree.ts'
import { type ParseOptions, parseTree } from './parse.ts'

/** What `loadTree` takes: the options of `parseTree` and of `buildTree`. */
export interface LoadOptions<W = object> extends ParseOptions, BuildOptions<W> {}

/** Compiles the text of a `.bt`, JSON or XML file: `parseTree`, and then `buildTree`. Throws a `TreeFileError`. */
export const loadTree = <W extends object = object>(
  text: string,
  options: LoadOptions<W> = {},
): FileTree<W> => buildTree(parseTree(text, options), options)
