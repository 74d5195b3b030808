import { leaves } from '@bt-ecs/sim'
import { buildTree, type FileTree, leavesOf, parseTree, printTree, TreeFileError } from 'bt-ecs/formats'
import type { TextFile } from '../protocol/stage.ts'
import { Drop } from './drop.ts'
import type { Session } from './session.ts'

function commonestTree({ crowd: { ai, people, trees } }: Session): string {
  const counts = new Map([...trees.keys()].map((name) => [name, 0]))
  for (const entity of people.entity) {
    const name = ai.treeOf(entity)?.name
    if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1)
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0][0]
}

/**
 * Runs a file in any tree format, with its includes, in place of the crowd's trees of the same names, or else of
 * the one that most people run. It leaves the `taken` ones alone. Gives the trees and the files that it used.
 */
export function applyFiles(session: Session, files: readonly TextFile[], taken: readonly string[] = []) {
  const { trees } = session.crowd
  const drop = new Drop(files)
  const { name: file, text } = drop.main
  const document = parseTree(text, { file, read: (path) => drop.find(path).text })
  const known = document.trees.flatMap(({ name }) => (trees.has(name) ? name : []))
  const names = known.length ? known : [commonestTree(session)]
  const clash = names.find((name) => taken.includes(name))
  if (clash) throw new Error(`It was left out, since another of these files has replaced the tree ${clash}.`)
  try {
    session.edits.apply(names, /\.bt$/i.test(file) && drop.used.size === 1 ? text : printTree(document))
  } catch (error) {
    // Built as it is, the user's own file gives the place of the fault.
    for (const name of error instanceof TreeFileError ? names : []) {
      const game = session.edits.build({ name }) as FileTree
      buildTree(document, {
        ...game.options,
        leaves: { ...leaves, ...leavesOf(game) },
        tree: known.length ? name : undefined,
      })
    }
    throw error
  }
  return { names, used: [...drop.used].map(({ name }) => name) }
}
