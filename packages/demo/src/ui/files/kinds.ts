import type { TextFile } from '../../protocol/stage.ts'

type FileKind = 'scenario' | 'map' | 'tree'

/**
 * Goes by the name and, where several kinds share it, by words that come early, so that a file that is cut off
 * still gets to its own reader. A part of a map, such as a tileset, has no kind.
 */
function kindOf({ name, text }: TextFile): FileKind | undefined {
  if (/\.(map|tmx|tmj|world|ldtk)$/i.test(name)) return 'map'
  if (/\.(bt|xml)$/i.test(name)) return 'tree'
  if (!/\.json$/i.test(name)) return undefined
  if (/"(trees|root)"\s*:/.test(text)) return 'tree'
  if (/"(layers|__header__)"\s*:/.test(text)) return 'map'
  return /"(tilewidth|object)"\s*:/.test(text) ? undefined : 'scenario'
}

/** The files of a kind in a drop. One that another of them names, as a tree does its includes, is a part of that. */
export function mainFiles(files: readonly TextFile[], kind: FileKind): TextFile[] {
  const candidates = files.filter((file) => kindOf(file) === kind)
  const isNamed = (file: TextFile) =>
    candidates.some((other) => other !== file && other.text.includes(file.name))
  const unnamed = candidates.filter((file) => !isNamed(file))
  return unnamed.length ? unnamed : candidates.slice(0, 1)
}
