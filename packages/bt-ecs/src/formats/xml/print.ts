import { CONDITIONS } from '../../btcpp/scripted.ts'
import { show } from '../../definition/errors.ts'
import { BUILT_INS, fieldTypeOf } from '../built-ins/catalog.ts'
import { refuse } from '../document/errors.ts'
import type { DocumentNode, NodeModel, Place, TreeDocument, Value } from '../document/model.ts'
import { fromPortText, isScalar, pointerIn, textOf } from '../document/values.ts'
import { HEADER, headerOf } from './header.ts'
import { builtInModels, subtreeModels, suppliedModels } from './node-model.ts'
import {
  Extra,
  isPortName,
  isXmlName,
  MODEL_TAGS,
  NESTING_OBJECTIVE,
  RESERVED_TAGS,
  TESTING_GOTO,
  TYPE_BY_ID,
  VERSION_3_NAMES,
  type Version,
  xmlIdOf,
} from './vocabulary.ts'

type Attributes = [name: string, value: string | undefined][]

const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFDCF\uFDD4-\uFFFD\u{10000}-\u{10FFFF}]/u
const ESCAPES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

export const EDITING_NOTICE = 'This XML is for editing in Groot, and is not meant to run in BehaviorTree.CPP.'

/** XML for editing holds any tree. XML for running holds one that `runnable` has passed. */
type Purpose = 'editing' | 'running'

function escaped(text: string, place?: Place): string {
  if (NOT_XML.test(text)) refuse(place, `${show(text)} has a character that XML cannot hold`)
  return text.replace(/[&<>"\t\n\r]/g, (character) => ESCAPES[character] ?? `&#${character.charCodeAt(0)};`)
}

/** The text of an attribute that reads back as `value`, if there is one. */
function attributeText(type: string, name: string, value: Value): string | undefined {
  const fieldType = fieldTypeOf(type, name)
  const text = textOf(value)
  if (fieldType === undefined && !isPortName(name)) return undefined
  if (fieldType === 'name' || fieldType === 'script' || typeof fieldType === 'object')
    return text.trim() || BUILT_INS.get(type)?.fields[name]?.required ? text : undefined
  const isPlain = typeof value === 'object' || isScalar(text) || (fieldType === 'literal' && isXmlName(text))
  const written = isPlain ? text : `{${text}}`
  const read = fromPortText(written, name)
  return textOf(read) === text && (fieldType === 'literal' || typeof read === typeof value)
    ? written
    : undefined
}

function argsInVersion3({ type, args, place }: DocumentNode): DocumentNode['args'] {
  const lacks = (what: string) =>
    refuse(place, `version 3 of BehaviorTree.CPP has no ${what}`, 'do without it, or write version 4')
  if (BUILT_INS.get(type)?.onlyIn === 4) lacks(type)
  for (const arg of CONDITIONS) if (Object.hasOwn(args, arg)) lacks(arg)
  if (type === 'SetBlackboard' && pointerIn(args.output_key)) lacks('output_key that is read from a key')
  // There, this threshold has no default.
  return type === 'Parallel' ? { success_count: '-1', ...args } : args
}

class XmlPrinter {
  readonly lines = ['<?xml version="1.0" encoding="UTF-8"?>']
  readonly #version: Version
  readonly #purpose: Purpose
  readonly #models: ReadonlyMap<string, NodeModel>
  readonly #trees: ReadonlySet<string>
  #indent = ''

  constructor(document: TreeDocument, version: Version, purpose: Purpose) {
    const { dialect, main, leaves, trees } = document
    this.#version = version
    this.#purpose = purpose
    this.#models = suppliedModels(document)
    this.#trees = new Set(trees.map(({ name }) => name))
    const attributes: Attributes = [
      ['BTCPP_format', version === 4 ? '4' : undefined],
      ['main_tree_to_execute', main],
      [Extra.leaves, dialect && leaves],
    ]
    if (purpose === 'editing') this.lines.push(`<!-- ${EDITING_NOTICE} -->`)
    this.#element('root', attributes, undefined, () => {
      const headers = trees.map((_, i) => headerOf(document, i, this.#models))
      for (const [i, { name, root, place }] of trees.entries()) {
        const body = () => this.#node(root)
        const headed = () => this.#element(HEADER.id, headers[i], place, body)
        this.#element('BehaviorTree', [['ID', name]], place, headers[i].length ? headed : body)
      }
      this.#element('TreeNodesModel', [], undefined, () => {
        for (const model of this.#models.values())
          this.#model(
            model,
            TYPE_BY_ID.has(model.id) ||
              model.id === HEADER.id ||
              (dialect !== undefined && model.type === 'effect'),
          )
        if (headers.some(({ length }) => length)) this.#model(HEADER, false)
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
          // BehaviorTree.CPP allows no such port, so an editor must not see it.
          const prefix = isPortName(port.name) ? '' : '_'
          this.#element(`${prefix}${port.direction}_port`, attributes, undefined, port.description)
        }
      },
    )
  }

  /** The element for a node, and the attributes that say which node it is. */
  #identify({ type, id, children }: DocumentNode): [string, Attributes] {
    if (id === undefined) {
      if (type === 'goto' && children.length) return [TESTING_GOTO, []]
      if (type === 'objective' && children.length) return [NESTING_OBJECTIVE, []]
      // BehaviorTree.CPP refuses a composite without children.
      const builtIn = BUILT_INS.get(type)
      const isEmpty = !children.length && builtIn?.children[1] === Infinity
      const xmlId = xmlIdOf(isEmpty ? (builtIn.traits([], {}).succeeds ? 'succeed' : 'fail') : type)
      return [this.#spelling(xmlId), []]
    }
    if (type === 'subtree') return [this.#version === 3 ? 'SubTreePlus' : 'SubTree', [['ID', id]]]
    const modelled = this.#models.get(id)?.type
    const isPlain =
      !TYPE_BY_ID.has(id) && (modelled === type || (modelled === 'decorator' && children.length === 1))
    const isRunning = this.#purpose === 'running'
    // Version 3 takes every attribute for a port.
    const mark: Attributes = isPlain || (isRunning && this.#version === 3) ? [] : [[Extra.type, type]]
    const isFree = isXmlName(id) && !RESERVED_TAGS.includes(id) && id !== HEADER.id && !this.#trees.has(id)
    // A ReactiveSequence refuses a child such as <Action ID>.
    if (isFree && (isPlain || isRunning)) return [id, mark]
    return [MODEL_TAGS[type as NodeModel['type']], [['ID', id], ...mark]]
  }

  #spelling(name: string): string {
    return (this.#version === 3 && VERSION_3_NAMES.get(name)) || name
  }

  #node(node: DocumentNode): void {
    const { type, name, children, place } = node
    const args = this.#version === 3 ? argsInVersion3(node) : node.args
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
export const printXml = (document: TreeDocument, version: Version, purpose: Purpose): string =>
  `${new XmlPrinter(document, version, purpose).lines.join('\n')}\n`
