/** A key that every stand-in has, and its text. Whatever is copied from a stand-in or named after one gets it too. */
export const UNKNOWN = '\0unknown'

/** A stand-in is always truthy, so a loop such as `while (list.firstChild)` would never end. */
const MOST_READS = 200_000
let reads = 0

/** Lets the next module read stand-ins as often as the first could. */
export function resetReads(): void {
  reads = 0
}

function read(key: string | symbol, isPromise: boolean): unknown {
  if (++reads > MOST_READS) throw new Error('it loops over something that only the running game has')
  switch (key) {
    case Symbol.toPrimitive:
      return (hint: string) => (hint === 'string' ? UNKNOWN : 1)
    case Symbol.iterator:
      return () => [standIn()].values()
    case 'then':
      return isPromise ? (next: () => unknown) => Promise.resolve(standIn(false)).then(next) : undefined
    default:
      return standIn()
  }
}

/** Once bound, a class has no fixed property that a proxy would have to report. */
const TARGET = class {}.bind(undefined)

/**
 * Takes the place of a value that only the running game has, such as `window` or a renderer. It can be read,
 * written, called, extended and awaited, all to no effect.
 */
export const standIn = (isPromise = true): Record<string, unknown> =>
  new Proxy<Record<string, unknown>>(TARGET as never, {
    get: (_, key) => read(key, isPromise),
    has: () => true,
    set: () => true,
    defineProperty: () => true,
    preventExtensions: () => false,
    apply: () => standIn(),
    construct: () => standIn(),
    ownKeys: () => [UNKNOWN],
    getOwnPropertyDescriptor: () => ({ value: standIn(), enumerable: true, configurable: true }),
  })

/** Whether a value is a stand-in, or an object that may have fields which are not known here. */
export const isUnknown = (value: unknown): boolean =>
  typeof value === 'string'
    ? value.includes(UNKNOWN)
    : UNKNOWN in Object(value) || Object.keys(Object(value)).some(isUnknown)

/** Whether a stand-in has gone into a value, at any depth of plain objects and lists. */
export function holdsUnknown(value: unknown, seen = new Set<unknown>()): boolean {
  if (seen.has(value)) return false
  const isPlain = Array.isArray(value) || value?.constructor === Object
  if (!isPlain) return !ArrayBuffer.isView(value) && isUnknown(value)
  seen.add(value)
  return isUnknown(value) || Object.values(value).some((field) => holdsUnknown(field, seen))
}
