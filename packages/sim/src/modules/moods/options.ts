import * as v from 'valibot'
import { checks } from '../../system/index.ts'
import { Mood, type PulseKind } from './pulses.ts'

/** What `moods` takes. Fear is from 0 to 1. */
export interface MoodOptions {
  /** The fear from which someone is alert, by default 0.15, and scared, by default 0.5. */
  readonly alertAt?: number
  readonly scaredAt?: number
  /** Fear that someone of middling nerve gains from one alarm, by default 0.3, and loses in a second, by default 0.02. */
  readonly startle?: number
  readonly decay?: number
  /** The distance over which fear is catching. Default 2.5 m. */
  readonly contagion?: number
  /** Nobody catches more than this share of a neighbour's fear, so a panic dies out as it spreads. Default 0.88. */
  readonly passedOn?: number
  /** Guards hear a loud pulse from this many times its radius, in the open. Default 2. */
  readonly earshot?: number
  /** Kinds of pulse by name, beside or in place of the stock ones. */
  readonly pulses?: Readonly<Record<string, PulseKind>>
  /** Who takes note of loud pulses, for `hearsNoise`, and is never afraid. Default: nobody. */
  readonly isGuard?: (eid: number) => boolean
  /** Who else is reached by pulses and by fear. Default: all but players. */
  readonly feels?: (eid: number) => boolean
}

export function readOptions(options: MoodOptions) {
  const { between, fields, flag, hook, oneOf, seconds } = checks
  const share = (byDefault: number) => v.optional(between(0, 1), byDefault)
  const kind = fields({
    seconds: v.optional(seconds),
    fear: v.optional(oneOf('startle', 'panic')),
    priority: v.optional(between(0, 1000)),
    heededUpTo: v.optional(v.picklist(Object.values(Mood), 'must be a Mood')),
    lingers: v.optional(seconds),
    isLoud: v.optional(flag),
    strike: hook,
  })
  const schema = fields({
    alertAt: share(0.15),
    scaredAt: share(0.5),
    startle: share(0.3),
    decay: share(0.02),
    contagion: v.optional(checks.distance),
    passedOn: share(0.88),
    earshot: v.optional(between(1, 100), 2),
    pulses: v.optional(
      v.pipe(v.record(v.string(), kind, 'must be an object'), v.maxEntries(200, 'must be at most 200 kinds')),
    ),
    isGuard: hook,
    feels: hook,
  })
  const { pulses = {}, isGuard, feels } = options
  return { ...checks.check(schema, options, 'moods'), pulses, isGuard, feels }
}

export type MoodSettings = ReturnType<typeof readOptions>
