import { mustBe, show } from '../../definition/errors.ts'
import type { KeyType } from '../../definition/keys.ts'
import { MAX_DEPTH } from '../../table/table.ts'
import { checkDepth, createDocumentNode } from '../built-ins/create-node.ts'
import { refuse, unknown } from '../document/errors.ts'
import { isMistreevousJson, MISTREEVOUS } from '../document/foreign.ts'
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
import { closest } from '../document/spelling.ts'
import { JsonError, type JsonFile, readJson } from './read-json.ts'

const FILE_FIELDS = ['$schema', 'format', 'dialect', 'main', 'leaves', 'include', 'trees', 'models'] as const

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Gives the place of a member of an object or list. */
type Locate = (parent?: object, key?: string | number) => Place

/** A value in the file, which knows where it is and can insist on a type. */
class Json {
  readonly place: Place
  readonly #value: unknown
  readonly #what: string
  readonly #locate: Locate

  constructor(value: unknown, what: string, place: Place, locate: Locate) {
    this.place = place
    this.#value = value
    this.#what = what
    this.#locate = locate
  }

  #refuse(expected: string): never {
    return refuse(this.place, mustBe(this.#what, expected, this.#value))
  }

  text(): string {
    return typeof this.#value === 'string' ? this.#value : this.#refuse('text')
  }

  flag(): boolean {
    return typeof this.#value === 'boolean' ? this.#value : this.#refuse('true or false')
  }

  oneOf<T extends string>(known: readonly T[]): T {
    return (
      known.find((each) => each === this.text()) ??
      refuse(this.place, unknown(this.#what, this.text(), known))
    )
  }

  value(): Value {
    if (typeof this.#value !== 'object') return `${this.#value}`
    if (!isObject(this.#value)) this.#refuse('a number, true, false, source such as "1..3", or { "text": … }')
    return { text: this.fields(['text']).text.text() }
  }

  list<T>(read: (item: Json) => T): T[] {
    const list = Array.isArray(this.#value) ? this.#value : this.#refuse('a list')
    return list.map((item, i) =>
      read(new Json(item, `each of ${this.#what}`, this.#locate(list, i), this.#locate)),
    )
  }

  entries(): [string, Json][] {
    const object = isObject(this.#value) ? this.#value : this.#refuse('an object')
    return Object.entries(object).map(([name, value]) => [
      name,
      new Json(value, name, this.#locate(object, name), this.#locate),
    ])
  }

  fields<Needed extends string, Optional extends string = never>(
    needed: Needed[],
    optional: readonly Optional[] = [],
  ) {
    const known: string[] = [...needed, ...optional]
    const found = new Map<string, Json>()
    for (const [name, value] of this.entries()) {
      if (!known.includes(name)) refuse(value.place, unknown('field', name, known))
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

function readFile(text: string, file: string): JsonFile {
  try {
    return readJson(text)
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    const { fault, place, reason, remedy } = error
    if (fault === 'depth') refuse({ file, ...place }, `a tree is limited to ${MAX_DEPTH} levels`)
    return refuse({ file, ...place }, fault === 'syntax' ? `invalid JSON: ${reason}` : reason, remedy)
  }
}

/** Refuses JSON that is meant for another program, of which a list of unknown fields would say nothing. */
function checkIsTreeFile(value: unknown, place: Place): void {
  if (isMistreevousJson(value)) refuse(place, MISTREEVOUS)
  const isOurs = (name: string) => FILE_FIELDS.some((field) => field === name) || closest(name, FILE_FIELDS)
  const isForeign = (names: string[]) => names.length > 0 && !names.some(isOurs)
  if (!isObject(value) || isForeign(Object.keys(value)))
    refuse(place, 'this JSON is not a tree file of bt-ecs', 'one is an object with the field "trees"')
}

/** Parses a JSON tree file. Comments and trailing commas are allowed. */
export function parseJson(text: string, file: string): ParsedFile {
  const source = readFile(text, file)
  const locate: Locate = (parent, key) => ({ file, ...source.placeOf(parent, key) })
  const json = new Json(source.value, 'the file', locate(), locate)
  checkIsTreeFile(source.value, json.place)
  const version = new Map(json.entries()).get('format')
  if (version && version.value() !== `${FORMAT_VERSION}`)
    refuse(version.place, mustBe('in this release, the format', `${FORMAT_VERSION}`, version.value()))
  const { dialect, main, leaves, include, trees, models } = json.fields([], FILE_FIELDS)
  return compact({
    dialect: dialect?.oneOf(['btcpp']),
    main: main?.text(),
    mainPlace: main?.place,
    leaves: leaves?.text(),
    trees: trees?.list(readTree) ?? [],
    models: models?.list(readModel) ?? [],
    includes: include?.list((path) => ({ path: path.text(), place: path.place })) ?? [],
  })
}
