import { type Enums, fromLiteral, numberSpelled } from '../../btcpp/literals.ts'
import { show } from '../../definition/errors.ts'
import { axesOf, type KeySpec, key, type Schema } from '../../definition/keys.ts'
import type { Ports } from '../../definition/ports.ts'
import { fingerprint } from '../../hash.ts'
import { refuse } from '../document/errors.ts'
import { namesKey, remap, type Scope } from '../document/instance.ts'
import type { Place } from '../document/model.ts'
import { textOf } from '../document/values.ts'

/** A key of a tree in dialect btcpp. What is known of it grows as the tree is built. */
export interface Entry {
  /** Its name in the compiled tree, where the keys of all subtrees lie side by side. */
  readonly name: string
  /** The type of the ports that it is connected to. An opaque one gives way to any other. */
  spec?: KeySpec
  /** A built-in node reads it as a number. */
  isCount?: boolean
  /** The literal that its subtree was given. */
  readonly literal?: string
}

/** Refuses what looks like an expression, or has a space at an end. BehaviorTree.CPP would make a key of it. */
export function checkKeyName(name: string, place: Place | undefined): void {
  if (/[<>=!&|*+()]|\s[-/%]|^\s|\s$/.test(name))
    refuse(place, `${show(name)} is not the name of a key`, 'in dialect btcpp, only scripts hold expressions')
}

/** BehaviorTree.CPP's blackboard, where using a key declares it, worked out once at load. */
export class OpenKeys {
  readonly #declared: Schema
  readonly #enums: Enums
  readonly #byScope = new Map<Scope, Map<string, Entry>>()
  readonly #all = new Map<string, Entry>()

  constructor(declared: Schema, enums: Enums) {
    this.#enums = enums
    this.#declared = declared
  }

  entry(from: Scope, written: string, place: Place | undefined): Entry {
    checkKeyName(written, place)
    const { scope, name } = remap(from, written)
    const entries = this.#byScope.get(scope) ?? new Map<string, Entry>()
    this.#byScope.set(scope, entries)
    const passed = scope.given.get(name)
    const literal = passed === undefined || namesKey(passed) ? undefined : textOf(passed)
    // A reload matches keys by name. So the name follows the use of the subtree, and changes with its literal.
    const privateName = () =>
      `${scope.tree.name}_${name}_${fingerprint(`${scope.id} ${literal}`).slice(0, 6)}`
    const entry = entries.get(name) ?? this.#add(scope.outer ? privateName() : name, !scope.outer, literal)
    entries.set(name, entry)
    return entry
  }

  /** Gives a function that finds a key's position in the table, by a name that is known only when the tree runs. */
  finder(from: Scope): (written: unknown, keys: readonly { name: string }[]) => number {
    const found = new Map<unknown, number>()
    const search = (written: unknown, keys: readonly { name: string }[]) => {
      const { scope, name } = remap(from, String(written))
      const wanted = scope.outer ? this.#byScope.get(scope)?.get(name)?.name : name
      const position = keys.findIndex((each) => each.name === wanted)
      if (position < 0)
        throw new Error(
          `there is no key ${show(written)}; use it in the tree, or add it to the option "blackboard"`,
        )
      found.set(written, position)
      return position
    }
    return (written, keys) => found.get(written) ?? search(written, keys)
  }

  /**
   * A leaf's ports, of which the opaque ones take the type that their key turns out to have, so that one key
   * can feed both a counter and a leaf that takes anything.
   */
  fitted(ports: Ports, bindings: ReadonlyMap<string, unknown>): Ports {
    const entries = Object.entries(ports).map(([name, port]) => {
      const entry = port.spec.type === 'opaque' && this.#all.get(bindings.get(name) as string)
      if (!entry) return [name, port]
      const specNow = () => (axesOf(this.#specOf(entry)).length ? port.spec : this.#specOf(entry))
      return [name, Object.defineProperty({ ...port }, 'spec', { get: specNow })]
    })
    return Object.fromEntries(entries)
  }

  /** Whether BehaviorTree.CPP would have made the entry at load. Ask once the whole tree has been seen. */
  exists({ name, spec, literal }: Entry): boolean {
    return spec !== undefined || literal !== undefined || Object.hasOwn(this.#declared, name)
  }

  /** A key that nothing reads, for an output that is not connected. */
  discard(port: string, spec: KeySpec): Entry {
    return Object.assign(this.#add(`unused_${port}_${this.#all.size}`, false), { spec })
  }

  #add(wanted: string, isPublic: boolean, literal?: string): Entry {
    let name = isPublic ? wanted : `_${wanted.replace(/[^\p{L}\d]/gu, '_')}`
    while (this.#all.has(name) || (!isPublic && Object.hasOwn(this.#declared, name))) name += '_'
    const entry = { name, literal }
    this.#all.set(name, entry)
    return entry
  }

  /** A key that nothing gives a type holds any value. */
  #specOf({ name, spec: port, isCount, literal }: Entry): KeySpec {
    if (Object.hasOwn(this.#declared, name)) return this.#declared[name]
    const isTyped = port !== undefined && port.type !== 'opaque'
    const { type, values, codec } = isCount && !isTyped ? key.number() : (port ?? key.opaque())
    const spec: KeySpec = { type, values, codec, scope: 'agent' }
    if (literal === undefined) return spec
    const initial =
      type === 'opaque' ? (numberSpelled(literal) ?? literal) : fromLiteral(literal, spec, this.#enums)
    return { ...spec, initial }
  }

  /** Every key, once the whole tree has been seen. */
  schema(): Schema {
    const found = [...this.#all.values()].map((entry) => [entry.name, this.#specOf(entry)])
    return { ...Object.fromEntries(found), ...this.#declared }
  }
}
