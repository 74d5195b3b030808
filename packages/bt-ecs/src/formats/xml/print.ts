import { CONDITIONS } from '../../btcpp/scripted.ts'
import { show } from '../../definition/errors.ts'
import { DESCRIPTIONS, fieldTypeOf } from '../document/descriptions.ts'
import { refuse } from '../document/errors.ts'
import {
  type DocumentNode,
  FORMAT_VERSION,
  type KeyDeclaration,
  type NodeModel,
  type Place,
  type TreeDocument,
  type Value,
} from '../document/model.ts'
import { fromPortText, isScalar, textOf } from '../document/values.ts'
import { printDeclaration } from '../text/declarations.ts'
import { builtInModels, subtreeModels, suppliedModels } from './node-model.ts'
import { Extra, MODEL_TAGS, TYPE_BY_ID, VERSION_3_NAMES, xmlIdOf } from './vocabulary.ts'

type Attributes = [name: string, value: string | undefined][]

const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFDCF\uFDD2-\uFFFD\u{10000}-\u{10FFFF}]/u
const ESCAPES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }
const isXmlName = (name: string) => /^[A-Za-z]\w*$/.test(name)
const RESERVED_TAGS = [...Object.values(MODEL_TAGS), 'SubTreePlus']
const NOT_IN_VERSION_3 = /^(Async|ParallelAll|TryCatch|RunOnce|Precondition|Sleep|Script|UnsetBlackboard)/

