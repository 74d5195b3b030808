import { parse, type ValueNode } from '@humanwhocodes/momoa'
import { mustBe, show } from '../../definition/errors.ts'
import type { KeyType } from '../../definition/keys.ts'
import { MAX_DEPTH } from '../../table/table.ts'
import { checkDepth, createDocumentNode } from '../built-ins/create-node.ts'
import { refuse, unknown } from '../document/errors.ts'
import {
  compact,
  type DocumentNode,
  FORMAT_VERSION,
  KEY_TYPES,
  type KeyDeclaration,
  MODEL_TYPES,
  type NodeModel,
  type ParsedFile,
  type Place,
  PORT_DIRECTIONS,
  type PortModel,
  type TreeDefinition,
  type Value,
} from '../document/model.ts'

/** A value in the file, which knows where it is and can insist on a type. */
class Json {
  readonly place: Place
  readonly #node: ValueNode
  readonly #what: string

  constructor(node: ValueNode, what: string, file: string) {
    this.#node = node
    this.#what = what
    this.place = { file, line: node.loc.start.line, column: node.loc.start.column }
  }

  #refuse(expected: string): never {
    const node = this.#node
    const found = 'value' in node ? node.value : node.type === 'Null' ? null : node.type === 'Array' ? [] : {}
    return refuse(this.place, mustBe(this.#what, expected, found))
  }

  text(): string {
    return this.#node.type === 'String' ? this.#node.value : this.#refuse('text')
  }

  flag(): boolean {
    return this.#node.type === 'Boolean' ? this.#node.value : this.#refuse('true or false')
  }

  oneOf<T extends string>(known: readonly T[]): T {
    return (
      known.find((each) => each === this.text()) ??
      refuse(this.place, unknown(this.#what, this.text(), known))
    )
  }

  value(): Value {
    if ('value' in this.#node) return `${this.#node.value}`
    if (this.#node.type !== 'Object')
      this.#refuse('a number, true, false, source such as "1..3", or { "text": … }')
    return { text: this.fields(['text']).text.text() }
  }

  list<T>(read: (item: Json) => T): T[] {
    if (this.#node.type !== 'Array') this.#refuse('a list')
    return this.#node.elements.map(({ value }) =>
      read(new Json(value, `each of ${this.#what}`, this.place.file)),
    )
  }

  entries(): [string, Json][] {
    if (this.#node.type !== 'Object') this.#refuse('an object')
    return this.#node.members.map(({ name: key, value }) => {
      const name = key.type === 'String' ? key.value : key.name
      return [name, new Json(value, name, this.place.file)]
    })
  }

  fields<Needed extends string, Optional extends string = never>(
    needed: Needed[],
    optional: Optional[] = [],
  ) {
    const known: string[] = [...needed, ...optional]
    const found = new Map<string, Json>()
    for (const [name, value] of this.entries()) {
      if (!known.includes(name)) refuse(value.place, unknown('field', name, known))
      if (found.has(name)) refuse(value.place, `${show(name)} is given twice`)
      found.set(name, value)
    }
    for (const name of needed) if (!found.has(name)) refuse(this.place, `the field ${show(name)} is missing`)
    return Object.fromEntries(found) as Record<Needed, Json> & Partial<Record<Optional, Json>>
  }
}

function readNode(json: Json, depth: number): DocumentNode {
  checkDepth(depth, json.place)
  const { type, id, name, args, children } = json.fields(['type'], ['id', 'name', 'args', 'children'])
  return createDocumentNode({
    type: type.text(),
    id: id?.text(),
    name: name?.text(),
    args: args?.entries().map(([arg, value]) => [arg, value.value()] as const) ?? [],
    children: children?.list((child) => readNode(child, depth + 1)) ?? [],
    place: json.place,
  })
}

function readKey(json: Json): KeyDeclaration {
  const { name, type, values, scope, game, initial } = json.fields(
    ['name', 'type'],
    ['values', 'scope', 'game', 'initial'],
  )
  const choices = values?.list((value) => value.text())
  if ((type.text() === 'enum') !== Boolean(choices?.length))
    refuse(json.place, 'an enum has values, and no other type does')
  return compact({
    name: name.text(),
    type: type.oneOf<KeyType>([...KEY_TYPES, 'enum']),
    values: choices,
    scope: scope?.oneOf(['squad', 'world']),
    game: game?.flag() || undefined,
    initial: initial?.value(),
    place: json.place,
  })
}

function readTree(json: Json): TreeDefinition {
  const { name, root, params, keys } = json.fields(['name', 'root'], ['params', 'keys'])
  const declared = { params: params?.list(readKey) ?? [], keys: keys?.list(readKey) ?? [] }
  return { name: name.text(), ...declared, root: readNode(root, 1), place: json.place }
}

function readPort(json: Json): PortModel {
  const { name, direction, ...details } = json.fields(
    ['name', 'direction'],
    ['type', 'default', 'description'],
  )
  const texts = Object.entries(details).map(([detail, value]) => [detail, value.text()])
  return { name: name.text(), direction: direction.oneOf(PORT_DIRECTIONS), ...Object.fromEntries(texts) }
}

function readModel(json: Json): NodeModel {
  const { type, id, ports } = json.fields(['type', 'id'], ['ports'])
  return { type: type.oneOf(MODEL_TYPES), id: id.text(), ports: ports?.list(readPort) ?? [] }
}

function readJson(text: string, file: string): Json {
  try {
    return new Json(parse(text, { mode: 'jsonc', allowTrailingCommas: true }).body, 'the file', file)
  } catch (error) {
    const { line = 1, column = 1, message } = error as Error & Partial<Place>
    const problem =
      error instanceof RangeError ? `a tree is limited to ${MAX_DEPTH} levels` : `invalid JSON: ${message}`
    return refuse({ file, line, column }, problem.replace(/ \(\d+:\d+\)$/, ''))
  }
}

/** Parses a JSON tree file. Comments and trailing commas are allowed. */
export function parseJson(text: string, file: string): ParsedFile {
  const json = readJson(text, file)
  const version = new Map(json.entries()).get('format')
  if (version && version.value() !== `${FORMAT_VERSION}`)
    refuse(version.place, mustBe('in this release, the format', `${FORMAT_VERSION}`, version.value()))
  const { dialect, main, leaves, include, trees, models } = json.fields(
    [],
    ['$schema', 'format', 'dialect', 'main', 'leaves', 'include', 'trees', 'models'],
  )
  return compact({
    dialect: dialect?.oneOf(['btcpp']),
    main: main?.text(),
    leaves: leaves?.text(),
    trees: trees?.list(readTree) ?? [],
    models: models?.list(readModel) ?? [],
    includes: include?.list((path) => ({ path: path.text(), place: path.place })) ?? [],
  })
}
