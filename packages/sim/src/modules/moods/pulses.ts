import * as v from 'valibot'
import { type CrowdSystem, checks, type GamePoint } from '../../system/index.ts'

/** How frightened someone is. */
export const Mood = { Calm: 0, Alert: 1, Scared: 2 } as const
export type Mood = (typeof Mood)[keyof typeof Mood]

/** What a kind of pulse does to those whom it reaches. */
export interface PulseKind {
  /** How long it lasts, unless the input says. Default 0: one step. */
  readonly seconds?: number
  /** Whether it adds some fear, or scares outright. */
  readonly fear?: 'startle' | 'panic'
  /** With this, it leaves an urge for `isUnder` to find, which displaces any of a lower priority. */
  readonly priority?: number
  /** The most frightened `Mood` in which the urge takes hold. Default: any. */
  readonly heededUpTo?: Mood
  /** Seconds that the urge lasts once someone is out of the pulse. Default 5. */
  readonly lingers?: number
  /** Whether guards hear it. */
  readonly isLoud?: boolean
  /** Anything else that it does to each of them. */
  strike?(eid: number, pulse: Pulse, crowd: CrowdSystem): void
}

export const STOCK_PULSES = {
  attract: { seconds: 30, priority: 1, heededUpTo: Mood.Calm, lingers: 30 },
  avoid: { seconds: 10, priority: 2, heededUpTo: Mood.Alert },
  prone: { seconds: 5, priority: 3, fear: 'startle', isLoud: true },
  alert: { fear: 'startle', isLoud: true },
  scare: { fear: 'panic', isLoud: true },
} as const satisfies Record<string, PulseKind>

/** Something that happens to everyone in a circle, or in a slice of one. It reaches them in the next step. */
export interface PulseInput<Kind extends string = keyof typeof STOCK_PULSES> {
  readonly type: 'pulse'
  readonly kind: Kind
  readonly position: GamePoint
  /** Default 15 m. */
  readonly radius?: number
  /** The full width of the slice, in degrees. Default 360. */
  readonly angle?: number
  /** Where the slice points, in degrees clockwise from east. Default 0. */
  readonly direction?: number
  /** How long it lasts, also for those who come by later. Default: attract 30, avoid 10, prone 5, others 0. */
  readonly seconds?: number
}

/** A pulse that is at work, and the step in which it first struck, or -1. */
export type Pulse = Required<PulseInput<string>> & { step: number }

/** The schema of each field of a pulse, beside its type. */
export const pulseFields = (ownKinds: readonly string[] = []) => ({
  kind: checks.oneOf(...new Set(['attract', 'avoid', 'alert', 'scare', 'prone', ...ownKinds])),
  position: checks.point,
  radius: v.optional(checks.distance),
  angle: v.optional(checks.between(0, 360)),
  direction: v.optional(checks.between(-360, 360)),
  seconds: v.optional(checks.seconds),
})
