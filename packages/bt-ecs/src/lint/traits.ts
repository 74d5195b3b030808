import { isNode } from '../definition/node.ts'
import type { Instance } from '../formats/build/expand.ts'
import { argOf } from '../formats/document/values.ts'
import type { HookSettings } from '../nodes/leaves.ts'
import { modelFor, type Subject } from './subject.ts'

/** What can be said of a node without running it. Where it is in doubt, a node may do anything. */
export interface Traits {
  readonly succeeds: boolean
  readonly fails: boolean
  /** It may be skipped, which lets a sequence or selector go on. */
  readonly skips: boolean
  /** It is known to take several ticks, each time that it is entered afresh. */
  readonly long: boolean
  /** It only tests. */
  readonly isTest: boolean
}

export const SEQUENCES = [
  'sequence',
  'memorySequence',
  'checkpointSequence',
  'AsyncSequence',
  'SequenceWithMemory',
]
export const SELECTORS = ['selector', 'memorySelector', 'AsyncFallback']
const TESTS = ['when', 'received', 'hysteresis', 'ScriptCondition']
/** Decorators that can end only as their child does. */
const PLAIN = ['subtree', 'delay', 'Delay', 'runOnce', 'RunOnce']
/** Nodes that do not run their child again just because they are entered again. */
const REMEMBERING = ['runOnce', 'RunOnce', 'rateLimit', 'cooldown']

const ANYTHING: Traits = { succeeds: true, fails: true, skips: false, long: false, isTest: false }
const CERTAIN: Traits = { ...ANYTHING, fails: false }

export const isEndless = (count: unknown): boolean =>
  count === 'forever' || count === 'Infinity' || count === '-1'

function ofLeaf({ node }: Instance, subject: Subject): Traits {
  const leaf = subject.leaves?.get(node.id as string)
  const type =
    isNode(leaf) || node.type === 'action' ? (modelFor(node, subject)?.type ?? node.type) : node.type
  if (type === 'effect') return CERTAIN
  if (type === 'condition') return { ...ANYTHING, isTest: true }
  // BehaviorTree.CPP's actions often finish at once, and one with a check knows when it has nothing to do.
  const mayBeLong =
    !isNode(leaf) || (leaf.kind.holds === true && !(leaf.settings as Partial<HookSettings>).hooks?.check)
  return { ...ANYTHING, long: node.type === 'action' && !subject.document.dialect && mayBeLong }
}

function ofSeries(children: readonly Traits[], goesOn: 'succeeds' | 'fails'): Traits {
  const stops = goesOn === 'succeeds' ? 'fails' : 'succeeds'
  const end = children.findIndex((child) => !child[goesOn] && !child.skips)
  const reached = end < 0 ? children : children.slice(0, end + 1)
  // A test before the long part can make it stand aside, once it has done its work.
  const first = reached.find((child) => child.long || child.isTest)
  return {
    ...ANYTHING,
    [goesOn]: end < 0,
    [stops]: reached.some((child) => child[stops]),
    skips: children.length > 0 && children.every((child) => child.skips),
    long: goesOn === 'succeeds' ? reached.some((child) => child.long) : first?.long === true,
    isTest: children.length > 0 && children.every((child) => child.isTest),
  }
}

function ofType(instance: Instance, children: readonly Traits[], subject: Subject): Traits {
  const { type, args, id } = instance.node
  const [child] = children
  if (id !== undefined && !child) return ofLeaf(instance, subject)
  if (SEQUENCES.includes(type)) return ofSeries(children, 'succeeds')
  if (SELECTORS.includes(type)) return ofSeries(children, 'fails')
  if (TESTS.includes(type))
    return { ...ANYTHING, succeeds: args.test !== 'false', fails: args.test !== 'true', isTest: true }
  if (PLAIN.includes(type)) {
    const skips = child.skips || (type === 'RunOnce' && args.then_skip !== 'false')
    return { ...child, skips, long: /^delay$/i.test(type) || (child.long && !REMEMBERING.includes(type)) }
  }
  const ends = child && (child.succeeds || child.fails)
  switch (type) {
    case 'succeed':
    case 'set':
    case 'send':
    case 'Script':
    case 'UnsetBlackboard':
      return CERTAIN
    case 'fail':
      return { ...ANYTHING, succeeds: false }
    case 'wait':
    case 'Sleep':
    case 'waitFor':
      return { ...CERTAIN, succeeds: !isEndless(args.seconds), long: (args.seconds ?? args.msec) !== '0' }
    case 'invert':
      return { ...child, succeeds: child.fails, fails: child.succeeds }
    case 'forceSuccess':
    case 'forceFailure':
      return {
        ...child,
        succeeds: ends && type === 'forceSuccess',
        fails: ends && type === 'forceFailure',
        isTest: false,
      }
    case 'repeat':
    case 'Repeat':
    case 'KeepRunningUntilFailure': {
      const isLoop = type === 'KeepRunningUntilFailure' || isEndless(args.times ?? args.num_cycles)
      return { ...child, succeeds: !isLoop, long: isLoop || child.long, isTest: false }
    }
    case 'retry':
    case 'RetryUntilSuccessful':
      return { ...child, fails: !isEndless(args.times ?? args.num_attempts), isTest: false }
    case 'ifThenElse':
    case 'whileDoElse': {
      const [, ...branches] = children
      const fails = branches.length < 2 || branches.some((branch) => branch.fails)
      return { ...ANYTHING, fails, skips: children.some(({ skips }) => skips) }
    }
    case 'repeatUntilFailure':
      return { ...child, succeeds: child.fails, fails: false, isTest: false }
    default: {
      const isWrapper = /^(timeout|Timeout|guard|service|limit|interruptOn)$/.test(type)
      return {
        ...ANYTHING,
        skips: children.some(({ skips }) => skips) || args.else === 'SKIPPED',
        long: isWrapper && children.at(-1)?.long === true,
      }
    }
  }
}

/** The traits of every node of a tree. */
export function traitsOf(subject: Subject): (instance: Instance) => Traits {
  const known = new Map<Instance, Traits>()
  const get = (instance: Instance) => known.get(instance) as Traits
  for (const instance of subject.instances.toReversed()) {
    const traits = ofType(instance, instance.children.map(get), subject)
    const has = (...attributes: string[]) => attributes.some((attribute) => argOf(instance.node, attribute))
    known.set(instance, {
      succeeds: traits.succeeds || has('_successIf'),
      fails: traits.fails || has('_failureIf'),
      skips: traits.skips || has('_skipIf', '_while'),
      long: traits.long && !has('_successIf', '_skipIf', '_while'),
      isTest: traits.isTest,
    })
  }
  return get
}
