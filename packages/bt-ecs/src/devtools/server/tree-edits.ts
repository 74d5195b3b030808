import type { BehaviorSystem } from '../../behavior-system.ts'
import type { Tree } from '../../compile.ts'
import { show } from '../../definition/errors.ts'
import type { Schema } from '../../definition/keys.ts'
import { withLineEndsOf } from '../../editing/line-ends.ts'
import type { Texts } from '../../editing/patch.ts'
import { vocabularyOf } from '../../editing/vocabulary.ts'
import { type BuildOptions, buildTree, FileTree, type TreeSource } from '../../formats/build/build-tree.ts'
import { leavesByName } from '../../formats/build/leaves.ts'
import { leavesOf } from '../../formats/describe.ts'
import { tolerating } from '../../formats/document/errors.ts'
import type { TreeDocument } from '../../formats/document/model.ts'
import { plainText } from '../../formats/document/places.ts'
import { type Finding, formatFinding, isError, toFinding, warning } from '../../formats/lint/finding.ts'
import { lintTree } from '../../formats/lint/lint.ts'
import { parseTree } from '../../formats/parse.ts'
import { printTree } from '../../formats/print.ts'
import { nameOfMainTree } from '../../formats/text/parse.ts'
import { AgentError } from '../../system/errors.ts'
import type { Source } from '../protocol.ts'
import { FORCED, forcible } from './forcing.ts'
import type { ServeOptions } from './options.ts'

/** An edited tree as plain data. */
export interface EditedTree {
  readonly name: string
  /** Absent if only `isForcible` sets it apart from the game's own. */
  readonly text?: string
  /** Whether the panel has forced the result of a leaf in it. */
  readonly isForcible?: boolean
}

/** The editor's work, for a game that keeps edits, or makes them by itself. */
export interface Edits<W extends object = object> {
  /** The `.bt` text of a tree, as the editor shows it. */
  textOf(tree: Tree<W>): string
  /** Undefined for a tree that is the game's own. */
  dataOf(tree: Tree<W>): EditedTree | undefined
  /** Builds an edit of the game's tree of its name, perhaps with more keys, and does not run it. */
  build(edited: EditedTree, blackboard?: Schema): Tree<W>
  /** Moves the agents of the named trees to what a text makes of each. A `TreeFileError` leaves all as it was. */
  apply(names: readonly string[], text: string): void
}

/** Where a tree comes from. Every edit is built on the game's own tree, never on the edit before. */
interface Version {
  readonly original: Tree<never>
  /** With plain line ends. */
  readonly source: TreeSource
}

/** It outlives a server, as the trees do. */
const versions = /* @__PURE__ */ new WeakMap<Tree<never>, Version>()

const mapTexts = (texts: Texts, change: (text: string, file: string) => string): Texts =>
  Object.fromEntries(Object.entries(texts).map(([file, text]) => [file, change(text, file)]))

