import { BUILT_INS } from './built-ins/catalog.ts'
import type { DocumentNode, TreeDocument } from './document/model.ts'
import { printLine } from './text/print.ts'

/** Mermaid reads Markdown, HTML and directives in labels, so every sign that could begin one becomes a number. */
const label = (text: string) =>
  `"${text.replace(/[^\p{L}\p{M}\p{N} ?!=.,+/()-]/gu, (character) => `#${character.codePointAt(0)};`)}"`

function shapeOf({ type, args, children }: DocumentNode, text: string): string {
  if (type === 'subtree') return `[[${text}]]`
  if (children.length) return `[${text}]`
  return type === 'condition' || BUILT_INS.get(type)?.traits([], args).isTest ? `([${text}])` : `(${text})`
}

/** Draws a document as a Mermaid flowchart, with a box around each tree. */
export function printMermaid({ trees }: TreeDocument): string {
  const lines = ['flowchart TD']
  let count = 0
  function draw(node: DocumentNode, parent?: string): void {
    const id = `n${count++}`
    const { line, below } = printLine(node)
    lines.push(`    ${parent ? `${parent} --> ` : ''}${id}${shapeOf(node, label(line))}`)
    for (const child of below) draw(child, id)
  }
  for (const [i, { name, root }] of trees.entries()) {
    lines.push(`  subgraph tree${i}[${label(name || ' ')}]`, '    direction TB')
    draw(root)
    lines.push('  end')
  }
  return `${lines.join('\n')}\n`
}
