import { tolerating } from '../formats/document/errors.ts'
import type { KeyDeclaration } from '../formats/document/model.ts'
import { readDeclaration } from '../formats/text/declarations.ts'
import { type Line, readOutline } from '../formats/text/outline.ts'
import { nameOfMainTree, readParameters, sectionOf } from '../formats/text/parse.ts'
import { type NodeLine, nameIn, nodeIn, readNodeLine } from './node-line.ts'

/** Begins each line of a disabled branch, after the branch's own indentation. To the parser it is a comment. */
export const DISABLED = '#~ '
/** Stands where a node needs a child and has none yet, so that the tree can run meanwhile. */
export const PLACEHOLDER = 'succeed # to do'

/** A node and what is under it. Lines count from 0. */
export interface Branch extends NodeLine {
  readonly tree: Definition
  readonly parent: Branch | undefined
  readonly children: Branch[]
  readonly line: number
  /** The lines that go where it goes: from the comments just above it to its last descendant. */
  readonly first: number
  last: number
  readonly indent: string
  /** A disabled branch has no children here. */
  readonly isDisabled: boolean
  readonly isPlaceholder: boolean
}

/** One tree of a file. */
export interface Definition {
  readonly sketch: Sketch
  readonly name: string
  /** Its heading, or else its top node. */
  readonly line: number
  readonly params: readonly KeyDeclaration[]
  readonly keys: readonly KeyDeclaration[]
  root: Branch | undefined
}

/** Which lines of a `.bt` file hold what. It can be made of a file that does not load. */
export interface Sketch {
  readonly file: string
  readonly lines: readonly string[]
  readonly trees: Definition[]
  readonly isImported: boolean
  /** One step of the file's indentation. */
  readonly step: string
}

export const indentOf = (line: string): string => /^\s*/.exec(line)?.[0] ?? ''
export const isCode = (line: string): boolean => /^\s*[^\s#]/.test(line)
export const isDisabled = (line: string): boolean => line.trimStart().startsWith(DISABLED)

const codeOfDisabled = (line: string) => line.trimStart().slice(DISABLED.length)
const isTopOfDisabled = (line: string) => isDisabled(line) && /^[^\s#]/.test(codeOfDisabled(line))

/** The outline with the top of each disabled branch in it, unless that would change what is under what. */
function outlineOf(lines: readonly string[], file: string): Line[] {
  const adopts = (line: Line): boolean =>
    line.children.some(adopts) || (line.children.length > 0 && isDisabled(lines[line.place.line - 1]))
  const shown = lines.map((line) => (isTopOfDisabled(line) ? `${indentOf(line)}disabled` : line))
  const outline = tolerating(() => readOutline(shown.join('\n'), file))
  return outline && !outline.some(adopts) ? outline : readOutline(lines.join('\n'), file)
}

function readBranch(source: Line, tree: Definition, parent?: Branch): Branch {
  const { place, children } = source
  const { lines } = tree.sketch
  const line = place.line - 1
  const indent = indentOf(lines[line])
  const isOff = isDisabled(lines[line])
  const node = (isOff && nodeIn(codeOfDisabled(lines[line]))) || readNodeLine(source, parent?.type ?? '')
  // What is above a top node is more often about the tree or the file.
  let first = line
  while (parent && lines[first - 1].startsWith(`${indent}#`) && !isDisabled(lines[first - 1])) first--
  const isPlaceholder = lines[line].trim() === PLACEHOLDER
  const branch: Branch = {
    ...node,
    tree,
    parent,
    children: [],
    line,
    first,
    last: line,
    indent,
    isDisabled: isOff,
    isPlaceholder,
  }
  for (const child of children) branch.children.push(readBranch(child, tree, branch))
  branch.last = branch.children.at(-1)?.last ?? line
  for (let next = line + 1; isOff && next < lines.length; next++) {
    if (isCode(lines[next]) || isTopOfDisabled(lines[next])) break
    if (isDisabled(lines[next])) branch.last = next
  }
  return branch
}

/** Throws a `TreeFileError` if the text has no clear nesting, or a line that cannot be cut into arguments. */
export function readSketch(text: string, file: string): Sketch {
  const lines = text.split('\n')
  const isLive = ({ place }: Line) => isCode(lines[place.line - 1])
  const outline = outlineOf(lines, file).filter(isLive)
  const all = (section: string | undefined, within = outline) =>
    within.filter((line) => isLive(line) && sectionOf(line) === section)
  const keysIn = (within: Line[]) =>
    all('blackboard', within)
      .flatMap(({ children }) => children.filter(isLive))
      .flatMap(({ tokens, place }) => tolerating(() => readDeclaration(tokens, place)) ?? [])
  const nested = outline.find(({ children }) => children.length)
  const step = nested?.children[0].tokens[0].gap.slice(nested.tokens[0].gap.length) ?? '  '
  const sketch: Sketch = { file, lines, trees: [], isImported: all('dialect').length > 0, step }

  const define = (name: string, top: Line, params: KeyDeclaration[], keys: KeyDeclaration[], root?: Line) => {
    const inMargin = sketch.trees.length ? [] : keysIn(outline)
    const tree: Definition = {
      sketch,
      name,
      line: top.place.line - 1,
      params,
      keys: [...inMargin, ...keys],
      root: undefined,
    }
    tree.root = root && readBranch(root, tree)
    sketch.trees.push(tree)
  }
  const [unnamed] = all(undefined)
  if (unnamed) define(nameOfMainTree(file), unnamed, [], [], unnamed)
  for (const line of all('tree')) {
    const root = line.children.find((child) => isLive(child) && sectionOf(child) !== 'blackboard')
    const params = tolerating(() => readParameters(line)) ?? []
    if (line.tokens[1]) define(nameIn(line.tokens[1]), line, params, keysIn(line.children), root)
  }
  return sketch
}

/** The line of a key's declaration, from 0. */
export const lineOf = ({ place }: KeyDeclaration): number => (place?.line ?? 1) - 1
