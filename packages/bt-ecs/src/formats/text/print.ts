import { isNumber } from '../../btcpp/literals.ts'
import { BUILT_INS, fieldTypeOf } from '../built-ins/catalog.ts'
import {
  type DocumentNode,
  type NodeModel,
  type TreeDefinition,
  type TreeDocument,
  topTrees,
  type Value,
} from '../document/model.ts'
import { textOf } from '../document/values.ts'
import { printDeclaration } from './declarations.ts'
import { SECTIONS } from './parse.ts'
import { MARKS } from './parse-node.ts'
import { printName, printValue, quote } from './tokens.ts'

const INDENT = '  '
const indented = (lines: string[]) => lines.map((line) => INDENT + line)

/** A node without its label and arguments: `sequence`, `hurt?`, `subtree errand`. */
export function printHead({ type, id }: Pick<DocumentNode, 'type' | 'id'>): string {
  if (id === undefined) return type
  if (type === 'subtree') return `subtree ${printName(id)}`
  const isReserved = !MARKS[type] && (BUILT_INS.has(id) || SECTIONS.includes(id) || id === 'subtree')
  return (isReserved ? quote(id) : printName(id)) + (MARKS[type] ?? '')
}

function printArgument(type: string, name: string, value: Value): string {
  const fieldType = fieldTypeOf(type, name)
  const text = textOf(value)
  if (fieldType === 'script') return quote(text)
  return fieldType === 'name' && !isNumber(text) ? printName(text) : printValue(value)
}

/** The first child as it would stand on its parent's line, if it is simple enough. */
function printInline({ type: parent, children: [child] }: DocumentNode): string | undefined {
  if (BUILT_INS.get(parent)?.inline === undefined || !child || child.name !== undefined) return undefined
  const count = Object.keys(child.args).length
  if (child.type === 'when' && count === 1 && parent !== 'service') return printValue(child.args.test)
  return MARKS[child.type] && !count ? printHead(child) : undefined
}

/** A node's own line, and the children that are not part of it. */
export function printLine(node: DocumentNode): { line: string; below: readonly DocumentNode[] } {
  const { type, name, args, children } = node
  const { positional, inline } = BUILT_INS.get(type) ?? {}
  const words = name === undefined ? [printHead(node)] : [`${printName(name)}:`, printHead(node)]
  const rest = new Map(Object.entries(args))
  if (type === 'set' || type === 'gives') {
    words.push(printName(textOf(args.key)), '=', printValue(args.value))
    rest.delete('key')
    rest.delete('value')
  } else if (positional && rest.delete(positional))
    words.push(printArgument(type, positional, args[positional]))
  const first = printInline(node)
  if (first !== undefined) words.push(inline ? `${inline}=${first}` : first)
  for (const [arg, value] of rest) words.push(`${printName(arg)}=${printArgument(type, arg, value)}`)
  return { line: words.join(' '), below: children.slice(first === undefined ? 0 : 1) }
}

function printNode(node: DocumentNode, indent: string, lines: string[]): string[] {
  const { line, below } = printLine(node)
  lines.push(indent + line)
  for (const child of below) printNode(child, indent + INDENT, lines)
  return lines
}

function printDefinition({ name, params, keys, root }: TreeDefinition): string[] {
  const heading = `tree ${printName(name)}${params.length ? `(${params.map(printDeclaration).join(', ')})` : ''}`
  const blackboard = keys.length
    ? [...indented(['blackboard', ...indented(keys.map(printDeclaration))]), '']
    : []
  return printNode(root, INDENT, [heading, ...blackboard])
}

function printModel({ type, id, ports }: NodeModel): string[] {
  const lines = ports.map(({ name, direction, ...details }) => {
    const args = Object.entries(details).map(([detail, text]) => ` ${detail}=${printName(text)}`)
    return `${direction} ${printName(name)}${args.join('')}`
  })
  return [`${type} ${printName(id)}`, ...indented(lines)]
}

/** Writes a document as a `.bt` file. */
export function printText({ dialect, main, leaves, trees, models }: TreeDocument): string {
  const tops = topTrees(trees)
  const mainIsPlain = main === undefined || (tops.length === 1 && tops[0].name === main)
  const heading = [
    ...(dialect ? [`dialect ${dialect}`] : []),
    ...(mainIsPlain ? [] : [`main ${printName(main)}`]),
    ...(leaves === undefined ? [] : [`leaves ${quote(leaves)}`]),
  ]
  const nodes = models.length ? ['nodes', ...indented(models.flatMap(printModel))] : []
  const parts = [heading, ...trees.map(printDefinition), nodes].filter((part) => part.length)
  return `${parts.map((part) => part.join('\n')).join('\n\n')}\n`
}
