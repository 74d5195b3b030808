import { createNode } from '../../definition/node.ts'
import { selector, sequence } from '../../nodes/composites.ts'
import { whenKind } from '../../nodes/leaves.ts'
import { receivedKind, type SendOptions, sendKind, waitForKind } from '../../nodes/signals.ts'
import { waitKind } from '../../nodes/timing.ts'
import { hysteresisKind, setKind } from '../../nodes/values.ts'
import { refuse } from '../document/errors.ts'
import { type BuiltIns, leaf, listening, may, needs, ofKind, seconds } from './entry.ts'
import { ANYTHING, CERTAIN, isEndless, TEST } from './traits.ts'

export const LEAVES: BuiltIns = {
  succeed: leaf({
    about: 'Succeeds at once.',
    standard: 'AlwaysSuccess',
    build: () => sequence(),
    traits: () => CERTAIN,
  }),
  fail: leaf({
    about: 'Fails at once.',
    standard: 'AlwaysFailure',
    build: () => selector(),
    traits: () => ({ ...ANYTHING, succeeds: false }),
  }),
  wait: ofKind({
    kind: waitKind,
    about: 'Runs for this many seconds.',
    fields: seconds,
    traits: (_, args) => ({ ...CERTAIN, succeeds: !isEndless(args.seconds), long: args.seconds !== '0' }),
  }),
  when: ofKind({
    kind: whenKind,
    about: 'Succeeds if the expression is true.',
    fields: { test: needs('expression') },
    traits: (_, { test }) => ({ ...TEST, succeeds: test !== 'false', fails: test !== 'true' }),
  }),
  set: ofKind({
    kind: setKind,
    about: 'Writes a key.',
    fields: { key: needs('target'), value: needs('value') },
    traits: () => CERTAIN,
  }),
  hysteresis: ofKind({
    kind: hysteresisKind,
    about: 'A condition with two thresholds.',
    fields: { value: needs('amount'), on: needs('literal'), off: needs('literal') },
    traits: () => TEST,
  }),
  waitFor: ofKind({
    kind: waitForKind,
    about: 'Runs until the signal comes.',
    fields: listening,
    traits: () => ({ ...CERTAIN, long: true }),
  }),
  received: ofKind({
    kind: receivedKind,
    about: 'Succeeds on the tick for which the signal came.',
    fields: listening,
    traits: () => TEST,
  }),
  send: ofKind({
    kind: sendKind,
    about: 'Sends a signal to the squad, the world or one agent.',
    fields: {
      signal: needs('name'),
      to: may(['squad', 'world']),
      agent: may('expression'),
      payload: may('expression'),
    },
    build(instance, assembler) {
      const { agent, ...settings } = assembler.settings(instance)
      if (agent !== undefined && settings.to) refuse(instance.node.place, 'send takes either to or agent')
      return createNode<never, object>(
        sendKind,
        agent === undefined ? settings : { ...settings, to: { agent } },
      )
    },
    describe({ settings }, _, write) {
      const { to } = settings as SendOptions
      return write('send', typeof to === 'object' ? { ...settings, to: undefined, ...to } : settings)
    },
    traits: () => CERTAIN,
  }),
}
