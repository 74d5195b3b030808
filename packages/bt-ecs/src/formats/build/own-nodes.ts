import { show } from '../../definition/errors.ts'
import type { NodeKind } from '../../definition/kind.ts'
import { type AnyNode, createNode } from '../../definition/node.ts'
import * as branching from '../../nodes/branching.ts'
import * as composites from '../../nodes/composites.ts'
import * as decorators from '../../nodes/decorators.ts'
import { guardKind } from '../../nodes/guard.ts'
import { whenKind } from '../../nodes/leaves.ts'
import * as parallel from '../../nodes/parallel.ts'
import * as random from '../../nodes/random.ts'
import * as signals from '../../nodes/signals.ts'
import { stateKind, stateMachineKind } from '../../nodes/state-machine.ts'
import * as timing from '../../nodes/timing.ts'
import { optionKind, utilityKind } from '../../nodes/utility.ts'
import { hysteresisKind, setKind } from '../../nodes/values.ts'
import { DESCRIPTIONS } from '../document/descriptions.ts'
import { refuse, unknown } from '../document/errors.ts'
import type { Builder } from './builder.ts'
import type { Instance } from './expand.ts'

const isKind = (value: unknown): value is NodeKind => typeof (value as NodeKind).emit === 'function'

/** Our own kinds, by the name that they also have in files. */
export const OWN_KINDS: ReadonlyMap<string, NodeKind> = new Map(
  [branching, composites, decorators, parallel, random, signals, timing]
    .flatMap((module): unknown[] => Object.values(module))
    .concat(
      guardKind,
      whenKind,
      stateKind,
      stateMachineKind,
      optionKind,
      utilityKind,
      hysteresisKind,
      setKind,
    )
    .filter(isKind)
    .map((kind) => [kind.name, kind]),
)

/** The children that are parts of the node, of one type, and the one branch beside them. */
function partsAndBranch({ node, children }: Instance, type: string): [Instance[], Instance] {
  const branches = children.filter((child) => child.node.type !== type)
  if (branches.length !== 1)
    refuse(node.place, `${node.type} takes one branch beside its ${type} lines, but has ${branches.length}`)
  return [children.filter((child) => child.node.type === type), branches[0]]
}

function checkAll({ node, children }: Instance, ...types: string[]): void {
  const stray = children.find((child) => !types.includes(child.node.type))
  if (stray) refuse(stray.node.place, `each child of ${node.type} has to be ${types.join(' or ')}`)
}

function buildSwitch(instance: Instance, builder: Builder): AnyNode {
  checkAll(instance, 'case', 'otherwise')
  const cases = new Set<unknown>()
  for (const [i, { node }] of instance.children.entries()) {
    if (node.type === 'otherwise' && i < instance.children.length - 1)
      refuse(node.place, 'otherwise has to come last')
    if (cases.has(node.args.value)) refuse(node.place, `case ${show(node.args.value)} is given twice`)
    if (node.type === 'case') cases.add(node.args.value)
  }
  const branches = instance.children.map((child) => builder.build(child.children[0]))
  return createNode(
    branching.switchOnKind,
    { value: builder.settings(instance).value, cases: [...cases] as string[] },
    branches,
  )
}

function buildState(instance: Instance, builder: Builder): AnyNode {
  const siblings = instance.parent?.children ?? []
  const states = siblings.map(({ node }) => node.args.state as string)
  const name = instance.node.args.state as string
  if (siblings[states.indexOf(name)] !== instance)
    refuse(instance.node.place, `state ${show(name)} is given twice`)
  const [exits, branch] = partsAndBranch(instance, 'goto')
  const tests: AnyNode[] = []
  const transitions = exits.map((exit) => {
    const { to, on, ...listening } = builder.settings(exit) as Record<string, string>
    const { place } = exit.node
    if (!states.includes(to)) refuse(place, unknown('state', to, states))
    if (exit.children.length + Number(on !== undefined) + Number('signal' in listening) !== 1)
      refuse(place, 'goto takes exactly one of when, signal and on')
    if (listening.into !== undefined && !listening.signal) refuse(place, 'into needs a signal')
    if (exit.children.length) tests.push(builder.build(exit.children[0]))
    if ('signal' in listening)
      tests.push(builder.placed(createNode<never, object>(signals.receivedKind, listening), exit))
    return on === undefined ? { to } : { to, on }
  })
  return createNode(stateKind, { states, transitions }, [...tests, builder.build(branch)], name)
}

/** One of our own nodes, as its builder function would have made it. */
export function buildOwn(instance: Instance, builder: Builder): AnyNode {
  const { type, place } = instance.node
  switch (type) {
    case 'succeed':
      return composites.sequence()
    case 'fail':
      return composites.selector()
    case 'switchOn':
      return buildSwitch(instance, builder)
    case 'state':
      return buildState(instance, builder)
    case 'option': {
      const [parts, branch] = partsAndBranch(instance, 'consider')
      const considerations = parts.length
        ? { considerations: parts.map((part) => builder.settings(part)) }
        : {}
      return createNode<never, object>(optionKind, { ...builder.settings(instance), ...considerations }, [
        builder.build(branch),
      ])
    }
    case 'send': {
      const { agent, ...settings } = builder.settings(instance)
      if (agent !== undefined && settings.to) refuse(place, 'send takes either to or agent')
      return createNode<never, object>(
        signals.sendKind,
        agent === undefined ? settings : { ...settings, to: { agent } },
      )
    }
    case 'stateMachine':
    case 'utility':
      checkAll(instance, type === 'utility' ? 'option' : 'state')
  }
  const kind = OWN_KINDS.get(type) ?? refuse(place, unknown('type of node', type, DESCRIPTIONS.keys()))
  return createNode(kind, builder.settings(instance), builder.children(instance))
}
