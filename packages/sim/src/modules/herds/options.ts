import * as v from 'valibot'
import { checks } from '../../system/index.ts'

/** What `herds` takes. Lengths are in the game's units. */
export interface HerdOptions {
  /** About how far apart its members graze. Default 2 m. */
  readonly spacing?: number
  /** The share of a herd that keeps watch, from three members up. Default 0.1. */
  readonly watchers?: number
  /** Seconds until the watch changes. Default 20. */
  readonly shift?: number
  /** Seconds until a herd moves on, and how far it goes. Default 30, and 10 m. */
  readonly grazeFor?: number
  readonly roam?: number
  /** How far it bolts, and the seconds until it is calm again. Default 35 m, and 12. */
  readonly flight?: number
  readonly boltFor?: number
}

export type HerdSettings = HerdOptions &
  Required<Pick<HerdOptions, 'watchers' | 'shift' | 'grazeFor' | 'boltFor'>>

export function readOptions(options: HerdOptions): HerdSettings {
  const length = v.optional(checks.between(0, 1e6))
  const schema = checks.fields({
    spacing: length,
    roam: length,
    flight: length,
    watchers: v.optional(checks.between(0, 1), 0.1),
    shift: v.optional(checks.seconds, 20),
    grazeFor: v.optional(checks.seconds, 30),
    boltFor: v.optional(checks.seconds, 12),
  })
  return checks.check(schema, options, 'herds')
}
