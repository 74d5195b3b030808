import { isNode } from '../../definition/node.ts'
import type { HookSettings } from '../../nodes/hooks.ts'
import { BUILT_INS } from '../built-ins/catalog.ts'
import { ANYTHING, CERTAIN, isEndless, TEST, type Traits } from '../built-ins/traits.ts'
import { stoppableIn, type TraitsOf, traitsIn } from '../built-ins/tree-traits.ts'
import type { Instance } from '../document/instance.ts'
import { nodesIn } from '../document/model.ts'
import { type Finding, warning } from './finding.ts'
import type { KeyUse } from './key-uses.ts'
import { mention, type Subject } from './subject.ts'

/** A tree, with what has been worked out about its nodes. */
interface Flow extends Subject {
  readonly traits: TraitsOf
  readonly uses: ReadonlyMap<Instance, KeyUse[]>
  readonly stoppable: ReadonlySet<Instance>
}

/** Whether a node is an action of the game's that, for all that is known, can take several ticks. */
function isLastingAction({ node }: Instance, subject: Subject): boolean {
  if (node.type !== 'action') return false
  const leaf = subject.leaves?.get(node.id as string)
  if (!isNode(leaf)) return (subject.modelFor(node)?.type ?? 'action') === 'action'
  // One with a check knows when it has nothing to do.
  return leaf.kind.holds === true && !(leaf.settings as Partial<HookSettings>).hooks?.check
}

function ofLeaf(instance: Instance, subject: Subject): Traits {
  const { node } = instance
  const isModelled = node.type === 'action' || isNode(subject.leaves?.get(node.id as string))
  const type = (isModelled && subject.modelFor(node)?.type) || node.type
  if (type === 'effect') return CERTAIN
  if (type === 'condition') return TEST
  // BehaviorTree.CPP's actions often finish at once.
  return { ...ANYTHING, long: !subject.document.dialect && isLastingAction(instance, subject) }
}

/** The traits of every node of a tree. */
const traitsOf = (subject: Subject): TraitsOf => traitsIn(subject.instances, (leaf) => ofLeaf(leaf, subject))

const isSequence = ({ node }: Instance) => BUILT_INS.get(node.type)?.goesOn === 'succeeds'
const isAtTop = ({ parent }: Instance): boolean =>
  !parent || (parent.children.length === 1 && isAtTop(parent))

function* unreachable({ node, children }: Instance, { traits }: Flow): Generator<Finding> {
  const goesOn = BUILT_INS.get(node.type)?.goesOn
  if (!goesOn) return
  const end = children.findIndex((child) => !traits(child).skips && !traits(child)[goesOn])
  if (end < 0 || end === children.length - 1) return
  yield warning(
    'unreachable',
    children[end + 1].node.place,
    `${mention(children[end + 1])} is never reached, because ${mention(children[end])} before it never ${goesOn}`,
    goesOn === 'fails'
      ? 'put that branch last, or give it a condition'
      : 'put that branch last, or run the two in parallel',
  )
}

function* unreachableStates({ node, children }: Instance): Generator<Finding> {
  if (node.type !== 'stateMachine') return
  const byName = new Map(children.map((state) => [state.node.args.state, state]))
  const reached = new Set([children[0]])
  for (const state of reached)
    for (const exit of state.children)
      if (exit.node.type === 'goto') reached.add(byName.get(exit.node.args.to) ?? state)
  for (const state of children.filter((each) => !reached.has(each)))
    yield warning(
      'unreachable',
      state.node.place,
      `no goto leads from the first state to ${mention(state)}`,
      'add one, or remove the state',
    )
}

