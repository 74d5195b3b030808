import {
  chanceKind,
  forceFailureKind,
  forceSuccessKind,
  invertKind,
  limitKind,
  repeatKind,
  repeatUntilFailureKind,
  retryKind,
  runOnceKind,
} from '../../nodes/decorators.ts'
import { guardKind } from '../../nodes/guard.ts'
import { interruptOnKind } from '../../nodes/signals.ts'
import { cooldownKind, delayKind, rateLimitKind, serviceKind, timeoutKind } from '../../nodes/timing.ts'
import { type BuiltIns, listening, may, needs, ofKind, seconds, stopsAny } from './entry.ts'
import { gated, repeating, retrying, sometimes, type TraitsRule } from './traits.ts'

const times = { times: needs('amount') }

const forced =
  (result: 'succeeds' | 'fails'): TraitsRule =>
  ([child]) => ({
    ...child,
    succeeds: false,
    fails: false,
    isTest: false,
    [result]: child.succeeds || child.fails,
  })

export const DECORATORS: BuiltIns = {
  guard: ofKind({
    kind: guardKind,
    about: 'Runs its second child if the first, a test, passes.',
    fields: { abort: may(['none', 'self', 'lowerPriority', 'both']) },
    inline: '',
    traits: (children, { abort }) => ({
      ...gated(children),
      watches: abort === 'lowerPriority' || abort === 'both',
    }),
    stopsFrom: ({ node: { args } }) =>
      args.abort === 'none' || args.abort === 'lowerPriority' ? Infinity : 0,
  }),
  service: ofKind({
    kind: serviceKind,
    about: 'Ticks its first child at an interval while the second runs.',
    fields: { every: needs('amount'), jitter: may('literal') },
    inline: '',
    positional: undefined,
    traits: ([, child]) => ({ ...child, isTest: false }),
  }),
  invert: ofKind({
    kind: invertKind,
    about: "Swaps its child's success and failure.",
    standard: 'Inverter',
    traits: ([child]) => ({ ...child, succeeds: child.fails, fails: child.succeeds }),
    actsOnResult: true,
  }),
  forceSuccess: ofKind({
    kind: forceSuccessKind,
    about: 'Succeeds when its child finishes.',
    standard: 'ForceSuccess',
    traits: forced('succeeds'),
  }),
  forceFailure: ofKind({
    kind: forceFailureKind,
    about: 'Fails when its child finishes.',
    standard: 'ForceFailure',
    traits: forced('fails'),
  }),
  repeat: ofKind({
    kind: repeatKind,
    about: 'Runs its child until it has succeeded this many times.',
    fields: times,
    traits: ([child], args) => repeating(child, args.times),
    actsOnResult: true,
  }),
  retry: ofKind({
    kind: retryKind,
    about: 'Runs its child until it succeeds, at most this many times.',
    fields: times,
    traits: ([child], args) => retrying(child, args.times),
    actsOnResult: true,
  }),
  repeatUntilFailure: ofKind({
    kind: repeatUntilFailureKind,
    about: 'Runs its child until it fails, and then succeeds.',
    traits: ([child]) => ({ ...child, succeeds: child.fails, fails: false, isTest: false }),
    actsOnResult: true,
  }),
  runOnce: ofKind({
    kind: runOnceKind,
    about: 'Runs its child to its end once, and then repeats the result.',
    traits: ([child]) => sometimes(child),
  }),
  chance: ofKind({
    kind: chanceKind,
    about: 'Runs its child with this probability.',
    fields: { probability: needs('amount') },
    traits: (children) => sometimes(gated(children)),
  }),
  limit: ofKind({
    kind: limitKind,
    about: 'Lets only so many agents into its child at once.',
    fields: { max: needs('amount'), scope: may(['squad', 'world']), pool: may('name') },
    traits: gated,
  }),
  delay: ofKind({
    kind: delayKind,
    about: 'Waits, and then runs its child.',
    fields: seconds,
    traits: ([child]) => ({ ...child, long: true }),
  }),
  timeout: ofKind({
    kind: timeoutKind,
    about: 'Stops its child and fails when the time is up.',
    fields: seconds,
    traits: gated,
    stopsFrom: stopsAny,
  }),
  cooldown: ofKind({
    kind: cooldownKind,
    about: 'Fails for a time after its child has finished.',
    fields: seconds,
    traits: (children) => sometimes(gated(children)),
  }),
  rateLimit: ofKind({
    kind: rateLimitKind,
    about: 'Starts its child at most once in this time.',
    fields: seconds,
    traits: (children) => sometimes(gated(children)),
  }),
  interruptOn: ofKind({
    kind: interruptOnKind,
    about: 'Stops its child and fails when the signal comes.',
    fields: listening,
    traits: gated,
    stopsFrom: stopsAny,
  }),
}
