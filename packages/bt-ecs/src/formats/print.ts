import { Tree } from '../compile.ts'
import { mustBe } from '../definition/errors.ts'
import { isNode } from '../definition/node.ts'
import { FileTree } from './build/build-tree.ts'
import { leavesByName } from './build/leaves.ts'
import { documentOf, modelOf } from './describe.ts'
import { nodeModelsById, type TreeDocument, withOwnNodes } from './document/model.ts'
import { runnable } from './export/runnable.ts'
import { printJson } from './json/print.ts'
import { printMermaid } from './mermaid.ts'
import { printText } from './text/print.ts'
import { printXml } from './xml/print.ts'
import type { Version } from './xml/vocabulary.ts'

/** A document in dialect btcpp is written to run in that library. Any other can only be edited in Groot. */
const xmlOf = (version: Version) => (document: TreeDocument) =>
  document.dialect
    ? printXml(runnable(document, version), version, 'running')
    : printXml(document, version, 'editing')

const PRINTERS = {
  bt: printText,
  json: printJson,
  xml: xmlOf(4),
  xml3: xmlOf(3),
  groot: (document: TreeDocument) => printXml(document, 4, 'editing'),
  mermaid: printMermaid,
}

/** `xml` is BehaviorTree.CPP's version 4. `groot` is the same XML for editing only, and holds any tree. */
export type Format = keyof typeof PRINTERS
export const FORMATS = Object.keys(PRINTERS) as Format[]

/** A tree's document, with models of its leaves only where the format is for an editor that needs them. */
function documentFor(tree: Tree<never>, format: Format): TreeDocument {
  const document = documentOf(tree)
  const isForEditor = format.startsWith('xml') || format === 'groot'
  if (!(tree instanceof FileTree)) return isForEditor ? document : { ...document, models: [] }
  if (!isForEditor) return document
  const described = new Set(document.models.map(({ id }) => id))
  const others = [...leavesByName(tree.options.leaves)].flatMap(([id, leaf]) =>
    isNode(leaf) && !described.has(id) ? [modelOf(id, leaf)] : [],
  )
  return { ...document, models: [...document.models, ...others] }
}

/** Writes a document, or a compiled tree from a file or from code, as the text of a file. */
export function printTree(source: TreeDocument | Tree<never>, format: Format = 'bt'): string {
  if (!FORMATS.includes(format))
    throw new TypeError(mustBe('the format', `one of ${FORMATS.join(', ')}`, format))
  if (source instanceof Tree) return PRINTERS[format](documentFor(source, format))
  // Without the game, the file's models say which nodes it has.
  const models = nodeModelsById(source.models)
  return PRINTERS[format](withOwnNodes(source, (id) => models.has(id)))
}
