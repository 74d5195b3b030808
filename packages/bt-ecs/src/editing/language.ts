import { tolerating } from '../formats/document/errors.ts'
import { KEY_TYPES, type KeyDeclaration, nodesIn, type Place } from '../formats/document/model.ts'
import { WORD } from '../formats/document/values.ts'
import { printDeclaration } from '../formats/text/declarations.ts'
import { SECTIONS } from '../formats/text/parse.ts'
import { printHead } from '../formats/text/print.ts'
import { printName } from '../formats/text/tokens.ts'
import { type Field, type Kind, Kinds, signatureOf } from './kinds.ts'
import { assigns, nameIn, nodeIn, tokensOf, unnamedArgument } from './node-line.ts'
import type { Texts } from './patch.ts'
import { type Definition, indentOf, isCode, readSketch } from './sketch.ts'
import type { Vocabulary } from './vocabulary.ts'

export interface Completion {
  readonly text: string
  readonly type: 'node' | 'argument' | 'value' | 'keyword'
  readonly detail?: string
  readonly about?: string
}

/** What a word in a file stands for. */
export interface Meaning {
  /** The word's columns, from 0. */
  readonly from: number
  readonly to: number
  readonly signature: string
  readonly about: string
  /** Where it is declared, if that is in a tree file. */
  readonly place?: Place
  /** Its name, if the game's code declares it. */
  readonly inGame?: string
}

const LABEL = new RegExp(String.raw`^\s*(?:(?:${WORD}|"[^"]*")\s*:\s*)?`, 'u')
const PARTIAL_WORD = /"?[\p{L}\p{M}\d_]*$/u
const OPEN_ARGUMENT = new RegExp(String.raw`(${WORD})\s*=(?!=)((?:[^=]|[<>=!]=)*)$`, 'u')

const signatureOfKind = (kind: Kind) =>
  [printHead(kind), ...kind.fields.map((field) => `  ${signatureOf(field)}`)].join('\n')

/** Completion and hover at one line of a file. The text view of the devtools and `bt-ecs lsp` both use it. */
export class LanguageAt {
  readonly #text: string
  readonly #kinds: Kinds
  readonly #tree: Definition | undefined
  /** The nearest line above that is indented less. */
  readonly #parent: string

