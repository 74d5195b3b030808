import { Kinds } from '../../editing/kinds.ts'
import { printArguments } from '../../editing/node-line.ts'
import type { Texts } from '../../editing/patch.ts'
import { type Branch, readSketch, type Sketch } from '../../editing/sketch.ts'
import type { Vocabulary } from '../../editing/vocabulary.ts'
import { printHead } from '../../formats/text/print.ts'
import { MAX_DEPTH, MAX_NODES } from '../../table/table.ts'
import type { Source } from '../protocol.ts'

/** A node as it is drawn. A subtree's nodes are drawn under each use of it, so a branch may have several. */
export interface Item {
  /** It lasts through edits. */
  readonly key: string
  readonly branch: Branch
  readonly parent: Item | undefined
  readonly children: Item[]
  readonly depth: number
  readonly title: string
  readonly detail: string
  /** Its row in the running tree's table, or -1. One without a row of its own has that of its first child. */
  row: number
}

/** Gives the lines of a new text the ids that they had in the old, as far as they can be recognised. */
function carryIds(
  before: readonly string[],
  ids: readonly number[],
  after: readonly string[],
  fresh: () => number,
): number[] {
  const most = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < most && before[head] === after[head]) head++
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  const free = new Map<string, number[]>()
  for (let line = head; line < before.length - tail; line++)
    if (!free.get(before[line].trim())?.push(ids[line])) free.set(before[line].trim(), [ids[line]])
  const middle = after.slice(head, after.length - tail).map((line) => free.get(line.trim())?.shift())
  // Where the first changed line has no match on either side, it was rewritten.
  if (middle.length && free.get(before[head]?.trim())?.[0] === ids[head]) middle[0] ??= ids[head]
  return [...ids.slice(0, head), ...middle.map((id) => id ?? fresh()), ...ids.slice(before.length - tail)]
}

const placeKey = (file: string, line: number) => `${line} ${file}`

/** One tree of some files, with its subtrees written out. Throws a `TreeFileError` if a file has no clear nesting. */
export class Drawing {
  readonly texts: Texts
  readonly tree: string
  readonly kinds: Kinds
  /** In pre-order. */
  readonly items: Item[] = []
  readonly #byKey = new Map<string, Item>()
  readonly #byPlace = new Map<string, Item[]>()
  readonly #files = new Map<string, { sketch: Sketch; ids: number[] }>()
  #lastId: number

  constructor(texts: Texts, file: string, tree: string, vocabulary: Vocabulary, before?: Drawing) {
    this.texts = texts
    this.tree = tree
    this.#lastId = before ? before.#lastId : 0
    for (const [path, text] of Object.entries(texts)) {
      const old = before ? before.#files.get(path) : undefined
      const sketch = old && before?.texts[path] === text ? old.sketch : readSketch(text, path)
      this.#files.set(path, {
        sketch,
        ids: carryIds(old?.sketch.lines ?? [], old?.ids ?? [], sketch.lines, () => ++this.#lastId),
      })
    }
    this.kinds = new Kinds(
      [...this.#files.values()].map(({ sketch }) => sketch),
      vocabulary,
    )
    // The panel tells trees of one name apart by a number.
    const named = this.kinds.trees.get(tree) ?? this.kinds.trees.get(tree.replace(/ \(\d+\)$/, ''))
    const { root } = named ?? this.#files.get(file)?.sketch.trees[0] ?? {}
    if (root) this.#add(root, undefined, '', [root])
  }

  find(key: string | undefined): Item | undefined {
    return this.#byKey.get(key ?? '')
  }

  /** The items of a line, which counts from 0. */
  at(file: string, line: number): readonly Item[] {
    return this.#byPlace.get(placeKey(file, line)) ?? []
  }

  /** Of a line's items, the one in the same use of its tree as another, or else the first. */
  nearest(file: string, line: number, key = ''): Item | undefined {
    const shared = (item: Item) => [...item.key].findIndex((letter, i) => letter !== key[i]) >>> 0
    return this.at(file, line).toSorted((a, b) => shared(b) - shared(a))[0]
  }

  /** A line's rows come in the order of its items. A first child on the same line has a later column. */
  takeRows(places: Source['places']): void {
    const rows = new Map<string, number[]>()
    for (const [row, place] of places.entries()) {
      const [item] = place ? this.at(place.file, place.line - 1) : []
      if (!place || place.column !== (item?.branch.indent.length ?? -1) + 1) continue
      const key = placeKey(place.file, place.line - 1)
      if (!rows.get(key)?.push(row)) rows.set(key, [row])
    }
    for (const [key, items] of this.#byPlace) {
      const own = rows.get(key) ?? []
      for (const [i, item] of items.entries())
        item.row = own[Math.floor((i * own.length) / items.length)] ?? -1
    }
    for (const item of this.items.toReversed())
      if (item.row < 0) item.row = item.children.find(({ row }) => row >= 0)?.row ?? -1
  }

  /** `roots` are those of the trees that this one is inside, so that one which contains itself has an end. */
  #add(branch: Branch, parent: Item | undefined, use: string, roots: readonly Branch[]): void {
    const depth = parent ? parent.depth + 1 : 0
    if (this.items.length === MAX_NODES || depth > MAX_DEPTH) return
    const { file } = branch.tree.sketch
    const key = `${use}${this.#files.get(file)?.ids[branch.line]}/`
    const head = branch.isPlaceholder
      ? 'to do'
      : branch.type === 'subtree'
        ? `${branch.id}`
        : printHead(branch)
    // A step, a goal, a state and the like have their name in an argument that is called as they are.
    const args = new Map(branch.args)
    const isNamed = !branch.label && branch.id === undefined && args.delete(branch.type)
    const name = isNamed ? branch.args.get(branch.type) : branch.label
    const detail = `${name ? head : ''} ${printArguments({ ...branch, args })}`.trim()
    const item: Item = {
      key,
      branch,
      parent,
      children: [],
      depth,
      title: name ?? head,
      detail,
      row: -1,
    }
    parent?.children.push(item)
    this.items.push(item)
    this.#byKey.set(key, item)
    const place = placeKey(file, branch.line)
    if (!this.#byPlace.get(place)?.push(item)) this.#byPlace.set(place, [item])

    const isUse = branch.type === 'subtree' && !branch.isDisabled
    const root = isUse ? this.kinds.trees.get(branch.id as string)?.root : undefined
    if (root && !roots.includes(root)) this.#add(root, item, key, [...roots, root])
    for (const child of branch.children) this.#add(child, item, use, roots)
  }
}
