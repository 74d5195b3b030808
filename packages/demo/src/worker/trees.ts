import { type Crowd, leaves } from '@bt-ecs/sim'
import type { Tree } from 'bt-ecs'
import { buildTree, leavesOf, lintTree, parseTree, printTree } from 'bt-ecs/formats'
import type { Finding, TextFile } from '../shared/stage.ts'
import { companion } from './build-scene.ts'

/** A crowd's trees as `.bt` text, and back. */
export class TreeTexts {
  readonly #crowd: Crowd
  /** As the user wrote them, comments and all. */
  readonly #sources = new WeakMap<Tree, string>()

  constructor(crowd: Crowd) {
    this.#crowd = crowd
  }

  textOf(tree: Tree): string {
    return this.#sources.get(tree) ?? printTree(tree)
  }

  isEdited(tree: Tree): boolean {
    return this.#sources.has(tree)
  }

  /** The trees that most people run come first. */
  list(): TextFile[] {
    const { ai, people, trees } = this.#crowd
    const counts = new Map<Tree | undefined, number>()
    for (const entity of people.entity)
      counts.set(ai.treeOf(entity), (counts.get(ai.treeOf(entity)) ?? 0) + 1)
    return [...trees.values()]
      .sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0))
      .map((tree) => ({ name: tree.name, text: this.textOf(tree) }))
  }

  lint({ name, text }: TextFile): Finding[] {
    return lintTree(text, { ...this.#gameFor(name), file: `${name}.bt` }).map(
      ({ severity, reason, remedy, place }) => ({
        severity,
        message: `${reason}; ${remedy}`,
        line: place?.line ?? 1,
        column: place?.column ?? 1,
      }),
    )
  }

  /** Compiles text to take the place of the tree called `name`, whatever the text calls it. */
  compile({ name, text }: TextFile): Tree {
    const tree = this.#build(name, parseTree(text, { file: `${name}.bt` }))
    this.#sources.set(tree, text)
    return tree
  }

  /** A file in any tree format takes the place of the tree of its name, or else of the one that most people run. */
  read([file, ...others]: readonly TextFile[]): TextFile {
    const document = parseTree(file.text, { file: file.name, read: (path) => companion(others, path).text })
    const name = this.#crowd.trees.has(document.main ?? '') ? (document.main as string) : this.list()[0].name
    const tree = this.#build(name, document)
    return { name, text: /\.bt$/i.test(file.name) && !others.length ? file.text : printTree(tree) }
  }

  #build(name: string, document: ReturnType<typeof parseTree>): Tree {
    const { main } = document
    const trees = document.trees.map((tree) => (tree.name === main ? { ...tree, name } : tree))
    return buildTree(main === undefined ? document : { ...document, trees, main: name }, this.#gameFor(name))
  }

  #gameFor(name: string) {
    const tree = this.#crowd.trees.get(name)
    if (!tree) throw new Error(`This crowd has no tree "${name}".`)
    return { leaves: { ...leaves, ...leavesOf(tree) }, blackboard: tree.blackboard }
  }
}
