import { checkFields, type Fail, mustBe, Problem, show, unknownName } from '../definition/errors.ts'
import { axesOf, fits, isKey, type KeySpec, type Schema, typeName } from '../definition/keys.ts'
import type { Binding, Scope } from '../definition/kind.ts'
import { type ColumnStore, IndexedBy, type TableKey } from './table.ts'

type Home = Pick<TableKey, 'subtree' | 'owner'>

const TYPES = ['number', 'boolean', 'enum', 'vector', 'vector3', 'entity', 'opaque']

const INDEX_OF_SCOPE = { agent: IndexedBy.Row, squad: IndexedBy.Squad, world: IndexedBy.Nothing }

export function checkSpec(spec: KeySpec, what: string, fail: Fail): void {
  if (!TYPES.includes(spec?.type)) fail(mustBe(what, 'a type such as key.number()', spec))
  checkFields(
    spec,
    ['type', 'name', 'values', 'scope', 'initial', 'create', 'column', 'codec'],
    'option',
    (problem) => fail(Problem.from(problem).after(`${what}: `)),
  )
  const { type, scope, values, initial, column } = spec
  if (!['agent', 'squad', 'world'].includes(scope))
    fail(mustBe(`the scope of ${what}`, 'agent, squad or world', scope))
  if (type === 'enum') {
    const distinct = Array.isArray(values)
      ? new Set(values.filter((value) => typeof value === 'string')).size
      : 0
    if (distinct < 1 || distinct > 256 || distinct !== values?.length)
      fail(mustBe(`the choices of ${what}`, '1 to 256 different strings', values))
  }
  if (initial !== undefined && (!fits(spec, initial) || (type === 'entity' && initial !== 0)))
    fail(
      mustBe(`the initial value of ${what}`, type === 'entity' ? '0' : `of type ${typeName(spec)}`, initial),
    )
  if (column && (scope !== 'agent' || type === 'entity' || type === 'opaque'))
    fail(`${what} cannot be bound to a column: only an agent's numbers, booleans, enums and vectors can`)
}

export const widthOf = (spec: KeySpec): number => (spec.type === 'entity' ? 2 : axesOf(spec).length || 1)

/** The binding that `source` names, if it is a key or exactly the name of one. */
export function lookUp(scope: Scope, source: unknown, fail: Fail): Binding | undefined {
  if (typeof source === 'string') return scope.get(source.trim())
  if (!isKey(source)) return undefined
  const binding = scope.get(source.name) ?? fail(unknownName('key', source.name, scope.keys()))
  checkType(binding.spec, source, `key ${show(source.name)}`, fail)
  return binding
}

export function checkType(actual: KeySpec, expected: KeySpec, what: string, fail: Fail): void {
  if (typeName(actual) !== typeName(expected))
    fail(`${what} must be of type ${typeName(expected)}, not ${typeName(actual)}`)
}

/** Gives the keys of a tree their columns. */
export class Keys {
  readonly list: TableKey[] = []
  readonly #columns: ColumnStore[]

  constructor(columns: ColumnStore[]) {
    this.#columns = columns
  }

  declare(schema: Schema, home: Home, fail: Fail): Map<string, Binding> {
    const scope = new Map<string, Binding>()
    for (const [name, spec] of Object.entries(schema)) {
      checkSpec(spec, `key ${show(name)}`, fail)
      if (spec.type === 'opaque' && !Object.isFrozen(spec.initial))
        fail(
          `everyone would share the initial object of key ${show(name)}: freeze it, or give "create", a function that makes one`,
        )
      scope.set(name, { spec, key: this.add(name, spec, home, fail) })
    }
    return scope
  }

  add(name: string, spec: KeySpec, home: Home, fail: Fail): number {
    if (spec.scope !== 'agent') {
      // Squad and world keys go by name alone, whichever subtree declares them.
      const same = this.list.findIndex((key) => key.name === name && key.spec.scope === spec.scope)
      if (same >= 0) {
        checkType(spec, this.list[same].spec, `${spec.scope} key ${show(name)}`, fail)
        return same
      }
    }
    const column = this.#columns.length
    this.#columns.push(...Array<ColumnStore>(widthOf(spec)).fill('keys'))
    const indexedBy = spec.column ? IndexedBy.Entity : INDEX_OF_SCOPE[spec.scope]
    return this.list.push({ name, ...home, spec, column, indexedBy, isWatched: false }) - 1
  }
}

/** What an unbound input or parameter reads: the key of its name, or else its initial value. */
export function defaultSource(name: string, spec: KeySpec, scope: Scope, what: string, fail: Fail): unknown {
  if (scope.has(name)) return name
  if (spec.initial === undefined) fail(`${what} is not bound, and there is no key of that name`)
  return { constant: spec.initial }
}