/** A tree that has no `.bt` text is given its printed form, under the name of its file or its own. */
function sourceOf(tree: Tree<never>): TreeSource {
  const { source, document } = tree instanceof FileTree ? tree : ({} as Partial<FileTree>)
  if (source && Object.values(source.texts).every((text) => !/^\s*[<{[/]/.test(text)))
    return { ...source, texts: mapTexts(source.texts, plainText) }
  const path = document?.trees.find(({ name }) => name === tree.name)?.place?.file
  const file = `${path && path !== 'tree' ? nameOfMainTree(path) : tree.name}.bt`
  return { file, texts: { [file]: printTree(document ?? tree) } }
}

function versionOf(tree: Tree<never>): Version {
  const version = versions.get(tree) ?? { original: tree, source: sourceOf(tree) }
  versions.set(tree, version)
  return version
}

function parse({ file }: TreeSource, texts: Texts): TreeDocument {
  const read = (path: string) => {
    if (!Object.hasOwn(texts, path)) throw new Error('the game has not loaded it')
    return texts[path]
  }
  return parseTree(texts[file], { file, read })
}

/** The document with a tree of this name as its main one. If it has none, its main tree takes the name. */
function asTree(document: TreeDocument, name: string): TreeDocument {
  const { trees, main } = document
  if (trees.some((tree) => tree.name === name)) return { ...document, main: name }
  if (main === undefined) return document
  return {
    ...document,
    main: name,
    trees: trees.map((tree) => (tree.name === main ? { ...tree, name } : tree)),
  }
}

/** Turns the trees of a system into text, and edited text into trees that take their places. */
export class TreeEdits<W extends object> implements Edits<W> {
  readonly #system: BehaviorSystem<W>
  readonly #options: ServeOptions<W>

  constructor(system: BehaviorSystem<W>, options: ServeOptions<W>) {
    this.#system = system
    this.#options = options
  }

  textOf(tree: Tree<W>): string {
    const { file, texts } = versionOf(tree).source
    return texts[file]
  }

  dataOf(tree: Tree<W>): EditedTree | undefined {
    const { original = tree } = versions.get(tree) ?? {}
    if (original === tree) return undefined
    const text = this.textOf(tree)
    const isForcible = Object.hasOwn(tree.blackboard, FORCED) || undefined
    return { name: tree.name, text: text === this.textOf(original as Tree<W>) ? undefined : text, isForcible }
  }

  build({ name, text, isForcible }: EditedTree, blackboard?: Schema): Tree<W> {
    const original = versionOf(this.#named(name)).original as Tree<W>
    const { source } = versionOf(original)
    const texts = text === undefined ? source.texts : { ...source.texts, [source.file]: plainText(text) }
    const tree = this.#build(original, texts, parse(source, texts), blackboard)
    return isForcible ? this.#forcible(tree) : tree
  }

  apply(names: readonly string[], text: string): void {
    this.#swap(new Map(names.map((name) => [this.#named(name), this.build({ name, text })])))
  }

  describe(tree: Tree<W>, id: number): Source {
    const { source, original } = versionOf(tree)
    const { file, texts, server } = source
    const document = parse(source, texts)
    const isOwnText = tree instanceof FileTree && tree.source !== undefined && file === tree.source.file
    const { places = [] } = isOwnText ? tree : (tolerating(() => this.#build(tree, texts, document)) ?? {})
    const descriptions = { ...server?.descriptions, ...this.#options.descriptions }
    return {
      id,
      file,
      texts,
      saved: versionOf(original).source.texts,
      isWritable: server !== undefined,
      vocabulary: vocabularyOf(document, this.#gameOf(tree), descriptions),
      findings: this.#lint(this.#sharing(tree, document), document),
      places: places.length === tree.nodes.length ? places : [],
    }
  }

  /** Runs the texts in place of a tree's, and of those that come from the same texts, unless lint finds an error. */
  edit(tree: Tree<W>, texts: Texts): Finding[] {
    let findings: Finding[] = []
    try {
      const { source } = versionOf(tree)
      const document = parse(source, texts)
      const trees = this.#sharing(tree, document)
      findings = this.#lint(trees, document)
      if (!findings.some(isError) && JSON.stringify(texts) !== JSON.stringify(source.texts))
        this.#swap(new Map(trees.map((each) => [each, this.#build(each, texts, document)])))
      return findings
    } catch (error) {
      // A stop hook's error is raised after the move.
      if (!(error instanceof AgentError)) return [...findings, toFinding(error as Error)]
      return [...findings, warning('invalid', undefined, error.message, 'the edit is running all the same')]
    }
  }

  /** Writes the files that differ from their base. Where it cannot, it gives them for downloading. */
  async save(tree: Tree<W>, texts: Texts, base: Texts): Promise<Texts> {
    const { source, original } = versionOf(tree)
    const changed = Object.keys(texts).filter((file) => texts[file] !== base[file])
    if (source.server) {
      await source.server.save(changed.map((file) => ({ file, base: base[file], text: texts[file] })))
      return {}
    }
    const loaded = (original instanceof FileTree && original.source?.texts) || {}
    const files = changed.length ? changed : [source.file]
    return Object.fromEntries(files.map((file) => [file, withLineEndsOf(loaded[file] ?? '', texts[file])]))
  }

  /** Gives a tree's agents the version in which results can be forced, unless they have it. */
  allowForcing(tree: Tree<W>): void {
    if (!Object.hasOwn(tree.blackboard, FORCED)) this.#swap(new Map([[tree, this.#forcible(tree)]]))
  }

  #trees(): Tree<W>[] {
    return [...(this.#options.trees?.() ?? this.#system.trees)]
  }

  #named(name: string): Tree<W> {
    const tree = this.#trees().find((each) => each.name === name)
    if (!tree) throw new Error(`The game has no tree ${show(name)}.`)
    return tree
  }

  /** A tree, and the others that have its text and are still defined in the document. */
  #sharing(tree: Tree<W>, { trees }: TreeDocument): Tree<W>[] {
    const isDefined = ({ name }: Tree<W>) => name !== tree.name && trees.some((each) => each.name === name)
    return [
      tree,
      ...this.#trees().filter((each) => isDefined(each) && this.textOf(each) === this.textOf(tree)),
    ]
  }

  #gameOf(tree: Tree<W>): BuildOptions<W> & Pick<ServeOptions, 'choices'> {
    const original = versionOf(tree).original as Tree<W>
    const own = original instanceof FileTree ? original.options : { blackboard: original.blackboard }
    const leaves = { ...Object.fromEntries(leavesByName(this.#options.leaves)), ...leavesOf(original) }
    return {
      ...own,
      tree: undefined,
      leaves: leaves as BuildOptions<W>['leaves'],
      choices: this.#options.choices,
    }
  }

  #lint(trees: readonly Tree<W>[], document: TreeDocument): Finding[] {
    const findings = trees.flatMap((tree) => lintTree(asTree(document, tree.name), this.#gameOf(tree)))
    return [...new Map(findings.map((finding) => [formatFinding(finding), finding])).values()]
  }

  #build(before: Tree<W>, texts: Texts, document: TreeDocument, moreKeys?: Schema): FileTree<W> {
    const { original, source } = versionOf(before)
    const game = this.#gameOf(before)
    const blackboard = { ...moreKeys, ...game.blackboard }
    const tree = buildTree(asTree(document, before.name), { ...game, blackboard })
    tree.source = { ...source, texts }
    versions.set(tree, { original, source: tree.source })
    return tree
  }

  #forcible(tree: Tree<W>): Tree<W> {
    const copy = forcible(tree, this.#system)
    versions.set(copy, versionOf(tree))
    return copy
  }

  #swap(changes: ReadonlyMap<Tree<W>, Tree<W>>): void {
    const serverOf = (tree: Tree<W>) => versionOf(tree).source.server
    const others = new Map([...changes].filter(([before]) => !serverOf(before)))
    if (others.size) this.#system.reload(others)
    for (const [before, after] of changes) {
      serverOf(before)?.adopt(after as Tree)
      this.#options.onEdit?.(before, after)
    }
  }
}
