import { type KeyDeclaration, nodesIn } from '../formats/document/model.ts'
import { printDeclaration } from '../formats/text/declarations.ts'
import { printName } from '../formats/text/tokens.ts'
import type { Kinds } from './kinds.ts'
import { printNodeLine, tokensOf, withCode } from './node-line.ts'
import { EditError, type Edited, Patch } from './patch.ts'
import { type Branch, type Definition, indentOf, lineOf } from './sketch.ts'

// Each edit is of the tree that a branch is in, and leaves the user looking at that branch.

function checkName({ params, keys }: Definition, name: string): void {
  if (!name) throw new EditError('A key needs a name.')
  if ([...params, ...keys].some((key) => key.name === name))
    throw new EditError(`There is a key called ${printName(name)} already.`)
}

export function addKeys({ tree, line }: Branch, keys: readonly KeyDeclaration[]): Edited {
  const { sketch } = tree
  for (const { name } of keys) checkName(tree, name)
  const last = tree.keys.at(-1)
  const root = tree.root as Branch
  const indent = last ? indentOf(sketch.lines[lineOf(last)]) : root.indent + sketch.step
  const lines = keys.map((key) => indent + printDeclaration(key))
  const at = last ? lineOf(last) + 1 : Math.min(root.line, tree.line + 1)
  const patch = new Patch()
  patch.splice(sketch, at, at, last ? lines : [`${root.indent}blackboard`, ...lines, ''])
  return patch.apply(sketch, line)
}

export function removeKey({ tree: { sketch, keys }, line }: Branch, key: KeyDeclaration): Edited {
  const at = lineOf(key)
  const isAlone = keys.length === 1 && sketch.lines[at - 1].trim() === 'blackboard'
  const patch = new Patch()
  patch.splice(sketch, at - Number(isAlone), at + 1 + Number(isAlone && sketch.lines[at + 1] === ''), [])
  return patch.apply(sketch, line)
}

/** A node's arguments with a key renamed. A port that read the key by default now names it. */
function renamedIn(node: Branch, kinds: Kinds, from: string, to: string): Map<string, string> {
  const { fields, id } = kinds.of(node)
  const args = new Map(node.args)
  if (id !== undefined && !args.has(from) && fields.some(({ name }) => name === from)) args.set(from, from)
  for (const [name, value] of args) {
    const { type = '' } = fields.find((field) => field.name === name) ?? {}
    if (['name', 'choice', 'literal', 'script'].includes(type) || /[?!]$/.test(value)) continue
    const tokens = tokensOf(value)
    const isUse = (i: number) =>
      tokens[i].text === from && tokens[i - 1]?.text !== '.' && tokens[i + 1]?.text !== '('
    args.set(name, tokens.map(({ gap, text }, i) => gap + (isUse(i) ? printName(to) : text)).join(''))
  }
  return args
}

/** A new name is also given to the key's uses in its tree. */
export function changeKey(
  { tree, line }: Branch,
  key: KeyDeclaration,
  changed: KeyDeclaration,
  kinds: Kinds,
): Edited {
  const { sketch } = tree
  const patch = new Patch()
  const rewrite = (at: number, code: string) =>
    patch.splice(sketch, at, at + 1, [withCode(sketch.lines[at], code)])
  rewrite(lineOf(key), printDeclaration(changed))
  if (changed.name === key.name) return patch.apply(sketch, line)
  checkName(tree, changed.name)
  for (const node of nodesIn(tree.root as Branch)) {
    const code = printNodeLine({ ...node, args: renamedIn(node, kinds, key.name, changed.name) })
    if (!node.isDisabled && code !== printNodeLine(node)) rewrite(node.line, code)
  }
  return patch.apply(sketch, line)
}
