import { show } from '../definition/errors.ts'
import type { Instance } from '../formats/build/expand.ts'
import { nodesIn } from '../formats/document/model.ts'
import { argOf } from '../formats/document/values.ts'
import { type Finding, warning } from './finding.ts'
import type { KeyUse } from './key-uses.ts'
import { mention, type Subject } from './subject.ts'
import { isEndless, SELECTORS, SEQUENCES, type Traits, traitsOf } from './traits.ts'

type TraitsOf = (instance: Instance) => Traits

function* ancestors(instance: Instance): Generator<[parent: Instance, child: Instance]> {
  for (let child = instance; child.parent; child = child.parent) yield [child.parent, child]
}

function* unreachable({ node, children }: Instance, traits: TraitsOf): Generator<Finding> {
  const isSelector = SELECTORS.includes(node.type)
  if (!isSelector && !SEQUENCES.includes(node.type)) return
  const end = children.findIndex(
    (child) => !traits(child).skips && !traits(child)[isSelector ? 'fails' : 'succeeds'],
  )
  if (end < 0 || end === children.length - 1) return
  yield warning(
    'unreachable',
    children[end + 1].node.place,
    `${mention(children[end + 1])} is never reached, because ${mention(children[end])} before it never ${isSelector ? 'fails' : 'succeeds'}`,
    isSelector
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

function* lateCondition(
  instance: Instance,
  traits: TraitsOf,
  uses: ReadonlyMap<Instance, KeyUse[]>,
): Generator<Finding> {
  const { node, children, parent } = instance
  const [action, test] = children.slice(-2)
  if (!SEQUENCES.includes(node.type) || !test || !traits(test).isTest) return
  if (
    !traits(action).long ||
    action.node.id === undefined ||
    children.slice(0, -1).some((child) => traits(child).isTest)
  )
    return
  // A loop acts on the test's result, and a test of what the action wrote is a check of its work.
  if (parent && /^(retry|repeat|keepRunning|invert)/i.test(parent.node.type)) return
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

function* restartingAction(
  { node, children }: Instance,
  traits: TraitsOf,
  { document }: Subject,
): Generator<Finding> {
  if (node.type !== 'sequence') return
  // Whatever gives Running after it has the sequence enter the earlier action again.
  const mayRun = (child: Instance) => traits(child).long || (document.dialect && child.node.type === 'action')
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

/** The test that decides whether a branch is taken, unless it is a guard that watches for its chance. */
function unwatchedTest(branch: Instance, traits: TraitsOf): Instance | undefined {
  const { type, args } = branch.node
  const [first, second] = branch.children
  if (type === 'subtree') return first && unwatchedTest(first, traits)
  if (type === 'guard') return args.abort === 'lowerPriority' || args.abort === 'both' ? undefined : first
  return SEQUENCES.includes(type) && second && traits(first).isTest && !traits(branch).isTest
    ? first
    : undefined
}

function* cannotInterrupt(instance: Instance, traits: TraitsOf, { document }: Subject): Generator<Finding> {
  if (instance.node.type !== 'memorySelector') return
  // Deeper in a tree, a selector with memory is usually a choice of means, made once on purpose.
  const setsPriorities =
    !document.dialect && [...ancestors(instance)].every(([{ children }]) => children.length === 1)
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
        document.dialect ? 'use ReactiveFallback' : 'use selector, or a guard with abort=lowerPriority',
      )
  }
}

/** Whether `parent` can stop `child` while it runs. */
function canInterrupt({ node, children }: Instance, child: Instance): boolean {
  if (argOf(node, '_while') || argOf(child.node, '_while')) return true
  if (node.type === 'sequence' || node.type === 'selector') return child !== children[0]
  if (node.type === 'memorySelector')
    return children
      .slice(0, children.indexOf(child))
      .some((branch) =>
        nodesIn(branch).some((each) => /^(both|lowerPriority)$/.test(`${each.node.args.abort}`)),
      )
  if (node.type === 'guard') return node.args.abort !== 'none' && node.args.abort !== 'lowerPriority'
  if (node.type === 'state') return children.some((exit) => exit.node.type === 'goto' && !exit.node.args.on)
  return /^(timeout|interruptOn|(simple)?parallel|whileDoElse|switch.+|utility|control|BlackboardCheck.+)$/i.test(
    node.type,
  )
}

function* endlessWait(
  instance: Instance,
  sent: readonly string[],
  { signals, suspect }: Subject,
): Generator<Finding> {
  const { type, args, place } = instance.node
  const signal =
    type === 'waitFor' && !sent.includes(args.signal as string) ? (args.signal as string) : undefined
  const guess = signal && suspect(signal, sent)
  // The game may send any signal, unless it has said which.
  const isStuck = signal === undefined ? type === 'wait' && isEndless(args.seconds) : guess || signals
  if (!isStuck || [...ancestors(instance)].some(([parent, child]) => !guess && canInterrupt(parent, child)))
    return
  yield warning(
    'endless-wait',
    place,
    signal === undefined ? 'nothing above this wait can end it' : `nothing sends the signal ${show(signal)}`,
    guess
      ? `did you mean ${show(guess)}?`
      : 'put it under a timeout, a guard or a selector with a branch before it',
  )
}

/** The findings about the order in which nodes run. */
export function lintFlow(subject: Subject, uses: ReadonlyMap<Instance, KeyUse[]>): Finding[] {
  const traits = traitsOf(subject)
  const sends = subject.instances.flatMap(({ node }) =>
    node.type === 'send' ? [node.args.signal as string] : [],
  )
  const sent = [...new Set([...sends, ...(subject.signals ?? [])])]
  return subject.instances.flatMap((instance) => [
    ...unreachable(instance, traits),
    ...unreachableStates(instance),
    ...lateCondition(instance, traits, uses),
    ...restartingAction(instance, traits, subject),
    ...cannotInterrupt(instance, traits, subject),
    ...endlessWait(instance, sent, subject),
  ])
}
