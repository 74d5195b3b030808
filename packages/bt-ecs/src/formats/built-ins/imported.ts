import {
  type BuiltIns,
  composite,
  decorator,
  flag,
  leaf,
  may,
  needs,
  stopsAny,
  withChildren,
} from './entry.ts'
import {
  ANYTHING,
  anything,
  asSelector,
  asSequence,
  CERTAIN,
  counting,
  countOf,
  gated,
  repeating,
  retrying,
  sometimes,
  TEST,
} from './traits.ts'

const switchOf = (cases: number) =>
  withChildren(
    cases + 1,
    cases + 1,
  )({
    about: 'Runs the child of the first case that the variable equals, or else the last.',
    fields: {
      variable: needs('value'),
      ...Object.fromEntries(Array.from({ length: cases }, (_, i) => [`case_${i + 1}`, may('value')])),
    },
    traits: anything,
    stopsFrom: stopsAny,
  })

const blackboardCheck = decorator({
  about: 'Ticks its child while two values are equal.',
  fields: { value_A: needs('value'), value_B: needs('value'), return_on_mismatch: may('name') },
  positional: undefined,
  onlyIn: 3,
  traits: anything,
  stopsFrom: stopsAny,
})

/**
 * BehaviorTree.CPP's nodes that differ from ours, in meaning or in arguments. They keep their names. They
 * have no builders, and `build/imported-nodes.ts` puts them together.
 */
export const IMPORTED: BuiltIns = {
  AsyncSequence: composite({
    about: 'A Sequence that gives Running after each child that finishes at once.',
    onlyIn: 4,
    ...asSequence,
  }),
  AsyncFallback: composite({
    about: 'A Fallback that gives Running after each child that finishes at once.',
    onlyIn: 4,
    ...asSelector,
  }),
  SequenceWithMemory: composite({
    about: 'An AsyncSequence that keeps its place after a failure or a halt.',
    ...asSequence,
  }),
  Parallel: composite({
    about: 'Ticks its unfinished children until enough have succeeded or failed.',
    fields: { success_count: may('amount'), failure_count: may('amount') },
    traits: (children, { success_count = -1, failure_count = 1 }) =>
      counting(children, countOf(success_count, children), countOf(failure_count, children)),
    isParallel: true,
    stopsFrom: stopsAny,
  }),
  ParallelAll: composite({
    about: 'Runs every child to its end.',
    fields: { max_failures: may('amount') },
    onlyIn: 4,
    traits: (children, { max_failures = 1 }) =>
      counting(children, children.length - countOf(max_failures, children) + 1),
    isParallel: true,
  }),
  TryCatch: withChildren(
    2,
    Infinity,
  )({
    about: 'A sequence whose last child runs only after a failure.',
    fields: { catch_on_halt: flag },
    onlyIn: 4,
    traits: anything,
  }),
  ...Object.fromEntries([2, 3, 4, 5, 6].map((cases) => [`Switch${cases}`, switchOf(cases)])),
  Repeat: decorator({
    about: 'Runs its child until it has succeeded this many times.',
    fields: { num_cycles: needs('amount') },
    traits: ([child], args) => repeating(child, args.num_cycles),
    actsOnResult: true,
  }),
  RetryUntilSuccessful: decorator({
    about: 'Runs its child until it succeeds.',
    fields: { num_attempts: needs('amount') },
    traits: ([child], args) => retrying(child, args.num_attempts),
    actsOnResult: true,
  }),
  KeepRunningUntilFailure: decorator({
    about: 'Gives Running until its child fails.',
    traits: ([child]) => repeating(child, 'forever'),
    actsOnResult: true,
  }),
  RunOnce: decorator({
    about: 'Runs its child to its end once, and is then skipped.',
    fields: { then_skip: flag },
    onlyIn: 4,
    traits: ([child], args) => ({ ...sometimes(child), skips: child.skips || args.then_skip !== 'false' }),
  }),
  Timeout: decorator({
    about: 'Halts its child and fails when the time is up.',
    fields: { msec: needs('amount') },
    traits: gated,
    stopsFrom: stopsAny,
  }),
  Delay: decorator({
    about: 'Waits, and then runs its child.',
    fields: { delay_msec: needs('amount') },
    traits: ([child]) => ({ ...child, long: true }),
  }),
  Precondition: decorator({
    about: 'Enters its child if a script is true.',
    fields: { if: needs('script'), else: may(['SUCCESS', 'FAILURE', 'RUNNING', 'SKIPPED']) },
    onlyIn: 4,
    traits: ([child], args) => ({ ...ANYTHING, skips: child.skips || args.else === 'SKIPPED' }),
  }),
  ...Object.fromEntries(
    ['Int', 'Double', 'String', 'Bool'].map((of) => [`BlackboardCheck${of}`, blackboardCheck]),
  ),
  Sleep: leaf({
    about: 'Runs for this many milliseconds.',
    fields: { msec: needs('amount') },
    onlyIn: 4,
    traits: (_, { msec }) => ({ ...CERTAIN, long: msec !== '0' }),
  }),
  Script: leaf({
    about: 'Runs a script and succeeds.',
    fields: { code: needs('script') },
    onlyIn: 4,
    traits: () => CERTAIN,
  }),
  ScriptCondition: leaf({
    about: 'Succeeds if a script is true.',
    fields: { code: needs('script') },
    onlyIn: 4,
    traits: () => TEST,
  }),
  SetBlackboard: leaf({
    about: 'Writes an entry.',
    fields: { output_key: needs('name'), value: needs('value') },
    traits: anything,
  }),
  UnsetBlackboard: leaf({
    about: 'Empties an entry.',
    fields: { key: needs('name') },
    onlyIn: 4,
    traits: () => CERTAIN,
  }),
}