  /** `line` counts from 0. */
  constructor(texts: Texts, file: string, line: number, vocabulary: Vocabulary) {
    const lines = texts[file].split('\n')
    this.#text = lines[line] ?? ''
    const depth = indentOf(this.#text).length
    this.#parent =
      lines
        .slice(0, line)
        .findLast((each) => isCode(each) && indentOf(each).length < depth)
        ?.trim() ?? ''
    // The line that is being typed is often beyond reading.
    const stub = () => lines.with(line, `${indentOf(this.#text)}succeed`).join('\n')
    const sketches = Object.entries(texts).flatMap(
      ([path, text]) =>
        (isCode(this.#text) || path !== file ? tolerating(() => readSketch(text, path)) : undefined) ??
        (path === file && line < lines.length ? tolerating(() => readSketch(stub(), path)) : undefined) ??
        [],
    )
    this.#kinds = new Kinds(sketches, vocabulary)
    const trees = sketches.find((sketch) => sketch.file === file)?.trees ?? []
    this.#tree = trees.toSorted((a, b) => a.line - b.line).findLast((tree) => tree.line <= line) ?? trees[0]
  }

  /** What could stand from the column `from` up to `column`. */
  complete(column: number): { from: number; options: Completion[] } {
    const before = this.#text.slice(0, column)
    const word = PARTIAL_WORD.exec(before)?.[0] ?? ''
    const start = before.slice(0, before.length - word.length)
    return { from: start.length, options: start.includes('#') ? [] : this.#optionsAfter(start) }
  }

  meaning(column: number): Meaning | undefined {
    const tokens = tolerating(() => tokensOf(this.#text)) ?? []
    const index = tokens.findIndex(
      ({ place, text }) => column >= place.column - 1 && column < place.column - 1 + text.length,
    )
    if (index < 0) return undefined
    const token = tokens[index]
    const name = tolerating(() => nameIn(token))
    const span = { from: token.place.column - 1, to: token.place.column - 1 + token.text.length }
    const isDeclaration = /^(blackboard|nodes)\b/.test(this.#parent) || tokens[0].text === 'tree'
    const node = isDeclaration ? undefined : nodeIn(this.#text)
    const head = node?.label === undefined ? 0 : 2
    if (node && index < head) return undefined
    const kind = node && this.#kinds.of(node)
    const named =
      /^[?!]$/.test(tokens[index + 1]?.text) && index > head
        ? this.#kinds.of({ type: tokens[index + 1].text === '?' ? 'condition' : 'effect', id: name })
        : tokens[0].text === 'main'
          ? this.#kinds.of({ type: 'subtree', id: name })
          : index === head + Number(node?.type === 'subtree')
            ? kind
            : undefined
    if (named) return this.#isKnown(named) ? { ...span, ...this.#ofKind(named) } : undefined
    const field =
      tokens[index + 1]?.text === '=' &&
      !assigns(node?.type ?? '') &&
      kind?.fields.find((each) => each.name === name)
    if (field)
      return {
        ...span,
        ...this.#ofKind(kind as Kind),
        signature: signatureOf(field),
        about: field.about ?? '',
      }
    const key = this.#keys().find((each) => each.name === name)
    return key
      ? { ...span, ...this.#ofKey(key) }
      : this.#ofState(span, node?.type === 'goto' ? token.text : '')
  }

  #isKnown({ type, id }: Kind): boolean {
    return (
      id === undefined ||
      this.#kinds.all.some((kind) => kind.id === id && (kind.type === 'subtree') === (type === 'subtree'))
    )
  }

  #keys(): KeyDeclaration[] {
    return this.#tree ? this.#kinds.keysIn(this.#tree) : []
  }

  #ofKind(kind: Kind) {
    const tree = kind.type === 'subtree' ? this.#kinds.trees.get(kind.id as string) : undefined
    const place = tree && { file: tree.sketch.file, line: tree.line + 1, column: 1 }
    return { signature: signatureOfKind(kind), about: kind.about, place, inGame: tree ? undefined : kind.id }
  }

  #ofKey(key: KeyDeclaration) {
    const { place } = key
    const line = place && this.#tree?.sketch.lines[place.line - 1]
    const about = /^[^"]*?#\s*(.*)/.exec(line ?? '')?.[1] ?? ''
    return { signature: printDeclaration(key), about, place, inGame: place ? undefined : 'blackboard' }
  }

  #ofState(span: Pick<Meaning, 'from' | 'to'>, name: string): Meaning | undefined {
    const { root, sketch } = this.#tree ?? {}
    const state =
      root && nodesIn(root).find(({ type, args }) => type === 'state' && args.get('state') === name)
    if (!state || !sketch) return undefined
    return {
      ...span,
      signature: `state ${name}`,
      about: '',
      place: { file: sketch.file, line: state.line + 1, column: state.indent.length + 1 },
    }
  }

  #optionsAfter(start: string): Completion[] {
    const words = (texts: readonly string[], type: Completion['type'] = 'keyword') =>
      texts.map((text) => ({ text, type }))
    if (/^blackboard\b/.test(this.#parent) || /^tree\s/.test(start))
      return words(
        /:\s*$/.test(start) ? KEY_TYPES : /^\s*(game\s+)?$/.test(start) ? ['game', 'squad', 'world'] : [],
      )
    const code = start.replace(LABEL, '')
    if (/^(subtree|main)\s+$/.test(code)) return words([...this.#kinds.trees.keys()].map(printName), 'node')
    if (code) return this.#argumentsAfter(code)
    const parent = nodeIn(this.#parent)?.type ?? ''
    const nodes = this.#kinds.all
      .filter(({ within }) => !within || within.includes(parent))
      .map(
        (kind): Completion => ({
          text: printHead(kind),
          type: 'node',
          detail: kind.fields.map(({ name }) => name).join(' '),
          about: kind.about,
        }),
      )
    return [...nodes, ...words(start === '' ? SECTIONS : /^tree\s/.test(this.#parent) ? ['blackboard'] : [])]
  }

  #argumentsAfter(code: string): Completion[] {
    const node = nodeIn(code) ?? nodeIn(code.split(/\s/)[0])
    if (!node) return []
    const { fields } = this.#kinds.of(node)
    const [, open, typed = code.replace(/^\S+/, '')] = OPEN_ARGUMENT.exec(code) ?? []
    const wanted = assigns(node.type) ? (open ? 'value' : 'key') : (open ?? unnamedArgument(node.type))
    const field = fields.find(({ name }) => name === wanted)
    const isAtStart = !typed.trim()
    const values = (of: Field) =>
      (this.#tree ? this.#kinds.suggestions(of, this.#tree) : []).map(
        (text): Completion => ({ text, type: 'value' }),
      )
    const choices = this.#keys().flatMap(({ values = [] }) =>
      values.map((text): Completion => ({ text: printName(text), type: 'value' })),
    )
    const names = fields
      .filter(
        ({ name }) => !node.args.has(name) && name !== unnamedArgument(node.type) && !assigns(node.type),
      )
      .map(
        (each): Completion => ({
          text: `${each.name}=`,
          type: 'argument',
          detail: signatureOf(each),
          about: each.about,
        }),
      )
    if (field && isAtStart)
      return [
        ...values(field),
        ...(field.type === 'value' ? choices : []),
        ...(open || field.isRequired ? [] : names),
      ]
    // After an operator an expression goes on, and after anything else the next argument may begin.
    return /[-+*/%<>=&|(,]\s*$|\s!$/.test(code)
      ? [...values({ name: '', type: 'expression' }), ...choices]
      : names
  }
}
