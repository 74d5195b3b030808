import type { TextFile } from '../../protocol/stage.ts'

/** Of several files that are dropped together, one whose kind comes first here is opened. */
const KINDS = ['scenario', 'map', 'tree'] as const

type FileKind = (typeof KINDS)[number]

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

/** The file to open out of a drop. One that another of its kind names, as a tree does its includes, is not it. */
export function chooseMain(files: readonly TextFile[]): { main: TextFile; kind: FileKind } | undefined {
  for (const kind of KINDS) {
    const candidates = files.filter((file) => kindOf(file) === kind)
    const isNamed = (file: TextFile) =>
      candidates.some((other) => other !== file && other.text.includes(file.name))
    if (candidates.length) return { kind, main: candidates.find((file) => !isNamed(file)) ?? candidates[0] }
  }
}
