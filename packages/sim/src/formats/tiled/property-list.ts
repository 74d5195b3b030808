import type { Properties } from '../level/model.ts'
import { ClassValue, GIVEN_TWICE } from '../level/properties.ts'
import { fold } from '../text.ts'

/** Characters in the name of a class property whose members are read, which bounds how deep classes nest too. */
export const LONGEST_CLASS_NAME = 200

interface Entry {
  readonly name?: unknown
  readonly value?: unknown
  /** A project spells it in the second way. */
  readonly propertytype?: unknown
  readonly propertyType?: unknown
}

/** Before Tiled 1.2, properties were the fields of an object, as the members of a class still are. */
const entriesOf = (given: unknown): Entry[] =>
  Array.isArray(given)
    ? given.map(Object)
    : Object.entries(given instanceof Object ? given : {}).map(([name, value]) => ({ name, value }))

/** Reads a list of properties. It refuses nothing, since most are of no use to a crowd. */
export function readProperties(given: unknown): Properties {
  const byName = new Map<string, unknown>()
  const add = (list: unknown, prefix: string) => {
    for (const { name, value, propertytype, propertyType } of entriesOf(list)) {
      if (typeof name !== 'string') continue
      const key = prefix + fold(name)
      if (byName.has(key)) byName.set(key, GIVEN_TWICE)
      else if (Array.isArray(value))
        byName.set(
          key,
          value.map((item) => item?.value ?? item),
        )
      else if (value instanceof Object) {
        const type = propertytype ?? propertyType
        byName.set(key, new ClassValue(typeof type === 'string' ? type : undefined))
        if (key.length <= LONGEST_CLASS_NAME) add(value, `${key}.`)
      } else byName.set(key, value)
    }
  }
  add(given, '')
  return byName
}
