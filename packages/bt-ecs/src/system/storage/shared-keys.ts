import { type Codec, initialOf, type KeySpec, typeName } from '../../definition/keys.ts'
import { checkWhole } from '../errors.ts'
import type { Entities } from './entities.ts'
import { roomFor } from './int-list.ts'
import { type Column, carriedOver, createKeyColumns, grownColumn, readKey, writeKey } from './key-columns.ts'

const MAX_SQUAD = 65_535

export const checkSquad = (squad: number): void => checkWhole(squad, 'squad', 0, MAX_SQUAD)

/** With `ids`, all that is known of the key is a snapshot's, and its opaque values still await their codec. */
export type SharedSpec = KeySpec & { readonly ids?: Parameters<Codec<unknown>['load']>[1] }

export interface SharedKey {
  readonly name: string
  readonly spec: SharedSpec
  /** Indexed by squad. A world key has its value at 0. */
  columns: Column[]
  /** The populations whose agents may be sleeping until it changes. */
  readonly watchers: { noteSharedChange(now: number, squad: number): void }[]
}

/** `squad` is -1 for a world key. */
export function tellWatchers({ watchers }: SharedKey, now: number, squad: number): void {
  for (let i = 0; i < watchers.length; i++) watchers[i].noteSharedChange(now, squad)
}

/** The squad and world keys of a system. Trees that declare the same name and scope share the key. */
export class SharedKeys {
  readonly all = new Map<string, SharedKey>()
  /** Every squad below this number has its values. */
  squads = 1
  /** Goes up whenever columns are replaced. */
  revision = 0
  readonly #entities: Entities

  constructor(entities: Entities) {
    this.#entities = entities
  }

  find(name: string, spec: KeySpec): SharedKey | undefined {
    return this.all.get(`${spec.scope} ${name}`)
  }

  /** The key with this type. If it had another before an edit, the values that still fit are kept. */
  declare(name: string, spec: KeySpec): SharedKey {
    const old = this.find(name, spec)
    const key = { name, spec, columns: old?.columns ?? [], watchers: old?.watchers ?? [] }
    if (!old || typeName(old.spec) !== typeName(spec)) {
      key.columns = createKeyColumns(spec)
      this.#extend(key)
      for (let index = 0; old && index < key.columns[0].length; index++)
        this.write(key, index, carriedOver(this.read(old, index), old.spec, spec))
    } else if (old.spec.ids && spec.type === 'opaque') {
      const { ids } = old.spec
      const values = Array.from(key.columns[0] as ArrayLike<unknown>, (data) =>
        data === undefined ? initialOf(spec) : spec.codec ? spec.codec.load(data, ids) : data,
      )
      for (const [index, value] of values.entries()) this.write(key, index, value)
    }
    this.all.set(`${spec.scope} ${name}`, key)
    return key
  }

  /** Makes room for a squad. */
  reserve(squad: number): void {
    if (squad < this.squads) return
    this.squads = Math.min(roomFor(squad), MAX_SQUAD + 1)
    for (const key of this.all.values()) this.#extend(key)
  }

  read(key: SharedKey, index: number): unknown {
    return readKey(key.spec, key.columns, 0, index, this.#entities)
  }

  write(key: SharedKey, index: number, value: unknown): boolean {
    return writeKey(key.spec, key.columns, 0, index, value, this.#entities)
  }

  #extend(key: SharedKey): void {
    this.revision++
    const had = key.columns[0].length
    const length = key.spec.scope === 'squad' ? this.squads : 1
    key.columns = key.columns.map((column) => grownColumn(column, length))
    for (let index = had; index < length; index++) this.write(key, index, initialOf(key.spec))
  }
}
