import { type Crowd, leaves } from '@bt-ecs/sim'
import type { Tree } from 'bt-ecs'
import { buildTree, formatFinding, leavesOf, lintTree, parseTree, printTree } from 'bt-ecs/formats'
import type { Finding, TextFile } from '../protocol/stage.ts'
import { Drop } from './drop.ts'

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
    for (const entity of people.entity) {
      const tree = ai.treeOf(entity)
      counts.set(tree, (counts.get(tree) ?? 0) + 1)
    }
    return [...trees.values()]
      .sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0))
      .map((tree) => ({ name: tree.name, text: this.textOf(tree) }))
  }

  /** The crowd's trees that a text would replace: those that it defines, or else the one called `name`. */
  targetsOf({ name, text }: TextFile): string[] {
    const defined = parseTree(text, { file: `${name}.bt` }).trees.map((tree) => tree.name)
    const known = defined.filter((each) => this.#crowd.trees.has(each))
    return known.length ? known : [name]
  }

  lint({ name, text }: TextFile): Finding[] {
    const lintAs = (target: string, tree?: string) =>
      lintTree(text, { ...this.#gameFor(target), file: `${name}.bt`, tree })
    let findings = lintAs(name)
    if (findings.every(({ severity }) => severity !== 'error')) {
      const targets = this.targetsOf({ name, text })
      // Lint is quiet about the file's other trees until it is asked for each.
      if (targets.length > 1) findings = targets.flatMap((target) => lintAs(target, target))
    }
    return [...new Map(findings.map((finding) => [formatFinding(finding), finding])).values()].map(
      ({ severity, reason, remedy, place }) => ({
        severity,
        message: `${reason}; ${remedy}`,
        line: place?.line ?? 1,
        column: place?.column ?? 1,
      }),
    )
  }

  /** Compiles the text's tree called `name` or, if it has none, its main tree under that name. */
  compile({ name, text }: TextFile): Tree {
    const document = parseTree(text, { file: `${name}.bt` })
    const isDefined = document.trees.some((tree) => tree.name === name)
    const trees = document.trees.map((tree) =>
      isDefined || tree.name !== document.main ? tree : { ...tree, name },
    )
    const main = isDefined || document.main !== undefined ? name : undefined
    const tree = buildTree({ ...document, trees, main }, this.#gameFor(name))
    this.#sources.set(tree, text)
    return tree
  }

  /** A file in any tree format, with its includes, as `.bt` text for the tree that most people run. */
  read(files: readonly TextFile[]): TextFile {
    const drop = new Drop(files)
    const file = drop.main
    const document = parseTree(file.text, { file: file.name, read: (path) => drop.find(path).text })
    const { name } = this.list()[0]
    const [target = name] = document.trees.flatMap((tree) =>
      this.#crowd.trees.has(tree.name) ? tree.name : [],
    )
    // Built once as it is, so that an error gives its place in the user's file.
    buildTree(document, {
      ...this.#gameFor(target),
      tree: document.trees.find((tree) => tree.name === target)?.name,
    })
    return {
      name: target,
      text: /\.bt$/i.test(file.name) && drop.used.size === 1 ? file.text : printTree(document),
    }
  }

  #gameFor(name: string) {
    const tree = this.#crowd.trees.get(name)
    if (!tree) throw new Error(`This crowd has no tree "${name}".`)
    return { leaves: { ...leaves, ...leavesOf(tree) }, blackboard: tree.blackboard }
  }
}
