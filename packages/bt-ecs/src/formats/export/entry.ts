import { converts } from './arguments.ts'
import type { PortType } from './target.ts'

/**
 * What a value is in BehaviorTree.CPP. Only a literal such as `1` is an `integer`. Arithmetic gives reals, which
 * are `whole` or may have a `fraction`, and a `flag` is 0 or 1. What the game's code writes may be `unknown`.
 */
export type ValueType = 'integer' | 'whole' | 'fraction' | 'flag' | 'text' | 'unknown'

/** All that a value may be. */
export type Types = ReadonlySet<ValueType>

export const only = (type: ValueType): Types => new Set([type])

export const mayBeNumber = (types: Types): boolean =>
  [...types].some((type) => type !== 'text' && type !== 'unknown')

const VALUE_TYPES: Readonly<Record<PortType, ValueType>> = {
  int: 'integer',
  unsigned: 'integer',
  double: 'fraction',
  float: 'fraction',
  bool: 'flag',
  string: 'text',
  any: 'unknown',
  number: 'unknown',
  unknown: 'unknown',
}

/** What a port of this type writes. */
export const writtenBy = (type: PortType): Types => only(VALUE_TYPES[type])

/** An entry of BehaviorTree.CPP's blackboard. It keeps the type of its first value, whichever that turns out to be. */
export class Entry {
  /** That of the first port or literal that names it, which makes it at load. */
  portType: PortType | undefined
  /** Something in the tree can give it its first value. Otherwise the game does. */
  hasCreator = false
  /** A script can make it, which leaves it without a port's type. */
  isMadeByScript = false
  /** What its first value may be. */
  readonly first = new Set<ValueType>()
  readonly written = new Set<ValueType>()
  /** What has to be looked at again when more is known of it. */
  readonly readers = new Set<() => void>()

  /** What reading it may give. */
  get held(): Types {
    if (!this.hasCreator) return new Set([...this.written, 'unknown'])
    const keepsFirstType = [...this.first].every((type) => type === 'integer')
    return keepsFirstType ? this.first : this.written
  }

  /** What a value becomes when it is written here. */
  fitted(types: Types): Types {
    const { portType = 'any' } = this
    return converts(portType)
      ? new Set([...types].map((type) => (type === 'text' ? VALUE_TYPES[portType] : type)))
      : types
  }

  /** Notes a write, and says whether anything about it was new. */
  add(types: Types, mayBeFirst: boolean): boolean {
    const before = this.first.size + this.written.size
    for (const type of this.fitted(types)) {
      this.written.add(type)
      if (mayBeFirst) this.first.add(type)
    }
    return this.first.size + this.written.size > before
  }
}
