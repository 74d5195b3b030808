import { tolerating } from '../formats/document/errors.ts'
import { nodesIn } from '../formats/document/model.ts'
import { printDeclaration } from '../formats/text/declarations.ts'
import { readOutline } from '../formats/text/outline.ts'
import { sectionOf } from '../formats/text/parse.ts'
import { printHead } from '../formats/text/print.ts'
import { printName } from '../formats/text/tokens.ts'
import type { Kind, Kinds } from './kinds.ts'
import {
  assigns,
  inlineArgument,
  type NodeLine,
  nameIn,
  nodeIn,
  printNodeLine,
  readNodeLine,
  spell,
  tokensOf,
  withCode,
} from './node-line.ts'
import { EditError, type Edited, Patch } from './patch.ts'
import { type Branch, DISABLED, indentOf, isCode, isDisabled, PLACEHOLDER } from './sketch.ts'

/** Where something goes, as seen from a branch. */
export interface Spot {
  readonly branch: Branch
  readonly relation: 'before' | 'after' | 'inside'
}

function refuse(message: string): never {
  throw new EditError(message)
}

const reindented = (lines: readonly string[], from: string, to: string) =>
  lines.map((line) => (line.trim() && line.startsWith(from) ? to + line.slice(from.length) : line))

/** A branch's lines, from the margin. */
export const linesOf = ({ tree, first, last, indent }: Branch, from = first): string[] =>
  reindented(tree.sketch.lines.slice(from, last + 1), indent, '')

const indentUnder = ({ children, indent, tree }: Branch) => children[0]?.indent ?? indent + tree.sketch.step
const isLive = (branch: Branch) => !branch.isDisabled
const inlineCount = ({ type, args }: NodeLine) => Number(args.has(inlineArgument(type) ?? '\n'))
const countIn = (branch: Branch) => inlineCount(branch) + branch.children.filter(isLive).length
const holds = (outer: Branch, inner: Branch | undefined): boolean =>
  !!inner && (inner === outer || holds(outer, inner.parent))

function checkLive(branch: Branch): void {
  if (branch.isDisabled) refuse('This branch is disabled. Enable it first.')
}

/** The nodes at the margin of some lines. */
function topsOf(lines: readonly string[]): NodeLine[] {
  const tops = tolerating(() => {
    const outline = readOutline(lines.join('\n'), '')
    const check = (line: (typeof outline)[number]): NodeLine => {
      line.children.forEach(check)
      return readNodeLine(line)
    }
    return outline.some((line) => sectionOf(line) || line.tokens[0].gap) ? undefined : outline.map(check)
  })
  return tops && (tops.length || lines.some(isDisabled))
    ? tops
    : refuse('That text is not a branch of a tree.')
}

/** Edits of a tree's nodes, as changes to as few lines as they need. One that makes no sense throws an `EditError`. */
export class BranchEdits {
  readonly #kinds: Kinds

  constructor(kinds: Kinds) {
    this.#kinds = kinds
  }

  /** Where something new goes when the user only names a branch: into it if there is room, or else after it. */
  spotAt(branch: Branch): Spot {
    const hasRoom =
      countIn(branch) < this.#kinds.of(branch).children[1] ||
      branch.children.some((child) => child.isPlaceholder)
    return { branch, relation: hasRoom && isLive(branch) ? 'inside' : 'after' }
  }

  add(kind: Kind, spot: Spot): Edited {
    return this.#insert(new Patch(), this.#kinds.template(kind, spot.branch.tree), spot)
  }

  paste(text: string, spot: Spot): Edited {
    const lines = text
      .replace(/\r\n?/g, '\n')
      .replace(/^\s*\n|\s+$/g, '')
      .split('\n')
    const top = lines.find((line) => isCode(line) || isDisabled(line)) ?? ''
    return this.#insert(new Patch(), reindented(lines, indentOf(top), ''), spot)
  }

