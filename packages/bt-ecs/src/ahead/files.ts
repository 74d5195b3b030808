import { readFileSync, statSync } from 'node:fs'
import { refuse } from '../formats/document/errors.ts'
import { nodesIn, type TreeDocument } from '../formats/document/model.ts'
import { parseTree } from '../formats/parse.ts'

/** Room for the longest tree file, in any script. */
const MAX_BYTES = 32_000_000

/** The text of a UTF-8 file. */
export function readText(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false })
  if (!stats || stats.isDirectory())
    throw new Error(`${file}: ${stats ? 'this is a folder' : 'there is no such file'}`)
  if (stats.size > MAX_BYTES || !(stats.isFile() || stats.isFIFO() || stats.isSocket()))
    throw new Error(`${file}: this is not a text file of at most ${MAX_BYTES} bytes`)
  const bytes = readFileSync(file)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    const lines = bytes.toString().split('\uFFFD')[0].split('\n')
    return refuse(
      { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 },
      'this is not UTF-8 text',
      'save it as UTF-8',
    )
  }
}

export const isModule = (file: string): boolean => /\.[cm]?[jt]sx?$/.test(file)

export const readDocument = (file: string): TreeDocument =>
  parseTree(readText(file), { file, read: readText })

/** The first use of each name that the game has to supply. */
export function suppliedIn({ trees }: TreeDocument) {
  const defined = new Set(trees.map(({ name }) => name))
  const uses = trees
    .flatMap(({ root }) => nodesIn(root))
    .filter(({ type, id }) => id !== undefined && !(type === 'subtree' && defined.has(id)))
  return [...new Map(uses.toReversed().map((node) => [node.id as string, node])).values()].reverse()
}

/** Refuses a file that needs leaves, for when no module of them has been named. */
export function checkNeedsNoLeaves(document: TreeDocument, otherwise: string): void {
  const [first] = suppliedIn(document)
  if (first)
    refuse(
      first.place,
      `nothing supplies "${first.id}"`,
      `add a line such as leaves "./leaves.ts", or ${otherwise}`,
    )
}
