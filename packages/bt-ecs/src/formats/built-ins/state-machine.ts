import { show } from '../../definition/errors.ts'
import { type AnyNode, createNode } from '../../definition/node.ts'
import { receivedKind } from '../../nodes/signals.ts'
import { type StateSettings, stateKind, stateMachineKind } from '../../nodes/state-machine.ts'
import { refuse, unknown } from '../document/errors.ts'
import type { Instance } from '../document/instance.ts'
import type { DocumentNode } from '../document/model.ts'
import { type Assembler, type BuiltIns, composite, flag, may, needs, ofKind, withChildren } from './entry.ts'
import { onlyParts, partsAndBranch } from './parts.ts'
import { anything } from './traits.ts'

function buildState(instance: Instance, assembler: Assembler): AnyNode {
  const siblings = instance.parent?.children ?? []
  const states = siblings.map(({ node }) => node.args.state as string)
  const name = instance.node.args.state as string
  if (siblings[states.indexOf(name)] !== instance)
    refuse(instance.node.place, `state ${show(name)} is given twice`)
  const [exits, branch] = partsAndBranch(instance, 'goto')
  const tests: AnyNode[] = []
  const transitions = exits.map((exit) => {
    const { to, on, ...listening } = assembler.settings(exit) as Record<string, string>
    const { place } = exit.node
    if (!states.includes(to)) refuse(place, unknown('state', to, states))
    if (exit.children.length + Number(on !== undefined) + Number('signal' in listening) !== 1)
      refuse(place, 'goto takes exactly one of when, signal and on')
    const [option] = Object.keys(listening)
    if (option && !listening.signal) refuse(place, `${option} needs a signal`)
    tests.push(...assembler.children(exit))
    if ('signal' in listening)
      tests.push(assembler.placed(createNode<never, object>(receivedKind, listening), exit))
    return on === undefined ? { to } : { to, on }
  })
  return createNode(stateKind, { states, transitions }, [...tests, assembler.build(branch)], name)
}

export const STATE_MACHINE: BuiltIns = {
  stateMachine: ofKind({
    kind: stateMachineKind,
    about: 'Runs one state at a time, beginning with the first.',
    build(instance, assembler) {
      const states = onlyParts(instance, 'state').map((state) => assembler.build(state))
      return createNode(stateMachineKind, {}, states)
    },
    traits: anything,
  }),
  state: composite({
    kind: stateKind,
    about: 'A branch, and the ways out of it.',
    fields: { state: needs('name') },
    within: ['stateMachine'],
    build: buildState,
    describe({ name, settings }, children, write) {
      const exits = (settings as StateSettings).transitions.map(({ to, on }) => {
        if (on) return write('goto', { to, on })
        const test = children.shift() as DocumentNode
        const isSignal = test.type === 'received' && test.name === undefined
        return isSignal ? write('goto', { to, ...test.args }) : write('goto', { to }, [test])
      })
      // Its name is its argument, and so no label.
      return { ...write('state', { state: name }, [...exits, ...children]), name: undefined }
    },
    traits: anything,
    stopsFrom: ({ children }) =>
      children.some(({ node }) => node.type === 'goto' && !node.args.on) ? 0 : Infinity,
  }),
  goto: withChildren(
    0,
    1,
  )({
    about: 'Changes state when its child, a test, passes, on a signal, or when the branch finishes.',
    fields: {
      to: needs('name'),
      on: may(['success', 'failure', 'done']),
      signal: may('name'),
      into: may('target'),
      latest: flag,
    },
    inline: 'when',
    within: ['state'],
    traits: anything,
  }),
}