function* lateCondition(instance: Instance, flow: Flow): Generator<Finding> {
  const { children, parent } = instance
  const { traits, uses } = flow
  if (children.length < 2 || !isSequence(instance)) return
  const [action, test] = children.slice(-2)
  const acts = isLastingAction(action, flow) || (action.node.type === 'subtree' && traits(action).long)
  if (!acts || children.find((child) => traits(child).isTest) !== test) return
  // A loop acts on the test's result, and a test of what the action wrote is a check of its work.
  if (parent && BUILT_INS.get(parent.node.type)?.actsOnResult) return
  const usesIn = (top: Instance) => nodesIn(top).flatMap((each) => uses.get(each) ?? [])
  const written = new Set(usesIn(action).flatMap(({ key, access }) => (access === 'read' ? [] : [key])))
  if (usesIn(test).some(({ key }) => written.has(key))) return
  yield warning(
    'late-condition',
    test.node.place,
    `${mention(test)} is tested only after ${mention(action)} has finished, so it guards nothing`,
    'move it before the action',
  )
}

function* restartingAction({ node, children }: Instance, flow: Flow): Generator<Finding> {
  const { traits, document } = flow
  if (node.type !== 'sequence') return
  // Whatever gives Running after it has the sequence enter the earlier action again.
  const mayRun = (child: Instance) => traits(child).long || isLastingAction(child, flow)
  const first = children.findIndex((child) => traits(child).long && traits(child).succeeds)
  const later = first >= 0 && children.slice(first + 1).find(mayRun)
  if (!later) return
  yield warning(
    'restarting-action',
    children[first].node.place,
    `this sequence is reactive, so ${mention(children[first])} starts again on every tick while ${mention(later)} runs`,
    document.dialect
      ? 'use Sequence, which has memory'
      : 'use memorySequence, or mark a leaf that finishes at once with !',
  )
}

/** The test that decides whether a branch is taken, unless it is a guard that watches, or says that it does not. */
function unwatchedTest(branch: Instance, traits: TraitsOf): Instance | undefined {
  const { type, args } = branch.node
  const [first, second] = branch.children
  if (type === 'subtree') return first && unwatchedTest(first, traits)
  if (type === 'guard') return (args.abort ?? 'self') === 'self' ? first : undefined
  return isSequence(branch) && second && traits(first).isTest && !traits(branch).isTest ? first : undefined
}

function* cannotInterrupt(instance: Instance, { traits, document }: Flow): Generator<Finding> {
  if (instance.node.type !== 'memorySelector') return
  // Deeper in a tree, a selector with memory is usually a choice of means, made once on purpose.
  const setsPriorities = !document.dialect && isAtTop(instance)
  const { children } = instance
  const last = children.findLastIndex(
    (child) => (setsPriorities && traits(child).long) || (traits(child).long && !traits(child).succeeds),
  )
  for (const branch of children.slice(0, Math.max(last, 0))) {
    const test = unwatchedTest(branch, traits)
    if (test)
      yield warning(
        'cannot-interrupt',
        branch.node.place,
        `${mention(test)} is not tested again while ${mention(children[last])} runs, because the selector has memory`,
        document.dialect
          ? 'use ReactiveFallback'
          : 'use selector, or a guard with abort=lowerPriority, or with abort=none if this is meant',
      )
  }
}

function* endlessWait(instance: Instance, { stoppable }: Flow): Generator<Finding> {
  const { type, args, place } = instance.node
  if (type !== 'wait' || !isEndless(args.seconds) || stoppable.has(instance)) return
  yield warning(
    'endless-wait',
    place,
    'nothing above this wait can end it',
    'put it under a timeout, a guard or a selector with a branch before it',
  )
}

const PARENT_RULES = [unreachable, unreachableStates, lateCondition, restartingAction, cannotInterrupt]
const LEAF_RULES = [endlessWait]

/** The findings about the order in which nodes run. */
export function lintFlow(subject: Subject, uses: ReadonlyMap<Instance, KeyUse[]>): Finding[] {
  const traits = traitsOf(subject)
  const flow = { ...subject, traits, uses, stoppable: stoppableIn(subject.instances, traits) }
  const findings: Finding[] = []
  for (const instance of subject.instances)
    for (const rule of instance.children.length ? PARENT_RULES : LEAF_RULES)
      for (const finding of rule(instance, flow)) findings.push(finding)
  return findings
}