function escaped(text: string, place?: Place): string {
  if (NOT_XML.test(text)) refuse(place, `${show(text)} has a character that XML cannot hold`)
  return text.replace(/[&<>"\t\n\r]/g, (character) => ESCAPES[character] ?? `&#${character.charCodeAt(0)};`)
}

/** The text of an attribute that reads back as `value`, if there is one. */
function attributeText(type: string, name: string, value: Value): string | undefined {
  const fieldType = fieldTypeOf(type, name)
  const text = textOf(value)
  if (fieldType === undefined && (!isXmlName(name) || name === 'name' || name === 'ID')) return undefined
  if (fieldType === 'name' || fieldType === 'script' || typeof fieldType === 'object')
    return text.trim() || DESCRIPTIONS.get(type)?.fields[name]?.required ? text : undefined
  const isPlain = typeof value === 'object' || isScalar(text) || (fieldType === 'literal' && isXmlName(text))
  const written = isPlain ? text : `{${text}}`
  const read = fromPortText(written, name)
  return textOf(read) === text && (fieldType === 'literal' || typeof read === typeof value)
    ? written
    : undefined
}

class XmlPrinter {
  readonly lines = ['<?xml version="1.0" encoding="UTF-8"?>']
  readonly #version: 3 | 4
  readonly #models: ReadonlyMap<string, NodeModel>
  readonly #trees: ReadonlySet<string>
  #indent = ''

  constructor(document: TreeDocument, version: 3 | 4) {
    const { dialect, main, leaves, trees } = document
    const declarations = (keys: readonly KeyDeclaration[]) =>
      keys.map(printDeclaration).join(', ') || undefined
    this.#version = version
    this.#models = suppliedModels(document)
    this.#trees = new Set(trees.map(({ name }) => name))
    const attributes: Attributes = [
      ['BTCPP_format', version === 4 ? '4' : undefined],
      ['main_tree_to_execute', main],
      [Extra.declared, dialect ? undefined : `${FORMAT_VERSION}`],
      [Extra.leaves, leaves],
    ]
    this.#element('root', attributes, undefined, () => {
      for (const { name, params, keys, root, place } of trees) {
        const own: Attributes = [
          ['ID', name],
          [Extra.params, declarations(params)],
          [Extra.keys, declarations(keys)],
        ]
        this.#element('BehaviorTree', own, place, () => this.#node(root))
      }
      this.#element('TreeNodesModel', [], undefined, () => {
        for (const model of this.#models.values())
          this.#model(model, model.type === 'effect' || TYPE_BY_ID.has(model.id))
        for (const model of [...subtreeModels(document), ...builtInModels(document, version)])
          this.#model(model, false)
      })
    })
  }

  /** Writes an element, whose content is text or whatever `content` writes. */
  #element(tag: string, attributes: Attributes, place?: Place, content?: string | (() => void)): void {
    const indent = this.#indent
    const written = attributes.map(([name, value]) =>
      value === undefined ? '' : ` ${name}="${escaped(value, place)}"`,
    )
    const start = `${indent}<${tag}${written.join('')}`
    const count = this.lines.push(`${start}>`)
    this.#indent += '  '
    if (typeof content === 'function') content()
    this.#indent = indent
    if (this.lines.length > count) this.lines.push(`${indent}</${tag}>`)
    else
      this.lines[count - 1] = start + (typeof content === 'string' ? `>${escaped(content)}</${tag}>` : '/>')
  }

  #model({ type, id, ports }: NodeModel, needsType: boolean): void {
    this.#element(
      MODEL_TAGS[type],
      [
        ['ID', id],
        [Extra.type, needsType ? type : undefined],
      ],
      undefined,
      () => {
        for (const port of ports) {
          const attributes: Attributes = [
            ['name', port.name],
            ['type', port.type],
            ['default', port.default],
          ]
          this.#element(`${port.direction}_port`, attributes, undefined, port.description)
        }
      },
    )
  }

  /** The element for a node, and the attributes that say which node it is. */
  #identify({ type, id, children }: DocumentNode): [string, Attributes] {
    if (id === undefined) {
      // BehaviorTree.CPP refuses a composite without children.
      const isEmpty = !children.length && DESCRIPTIONS.get(type)?.children[1] === Infinity
      const xmlId = xmlIdOf(isEmpty ? (/sequence$/i.test(type) ? 'succeed' : 'fail') : type)
      return [this.#spelling(xmlId), []]
    }
    if (type === 'subtree') return [this.#version === 3 ? 'SubTreePlus' : 'SubTree', [['ID', id]]]
    const modelled = this.#models.get(id)?.type
    const isPlain =
      !TYPE_BY_ID.has(id) && (modelled === type || (modelled === 'decorator' && children.length === 1))
    if (isPlain && isXmlName(id) && !RESERVED_TAGS.includes(id) && !this.#trees.has(id)) return [id, []]
    return [
      MODEL_TAGS[type as NodeModel['type']],
      [
        ['ID', id],
        [Extra.type, isPlain ? undefined : type],
      ],
    ]
  }

  #spelling(name: string): string {
    return (this.#version === 3 && VERSION_3_NAMES.get(name)) || name
  }

  #node(node: DocumentNode): void {
    const { type, name, args, children, place } = node
    const missing = NOT_IN_VERSION_3.test(type)
      ? type
      : Object.keys(args).find((arg) => CONDITIONS.includes(arg))
    if (this.#version === 3 && missing) refuse(place, `version 3 of BehaviorTree.CPP has no ${missing}`)
    const [tag, attributes] = this.#identify(node)
    attributes.push(['name', name])
    const awkward: [string, Value][] = []
    for (const [arg, value] of Object.entries(args)) {
      const text = attributeText(type, arg, value)
      if (text === undefined) awkward.push([arg, value])
      else attributes.push([fieldTypeOf(type, arg) ? this.#spelling(arg) : arg, text])
    }
    if (awkward.length) attributes.push([Extra.args, JSON.stringify(Object.fromEntries(awkward))])
    this.#element(tag, attributes, place, () => {
      for (const child of children) this.#node(child)
    })
  }
}

/** Writes a document as BehaviorTree.CPP XML, with a model of every node that Groot2 does not know. */
export const printXml = (document: TreeDocument, version: 3 | 4): string =>
  `${new XmlPrinter(document, version).lines.join('\n')}\n`
