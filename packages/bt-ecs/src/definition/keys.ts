export type KeyType = 'number' | 'boolean' | 'enum' | 'vector' | 'vector3' | 'entity' | 'opaque'

/** Who shares one value of a key. */
export type KeyScope = 'agent' | 'squad' | 'world'

/** The value of a `key.vector`, in the game's own units. */
export interface Vector {
  x: number
  y: number
}

/** The value of a `key.vector3`. */
export interface Vector3 extends Vector {
  z: number
}

/** A column of the game's own, indexed by entity. */
export interface GameColumn {
  [entity: number]: number
  readonly length: number
}

/** Saved entity ids to current ones. */
export interface EntityMap {
  get(saved: number): number | undefined
}

/** Turns an opaque value into JSON data for a snapshot, and back. */
export interface Codec<T> {
  save(value: T): unknown
  /** `entities.get` gives the entity that a saved id stands for now, or 0. */
  load(data: unknown, entities: { get(saved: number): number }): T
}

export interface KeyOptions<T> {
  /** Default `'agent'`. */
  scope?: KeyScope
  /** The value before anything is written. Default: zero, false, the first choice, none or undefined. */
  initial?: T
}

export interface BindableOptions<T, Columns> extends KeyOptions<T> {
  /** Keeps the key in the game's own storage. A function is asked before every step, for each world. */
  column?: Columns | ((world: never) => Columns)
}

/** The type and storage of a blackboard key, port or parameter. */
export interface KeySpec<T = unknown> {
  readonly type: KeyType
  readonly scope: KeyScope
  readonly initial?: T
  /** The choices of an enum. */
  readonly values?: readonly string[]
  readonly column?: object
  readonly codec?: Codec<T>
  readonly create?: () => T
}

/** A key of a blackboard, which carries its name and its TypeScript type. */
export interface Key<T = unknown> extends KeySpec<T> {
  readonly name: string
}

/** The types of some keys or parameters, by name. */
export type Schema = Readonly<Record<string, KeySpec>>
export type ValueOf<Spec> = Spec extends KeySpec<infer T> ? T : never

function spec<T>(type: KeyType, options: object = {}): KeySpec<T> {
  if (typeof options !== 'object')
    throw new TypeError(`key.${type} takes an object of options, such as { initial }`)
  return { type, scope: 'agent', ...options }
}

/** The types that a key can have. */
export const key = {
  /** A 64-bit float. */
  number: (options?: BindableOptions<number, GameColumn>) => spec<number>('number', options),
  boolean: (options?: BindableOptions<boolean, GameColumn>) => spec<boolean>('boolean', options),
  /** One of up to 256 names, stored as its position in `values`. */
  enum: <const T extends string>(values: readonly T[], options?: BindableOptions<NoInfer<T>, GameColumn>) =>
    spec<T>('enum', { ...options, values }),
  vector: (options?: BindableOptions<Vector, Record<keyof Vector, GameColumn>>) =>
    spec<Vector>('vector', options),
  vector3: (options?: BindableOptions<Vector3, Record<keyof Vector3, GameColumn>>) =>
    spec<Vector3>('vector3', options),
  /** An entity id, or 0 for none. It reads as 0 once that entity is removed, even if the id is reused. */
  entity: (options?: { scope?: KeyScope; initial?: 0 }) => spec<number>('entity', options),
  /** Any value. `create` makes each agent's first. A snapshot needs it to be JSON data, or to have a `codec`. */
  opaque: <T>(options?: KeyOptions<T> & { create?: () => T; codec?: Codec<T> }) =>
    spec<T | undefined>('opaque', options),
}

/** Names each key of a schema, for use in `compile`, in nodes and with `ai.get` and `ai.set`. */
export function blackboard<S extends Schema>(schema: S): { readonly [K in keyof S]: Key<ValueOf<S[K]>> } {
  return Object.fromEntries(Object.entries(schema).map(([name, spec]) => [name, { ...spec, name }])) as never
}

export const isKey = (value: unknown): value is Key =>
  typeof value === 'object' && value !== null && 'name' in value && 'type' in value && 'scope' in value

/** The fields of a vector type; none for other types. */
export const axesOf = ({ type }: KeySpec): (keyof Vector3)[] =>
  type === 'vector' ? ['x', 'y'] : type === 'vector3' ? ['x', 'y', 'z'] : []

/** A type in words. Two types are the same exactly when their words are. */
export const typeName = ({ type, values }: KeySpec): string =>
  type === 'enum' ? `enum ${JSON.stringify(values)}` : type

const isNumber = (value: unknown) => typeof value === 'number' && !Number.isNaN(value)

/** Whether `value` belongs to the type. */
export function fits(spec: KeySpec, value: unknown): boolean {
  switch (spec.type) {
    case 'number':
      return isNumber(value)
    case 'boolean':
      return typeof value === 'boolean'
    case 'enum':
      return spec.values?.includes(value as string) === true
    case 'entity':
      return Number.isInteger(value)
    case 'opaque':
      return true
    default: {
      const vector = value as Vector3 | undefined
      return isNumber(vector?.x) && isNumber(vector?.y) && (spec.type === 'vector' || isNumber(vector?.z))
    }
  }
}

/** The value of a key that was never written. */
export function initialOf(spec: KeySpec): unknown {
  if (spec.create) return spec.create()
  if (spec.initial !== undefined || spec.type === 'opaque') return spec.initial
  if (spec.type === 'enum') return spec.values?.[0]
  if (spec.type === 'boolean') return false
  return spec.type === 'number' || spec.type === 'entity' ? 0 : { x: 0, y: 0, z: 0 }
}
