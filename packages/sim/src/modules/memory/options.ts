import * as v from 'valibot'
import { checks } from '../../system/index.ts'

/** How one kind of agent perceives. */
export interface ObserverKind {
  /**
   * What it heeds, by description. The number is the suspicion that a second of seeing it, or one hearing, adds at
   * close range. That falls to a quarter at the limit of the sense. With 0 it is ignored.
   */
  readonly notices: Readonly<Record<string, number>>
  /** Its own sight cone. Default: the crowd's. */
  readonly range?: number
  readonly angle?: number
  /** It hears sounds from this many times their reach. Default 1. */
  readonly hearing?: number
  /** The suspicion that it loses in a second. Default 0.1. */
  readonly fade?: number
  /** Seconds after which it forgets what it has not sensed again. Default 30. */
  readonly forgetAfter?: number
}

/** What `memory` takes. */
export interface MemoryOptions {
  readonly kinds: Readonly<Record<string, ObserverKind>>
  /** How many things each can remember, up to 16. The least important gives way. Default 4. */
  readonly capacity?: number
  /** Seconds between looks. Default 0.3. */
  readonly every?: number
}

/** Each is kept in a byte, with 0 for none. */
const MOST_NAMES = 255

export function readOptions(options: MemoryOptions) {
  const kind = checks.fields({
    notices: v.record(checks.text, checks.between(0, 1000), 'must be an object'),
    range: v.optional(checks.between(0, 1e9)),
    angle: v.optional(checks.between(0, 360)),
    hearing: v.optional(checks.between(0, 100), 1),
    fade: v.optional(checks.between(0, 1000), 0.1),
    forgetAfter: v.optional(checks.between(0.001, 1e8), 30),
  })
  const schema = checks.fields({
    kinds: v.record(checks.text, kind, 'must be an object'),
    capacity: v.optional(checks.whole(1, 16), 4),
    every: v.optional(checks.between(0, 60), 0.3),
  })
  const checked = checks.check(schema, options, 'memory')
  const descriptions = [
    ...new Set(Object.values(checked.kinds).flatMap(({ notices }) => Object.keys(notices))),
  ]
  const counts = [Object.keys(checked.kinds).length, descriptions.length]
  if (counts.some((count) => count < 1 || count > MOST_NAMES))
    throw new RangeError(
      `memory: there have to be from 1 to ${MOST_NAMES} kinds, and as many descriptions that they notice`,
    )
  return { ...checked, descriptions }
}

export type MemorySettings = ReturnType<typeof readOptions>