  move(branch: Branch, spot: Spot): Edited {
    if (holds(branch, spot.branch)) refuse('A branch cannot go into itself.')
    if (!branch.parent) refuse('The top node of a tree stays where it is.')
    const patch = new Patch()
    const parent = spot.relation === 'inside' ? spot.branch : spot.branch.parent
    this.#remove(patch, branch, parent !== branch.parent)
    return this.#insert(patch, linesOf(branch), spot, branch)
  }

  /** Without its top node, a tree is an empty selector. */
  remove(branch: Branch): Edited {
    const { parent, tree } = branch
    const patch = new Patch()
    if (!parent) return patch.apply(tree.sketch, this.#replace(patch, branch, ['selector']))
    const splice = this.#remove(patch, branch, true)
    const index = parent.children.indexOf(branch)
    const neighbour = parent.children[index + 1] ?? parent.children[index - 1] ?? parent
    return patch.apply(tree.sketch, splice.lines.length ? splice : neighbour.line)
  }

  wrap(branch: Branch, kind: Kind): Edited {
    checkLive(branch)
    if (!kind.children[1]) refuse(`${printHead(kind)} takes no children.`)
    this.#checkPlace(kind, branch.parent)
    this.#checkPlace(branch, undefined)
    const { sketch } = branch.tree
    const template = this.#kinds.template(kind, branch.tree)
    // A service's first child is its job.
    const slot = template[kind.type === 'service' ? 'findLastIndex' : 'findIndex']((line) =>
      line.endsWith(PLACEHOLDER),
    )
    if (slot < 0 && template.length > 1) refuse(`${printHead(kind)} cannot be put around a branch.`)
    const inner = reindented(
      linesOf(branch, branch.line),
      '',
      slot < 0 ? sketch.step : indentOf(template[slot]),
    )
    const lines =
      slot < 0 ? template.concat(inner) : template.slice(0, slot).concat(inner, template.slice(slot + 1))
    const patch = new Patch()
    return patch.apply(sketch, this.#replace(patch, branch, lines, branch.line))
  }

  /** Takes a node away, and puts its children in its place. */
  unwrap(branch: Branch): Edited {
    const { parent, children, tree, line, last } = branch
    const count = children.filter(isLive).length
    if (!count) refuse('This node has no children to keep.')
    if (!parent && children.length > 1) refuse('A tree has one top node, and this one has several children.')
    if (parent) this.#checkRoom(parent, countIn(parent) + count - 1)
    for (const child of children) this.#checkPlace(child, parent)
    const patch = new Patch()
    const lines = reindented(tree.sketch.lines.slice(line + 1, last + 1), children[0].indent, '')
    return patch.apply(tree.sketch, this.#replace(patch, branch, lines, line), children[0].line - line - 1)
  }

  /** Its label and children stay, and so do the arguments that both kinds have. */
  changeKind(branch: Branch, kind: Kind): Edited {
    if (branch.isPlaceholder) return this.add(kind, { branch, relation: 'after' })
    this.#checkPlace(kind, branch.parent)
    for (const child of branch.children) this.#checkPlace(child, kind)
    const isPlanner = kind.group === 'Planning' && !kind.within
    if (branch.type === 'step' && branch.parent) this.#needs(branch.parent, branch)
    if (isPlanner && !branch.children.some(({ type }) => type === 'step'))
      refuse(`${kind.type} needs steps. Add a new one instead.`)
    return this.#rewrite(branch, this.#kinds.firstLine(kind, branch.tree, branch), kind)
  }

  /** With nothing typed, the argument is left out. */
  setArgument(branch: Branch, name: string, typed: string): Edited {
    const field = this.#kinds.of(branch).fields.find((each) => each.name === name)
    const args = new Map(branch.args)
    const isName = field?.type === 'name' || (assigns(branch.type) && name === 'key')
    if (typed.trim())
      args.set(name, spell(typed, isName ? 'name' : field?.type === 'child' ? 'child' : 'value'))
    else if (field?.isRequired) refuse(`${printHead(branch)} needs its ${name}.`)
    else args.delete(name)
    return this.#rewrite(branch, { ...branch, args })
  }

  setLabel(branch: Branch, label: string): Edited {
    return this.#rewrite(branch, { ...branch, label: label.trim() || undefined })
  }

  /** Turns a branch into comments, or back. */
  toggle(branch: Branch): Edited {
    const { parent, tree, line, last, indent } = branch
    if (!parent) refuse('The top node of a tree cannot be disabled.')
    if (branch.isPlaceholder) refuse('This only holds a place. Add a node there.')
    const patch = new Patch()
    const [from, to] = branch.isDisabled ? [indent + DISABLED, indent] : [indent, indent + DISABLED]
    const lines = tree.sketch.lines
      .slice(line, last + 1)
      .flatMap((each) => (isCode(each) || isDisabled(each) ? reindented([each], from, to) : each))
    const spare = parent.children[parent.children.indexOf(branch) + 1]
    if (!branch.isDisabled) {
      if (this.#needs(parent, branch)) lines.push(indent + PLACEHOLDER)
    } else if (spare?.isPlaceholder) this.#replace(patch, spare, [], spare.line)
    else this.#checkRoom(parent, countIn(parent) + 1)
    return patch.apply(tree.sketch, patch.splice(tree.sketch, line, last + 1, lines))
  }

  /** Makes a branch a tree of its own, whose parameters are the keys that it uses. */
  extract(branch: Branch, typed: string): Edited {
    checkLive(branch)
    const { sketch } = branch.tree
    const name = typed.trim()
    if (!name) refuse('The new tree needs a name.')
    if (this.#kinds.trees.has(name)) refuse(`There is a tree called ${printName(name)} already.`)
    this.#checkPlace(branch, undefined)
    const used = new Set(
      nodesIn(branch)
        .filter(isLive)
        .flatMap((node) => this.#namesIn(node)),
    )
    const params = this.#kinds
      .keysIn(branch.tree)
      .filter((key) => used.has(key.name) && !sketch.isImported)
      .map(({ name, type, values }) => printDeclaration({ name, type, values }))
    const patch = new Patch()
    const use = `subtree ${printName(name)}${sketch.isImported ? ' _autoremap=true' : ''}`
    const splice = this.#replace(patch, branch, [use], branch.line)
    const end = sketch.lines.findLastIndex((line) => line.trim()) + 1
    const heading = `tree ${printName(name)}${params.length ? `(${params.join(', ')})` : ''}`
    const margin = indentOf(sketch.lines.find(isCode) ?? '')
    const body = reindented(linesOf(branch, branch.line), '', sketch.step)
    patch.splice(sketch, end, end, reindented(['', heading, ...body], '', margin))
    return patch.apply(sketch, splice)
  }

  /** The words in a node's arguments, and its open ports, which read the keys of their own names. */
  #namesIn(node: Branch): string[] {
    const { fields, group } = this.#kinds.of(node)
    const open =
      group === "The game's" || group === 'Subtrees' ? fields.filter(({ name }) => !node.args.has(name)) : []
    const words = [...node.args.values()].flatMap((value) => tokensOf(value).map(nameIn))
    const inline = node.args.get(inlineArgument(node.type) ?? '\n') ?? ''
    const child = nodeIn(inline)
    const leaf = child?.id === undefined ? [] : this.#kinds.of(child).fields
    return [...words, ...[...open, ...leaf].map(({ name }) => name)]
  }

  #checkPlace(node: Pick<NodeLine, 'type' | 'id'>, parent: Pick<NodeLine, 'type'> | undefined): void {
    const { within } = this.#kinds.of(node)
    if (within && !within.includes(parent?.type ?? ''))
      refuse(`${node.type} has to be a child of ${within.join(' or ')}.`)
  }

  #checkRoom(node: NodeLine, count: number, most = this.#kinds.of(node).children[1]): void {
    if (count > most)
      refuse(`${printHead(node)} takes ${most === 1 ? 'one child' : `${most || 'no'} children`}.`)
  }

  /** Whether a parent cannot run without something in the place of this child. */
  #needs(parent: Branch, child: Branch): boolean {
    const isBranch = (each: Branch) => isLive(each) && !this.#kinds.of(each).within
    const [fewest] = this.#kinds.of(parent).children
    const isOnly = fewest > 0 && parent.children.filter(isBranch).length === 1 && !inlineCount(parent)
    // A planner is told from a node of the game's by its steps.
    const isLastStep =
      child.type === 'step' &&
      parent.children.filter((each) => isLive(each) && each.type === 'step').length === 1
    if (isLive(child) && !isBranch(child) && (isLastStep || countIn(parent) <= fewest))
      refuse(`${parent.type} cannot do without its last ${child.type}.`)
    return isBranch(child) && (countIn(parent) <= fewest || isOnly)
  }

  #replace(patch: Patch, branch: Branch, lines: readonly string[], from = branch.first) {
    return patch.splice(branch.tree.sketch, from, branch.last + 1, reindented(lines, '', branch.indent))
  }

  #remove(patch: Patch, branch: Branch, mayLeaveGap: boolean) {
    return this.#replace(
      patch,
      branch,
      mayLeaveGap && this.#needs(branch.parent as Branch, branch) ? [PLACEHOLDER] : [],
    )
  }

  #insert(patch: Patch, lines: readonly string[], { branch, relation }: Spot, moved?: Branch): Edited {
    const { sketch } = branch.tree
    const tops = topsOf(lines)
    const parent = relation === 'inside' ? branch : branch.parent
    if (!parent) refuse('A tree has one top node. Wrap it in a sequence or a selector first.')
    checkLive(parent)
    for (const top of tops) this.#checkPlace(top, parent)
    const isStaying = moved?.parent === parent
    const mayFill = !isStaying && tops.some((top) => !this.#kinds.of(top).within)
    const gap = [branch, ...parent.children].find(
      (each) => mayFill && each.isPlaceholder && each.parent === parent,
    )
    if (!isStaying) this.#checkRoom(parent, countIn(parent) + tops.length - Number(!!gap))

    const at = relation === 'before' ? branch.first : branch.last + 1
    const splice = gap
      ? this.#replace(patch, gap, lines, gap.line)
      : patch.splice(sketch, at, at, reindented(lines, '', indentUnder(parent)))
    return patch.apply(
      sketch,
      splice,
      lines.findIndex((line) => isCode(line) || isDisabled(line)),
    )
  }

  /** Gives a node another line, and as many placeholders as it then needs. */
  #rewrite(branch: Branch, node: NodeLine, kind = this.#kinds.of(node)): Edited {
    checkLive(branch)
    const { sketch } = branch.tree
    const patch = new Patch()
    const [fewest, most] = kind.children
    const [unnamed] = kind.fields
    if (
      kind.group === 'Tactics' &&
      nodeIn(printNodeLine(node), branch.parent?.type ?? '')?.type !== node.type
    )
      refuse(`The ${unnamed.name} of ${node.type} has to begin with a name.`)
    let count = countIn(branch) - inlineCount(branch) + inlineCount(node)
    for (const child of branch.children)
      if (
        child.isPlaceholder &&
        (count > most || (count > fewest && inlineCount(node) > inlineCount(branch)))
      ) {
        this.#replace(patch, child, [], child.line)
        count--
      }
    if (kind.type !== branch.type || count > countIn(branch))
      this.#checkRoom(
        node,
        most ? count : branch.children.filter((child) => !child.isPlaceholder).length,
        most,
      )
    const gaps = Array<string>(Math.max(fewest - count, 0)).fill(indentUnder(branch) + PLACEHOLDER)
    const line = withCode(
      branch.isPlaceholder ? `${branch.indent}succeed` : sketch.lines[branch.line],
      printNodeLine(node),
    )
    return patch.apply(sketch, patch.splice(sketch, branch.line, branch.line + 1, [line, ...gaps]))
  }
}
