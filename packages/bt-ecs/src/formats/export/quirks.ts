import { Problem } from '../../definition/errors.ts'
import { BUILT_INS } from '../built-ins/catalog.ts'
import { ANYTHING } from '../built-ins/traits.ts'
import { stoppableIn, type TraitsOf, traitsIn } from '../built-ins/tree-traits.ts'
import { refuse } from '../document/errors.ts'
import { type Instance, remap } from '../document/instance.ts'
import type { DocumentNode } from '../document/model.ts'
import { pointerIn, textOf } from '../document/values.ts'
import type { Target } from './target.ts'

// Trees that load in BehaviorTree.CPP, but could meet one of the differences in docs/behaviortree-cpp.md.

/** What is known of the nodes of one tree. */
interface Facts extends Target {
  readonly traits: TraitsOf
  readonly stoppable: ReadonlySet<Instance>
  /** The nodes that may give Running. */
  readonly running: ReadonlySet<Instance>
}

type Quirk = (instance: Instance, facts: Facts) => Problem | undefined

const YIELDS = /^(Async\w+|SequenceWithMemory|Repeat|RetryUntilSuccessful)$/
const WAITS = /^(Sleep|Delay|KeepRunningUntilFailure|control)$/
const LOOPS = /^(Repeat|RetryUntilSuccessful)$/

const isAction = ({ type, id = '' }: DocumentNode, { models }: Target) =>
  type === 'action' && models.get(id)?.type === 'action'

const testsOnEntry = ({ args }: DocumentNode) => Boolean(args._failureIf || args._successIf || args._skipIf)

function runningIn(instances: readonly Instance[], target: Target): Set<Instance> {
  const running = new Set<Instance>()
  for (const instance of instances.toReversed()) {
    const { node, children } = instance
    const { type, args } = node
    const runsItself =
      isAction(node, target) ||
      WAITS.test(type) ||
      (target.version === 4 && YIELDS.test(type)) ||
      (type === 'subtree' && !children.length) ||
      (node.id === undefined && [args.else, args.return_on_mismatch].includes('RUNNING'))
    if (runsItself || children.some((child) => running.has(child))) running.add(instance)
  }
  return running
}

/** Whether a node may give SKIPPED after its own tick has begun, which there leaves it marked as running. */
const passesSkipUp = ({ node, children }: Instance, { traits }: Facts): boolean =>
  children.length > 0 &&
  (node.type === 'subtree' || node.type === 'control'
    ? children.some((child) => traits(child).skips)
    : Boolean(BUILT_INS.get(node.type)?.traits(children.map(traits), node.args).skips))

/** Whether such a node may be ticked again before anything resets it. A sequence or a fallback resets it. */
function staysMarked({ parent }: Instance): boolean {
  if (!parent || /^(Parallel|KeepRunning|control)/.test(parent.node.type)) return true
  return !BUILT_INS.get(parent.node.type)?.goesOn && staysMarked(parent)
}

const haltAfterSkip: Quirk = (instance, facts) => {
  const { args } = instance.node
  const reaction = args._onHalted ? '_onHalted' : args.catch_on_halt === 'true' && 'the clean-up'
  if (!reaction || !passesSkipUp(instance, facts)) return
  return new Problem(
    `BehaviorTree.CPP halts a node that has passed a skip up, so ${reaction} would run there and not here`,
    'use _successIf or _failureIf below it, so that nothing is skipped',
  )
}

const memoryAfterSkip: Quirk = (instance, facts) => {
  const { node } = instance
  const isLoop = LOOPS.test(node.type)
  if (!(isLoop || testsOnEntry(node)) || !passesSkipUp(instance, facts) || !staysMarked(instance)) return
  return new Problem(
    `once this has passed a skip up, BehaviorTree.CPP ${isLoop ? 'keeps its count' : 'no longer tests its pre-conditions'}`,
    'put it in a memorySequence of its own, which resets it',
  )
}

const staleTest: Quirk = ({ node, children }, facts) => {
  const isReactive = node.type === 'whileDoElse'
  if (!isReactive && !(node.type === 'ifThenElse' && children.length === 2)) return
  const [test] = children
  if (isReactive && facts.running.has(test))
    return new Problem(
      'in BehaviorTree.CPP, a test of WhileDoElse that can run freezes the branch, or is not run again',
      'test with conditions only, marked with ? or in the model',
    )
  if (!isAction(test.node, facts) && !testsOnEntry(test.node) && !test.node.args._while) return
  return new Problem(
    'BehaviorTree.CPP does not reset the test of this node, so its result would be stale',
    'put the test in a memorySequence of its own, or mark it as a condition with no pre-conditions',
  )
}

const untestedPrecondition: Quirk = (instance, { traits, stoppable, running }) => {
  if (instance.node.type !== 'Precondition') return
  const [child] = instance.children
  if (!traits(child).skips && !(stoppable.has(instance) && running.has(child))) return
  return new Problem(
    'after a halt or a skip, BehaviorTree.CPP enters a Precondition without its test',
    'put the opposite test on its child, as _failureIf, _successIf or _skipIf',
  )
}

const unsetOutside: Quirk = ({ node, scope }) => {
  const key = node.type === 'UnsetBlackboard' && textOf(node.args.key)
  if (!key || pointerIn(key) || (remap(scope, key).scope === scope && !key.startsWith('@'))) return
  return new Problem(
    `BehaviorTree.CPP unsets only a tree's own keys, and would leave ${key} as it is`,
    'unset it in the tree that has it, by its plain name',
  )
}

const version3: Quirk = (instance, { version, stoppable, running }) => {
  const { node, children } = instance
  if (version !== 3) return
  if (node.type === 'SequenceWithMemory' && stoppable.has(instance) && running.has(instance))
    return new Problem(
      'in version 3 of BehaviorTree.CPP, this sequence loses its place when it is halted',
      'use a memorySequence, or write version 4',
    )
  const isEndless = LOOPS.test(node.type) && (node.args.num_cycles ?? node.args.num_attempts) === '-1'
  if (!isEndless || running.has(children[0])) return
  return new Problem(
    'in version 3 of BehaviorTree.CPP, this endless loop would never end its tick',
    'use KeepRunningUntilFailure, or write version 4',
  )
}

const QUIRKS = [haltAfterSkip, memoryAfterSkip, staleTest, untestedPrecondition, unsetOutside, version3]

export function checkQuirks(instances: readonly Instance[], target: Target): void {
  const traits = traitsIn(instances, () => ANYTHING)
  const facts = {
    ...target,
    traits,
    stoppable: stoppableIn(instances, traits),
    running: runningIn(instances, target),
  }
  for (const instance of instances)
    for (const quirk of QUIRKS) {
      const problem = quirk(instance, facts)
      if (problem) refuse(instance.node.place, problem)
    }
}
