import type { Tree } from '../compile.ts'
import { BUILT_INS } from '../formats/built-ins/catalog.ts'
import { nodesIn, type TreeDocument } from '../formats/document/model.ts'
import type { HotFiles } from '../formats/hot-source.ts'
import { generateSource } from '../tick/generate.ts'
import { identityOf } from '../tick/identity.ts'

/** Users' text enters generated modules only through this. */
const literal = (text: string) => JSON.stringify(text)

/** The tick functions of some trees, as the source of an object for the option `prebuilt`. */
export function prebuiltSource(trees: readonly Tree<never>[], traced: boolean): string {
  const variants = traced ? [false, true] : [false]
  const sources = new Map(
    trees.flatMap(({ table }) =>
      variants.map((each) => [identityOf(table, each), generateSource(table, each)]),
    ),
  )
  const entries = [...sources].map(
    ([identity, source]) => `  ${literal(identity)}(values) {\n${source.replace(/^(?=.)/gm, '    ')}  },\n`,
  )
  return `{\n${entries.join('')}}`
}

/** Exports a file's text as `source`, and its parsed form as `document`. */
export const documentExports = (source: string, document: TreeDocument): string =>
  `export const source = ${literal(source)}
export const document = /* @__PURE__ */ JSON.parse(${literal(JSON.stringify(document))})
`

interface TreeModule {
  readonly source: string
  readonly document: TreeDocument
  /** How the module imports its leaves. */
  readonly leaves: string | undefined
  /** From `prebuiltSource`. */
  readonly prebuilt?: string
  /** It replaces itself in a running page, and lets the devtools edit and save these files. */
  readonly hot?: HotFiles
}

/** The page tells the development server what lint finds, because only the page has the leaves. */
export const FINDINGS_EVENT = 'bt-ecs:findings'

const REPORT = `import.meta.hot?.send('${FINDINGS_EVENT}', lintTree(document, options))\n`
const hotCode = (files: HotFiles) => `if (import.meta.hot) {
  import.meta.hot.accept()
  tree.source = hotSource(import.meta.hot, JSON.parse(${literal(JSON.stringify(files))}))
  followEdits(import.meta.hot.data, tree, (edited) => { tree = edited })
}
`

/** A module whose default export is a file's compiled tree. */
export function treeModule({ source, document, leaves, prebuilt = '{}', hot }: TreeModule): string {
  const types = document.trees.flatMap(({ root }) => nodesIn(root).map(({ type }) => type))
  const extensions = [...new Set(types.flatMap((type) => BUILT_INS.get(type)?.extension ?? []))]
  return `import { blackboard } from 'bt-ecs'
import { ${['buildTreeWith', ...extensions].join(', ')}, ${hot ? 'followEdits, hotSource, lintTree, ' : ''}optionsFrom } from 'bt-ecs/formats'
${leaves === undefined ? 'const game = {}' : `import * as game from ${literal(leaves)}`}

${documentExports(source, document)}const prebuilt = ${prebuilt}
const options = { ...optionsFrom(game), prebuilt }
${hot ? REPORT : ''}let tree = buildTreeWith([${extensions.join(', ')}], document, options)
export { tree as default }
export const keys = /* @__PURE__ */ blackboard(tree.blackboard)
${hot ? hotCode(hot) : ''}`
}
