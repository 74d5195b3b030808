import { CONDITIONS } from '../../btcpp/scripted.ts'

/** How an argument is read. A list stands for a choice among its words. */
export type FieldType =
  /** A number, a range, an expression or a function. */
  | 'amount'
  | 'amounts'
  | 'expression'
  /** A key that the node writes. */
  | 'target'
  /** Like an expression, but text in quotes stays text. */
  | 'value'
  /** A number, `true`, `false` or a word, fixed at load. */
  | 'literal'
  | 'name'
  | 'script'
  | readonly string[]

interface Field {
  readonly type: FieldType
  readonly required: boolean
}

/** A built-in node. This drives every parser and printer, the JSON Schema and the XML node model. */
export interface Description {
  readonly about: string
  /** The fewest and most children. */
  readonly children: readonly [number, number]
  readonly fields: Readonly<Record<string, Field>>
  /** The field that `.bt` gives without its name. */
  readonly positional?: string
  /** In `.bt`, a simple first child may stand on the node's own line: as this argument, or unnamed if empty. */
  readonly inline?: string
  /** The only node that it can be a child of. */
  readonly within?: string
  /** BehaviorTree.CPP's name for it, if it has this node. */
  readonly standard?: string
}

const needs = (type: FieldType): Field => ({ type, required: true })
const may = (type: FieldType): Field => ({ type, required: false })

const shape =
  (fewest: number, most: number) =>
  (about: string, fields: Description['fields'] = {}, more: Partial<Description> = {}): Description => {
    const positional = Object.keys(fields).find((name) => fields[name].required)
    return { about, children: [fewest, most], fields, positional, ...more }
  }
const [leaf, decorator, composite, branching] = [shape(0, 0), shape(1, 1), shape(1, Infinity), shape(2, 3)]
const series = shape(0, Infinity)
const as = (standard: string) => ({ standard })

const seconds = { seconds: needs('amount') }
const times = { times: needs('amount') }
const listening = { signal: needs('name'), into: may('target') }
const flag = may(['true', 'false'])

const OWN: Record<string, Description> = {
  sequence: series('Ticks from the first child until one does not succeed.', {}, as('ReactiveSequence')),
  selector: series('Ticks from the first child until one does not fail.', {}, as('ReactiveFallback')),
  memorySequence: series('A sequence that resumes its running child.', {}, as('Sequence')),
  memorySelector: series('A selector that resumes its running child.', {}, as('Fallback')),
  checkpointSequence: series('A sequence that keeps its place after a failure or an interruption.'),
  shuffleSequence: series('A sequence with memory, in a new random order on each entry.'),
  shuffleSelector: series('A selector with memory, in a new random order on each entry.'),
  weightedRandom: composite('Runs one child, picked by weight.', { weights: needs('amounts') }),
  parallel: composite('Ticks all its children until enough have succeeded or failed.', {
    success: may('literal'),
    failure: may('literal'),
    again: flag,
  }),
  parallelAll: composite('Runs every child to its end.', { success: may('literal') }),
  simpleParallel: shape(2, 2)('Runs a main task with a background branch beside it.', {
    finish: may(['immediately', 'wait']),
  }),
  ifThenElse: branching('Tests once, and runs a branch to its end.', {}, { inline: '', ...as('IfThenElse') }),
  whileDoElse: branching('Tests on every tick, and runs a branch.', {}, { inline: '', ...as('WhileDoElse') }),
  guard: shape(2, 2)(
    'Runs its second child if the first, a test, passes.',
    { abort: may(['none', 'self', 'lowerPriority', 'both']) },
    { inline: '' },
  ),
  service: shape(2, 2)(
    'Ticks its first child at an interval while the second runs.',
    { every: needs('amount'), jitter: may('literal') },
    { inline: '', positional: undefined },
  ),
  switchOn: composite('Runs the case that a value equals.', { value: needs('expression') }),
  case: decorator('A branch of switchOn.', { value: needs('name') }, { within: 'switchOn' }),
  otherwise: decorator('The last branch of switchOn, for any other value.', {}, { within: 'switchOn' }),
  utility: composite('Tries its options from the best score down.', { inertia: may('literal') }),
  option: composite(
    'Considerations, and then the branch that they score.',
    { weight: may('amount') },
    { positional: 'weight', within: 'utility' },
  ),
  consider: leaf(
    "A value, scaled to [0, 1] and put through a curve, that multiplies an option's score.",
    { value: needs('amount'), from: may('literal'), to: may('literal'), curve: may('literal') },
    { within: 'option' },
  ),
  stateMachine: composite('Runs one state at a time, beginning with the first.'),
  state: composite('A branch, and the ways out of it.', { state: needs('name') }, { within: 'stateMachine' }),
  goto: shape(0, 1)(
    'Changes state when its child, a test, passes, on a signal, or when the branch finishes.',
    { to: needs('name'), on: may(['success', 'failure', 'done']), signal: may('name'), into: may('target') },
    { inline: 'when', within: 'state' },
  ),
  invert: decorator("Swaps its child's success and failure.", {}, as('Inverter')),
  forceSuccess: decorator('Succeeds when its child finishes.', {}, as('ForceSuccess')),
  forceFailure: decorator('Fails when its child finishes.', {}, as('ForceFailure')),
  repeat: decorator('Runs its child until it has succeeded this many times.', times),
  retry: decorator('Runs its child until it succeeds, at most this many times.', times),
  repeatUntilFailure: decorator('Runs its child until it fails, and then succeeds.'),
  runOnce: decorator('Runs its child to its end once, and then repeats the result.'),
  chance: decorator('Runs its child with this probability.', { probability: needs('amount') }),
  limit: decorator('Lets only so many agents into its child at once.', {
    max: needs('amount'),
    scope: may(['squad', 'world']),
    pool: may('name'),
  }),
  delay: decorator('Waits, and then runs its child.', seconds),
  timeout: decorator('Stops its child and fails when the time is up.', seconds),
  cooldown: decorator('Fails for a time after its child has finished.', seconds),
  rateLimit: decorator('Starts its child at most once in this time.', seconds),
  interruptOn: decorator('Stops its child and fails when the signal comes.', listening),
  succeed: leaf('Succeeds at once.', {}, as('AlwaysSuccess')),
  fail: leaf('Fails at once.', {}, as('AlwaysFailure')),
  wait: leaf('Runs for this many seconds.', seconds),
  when: leaf('Succeeds if the expression is true.', { test: needs('expression') }),
  set: leaf('Writes a key.', { key: needs('target'), value: needs('value') }),
  hysteresis: leaf('A condition with two thresholds.', {
    value: needs('amount'),
    on: needs('literal'),
    off: needs('literal'),
  }),
  waitFor: leaf('Runs until the signal comes.', listening),
  received: leaf('Succeeds on the tick for which the signal came.', listening),
  send: leaf('Sends a signal to the squad, the world or one agent.', {
    signal: needs('name'),
    to: may(['squad', 'world']),
    agent: may('expression'),
    payload: may('expression'),
  }),
}

const switchOf = (cases: number) =>
  shape(cases + 1, cases + 1)(
    'Runs the child of the first case that the variable equals, or else the last.',
    {
      variable: needs('value'),
      ...Object.fromEntries(Array.from({ length: cases }, (_, i) => [`case_${i + 1}`, may('value')])),
    },
  )

const blackboardCheck = decorator(
  'Ticks its child while two values are equal.',
  { value_A: needs('value'), value_B: needs('value'), return_on_mismatch: may('name') },
  { positional: undefined },
)

/** BehaviorTree.CPP's nodes that differ from ours, in meaning or in arguments. They keep their names. */
const IMPORTED: Record<string, Description> = {
  AsyncSequence: composite('A Sequence that gives Running after each child that finishes at once.'),
  AsyncFallback: composite('A Fallback that gives Running after each child that finishes at once.'),
  SequenceWithMemory: composite('An AsyncSequence that keeps its place after a failure or a halt.'),
  Parallel: composite('Ticks its unfinished children until enough have succeeded or failed.', {
    success_count: may('amount'),
    failure_count: may('amount'),
  }),
  ParallelAll: composite('Runs every child to its end.', { max_failures: may('amount') }),
  TryCatch: shape(2, Infinity)('A sequence whose last child runs only after a failure.', {
    catch_on_halt: flag,
  }),
  ...Object.fromEntries([2, 3, 4, 5, 6].map((cases) => [`Switch${cases}`, switchOf(cases)])),
  Repeat: decorator('Runs its child until it has succeeded this many times.', {
    num_cycles: needs('amount'),
  }),
  RetryUntilSuccessful: decorator('Runs its child until it succeeds.', { num_attempts: needs('amount') }),
  KeepRunningUntilFailure: decorator('Gives Running until its child fails.'),
  RunOnce: decorator('Runs its child to its end once, and is then skipped.', { then_skip: flag }),
  Timeout: decorator('Halts its child and fails when the time is up.', { msec: needs('amount') }),
  Delay: decorator('Waits, and then runs its child.', { delay_msec: needs('amount') }),
  Precondition: decorator('Enters its child if a script is true.', {
    if: needs('script'),
    else: may(['SUCCESS', 'FAILURE', 'RUNNING', 'SKIPPED']),
  }),
  ...Object.fromEntries(
    ['Int', 'Double', 'String', 'Bool'].map((of) => [`BlackboardCheck${of}`, blackboardCheck]),
  ),
  Sleep: leaf('Runs for this many milliseconds.', { msec: needs('amount') }),
  Script: leaf('Runs a script and succeeds.', { code: needs('script') }),
  ScriptCondition: leaf('Succeeds if a script is true.', { code: needs('script') }),
  SetBlackboard: leaf('Writes an entry.', { output_key: needs('name'), value: needs('value') }),
  UnsetBlackboard: leaf('Empties an entry.', { key: needs('name') }),
}

export const DESCRIPTIONS: ReadonlyMap<string, Description> = new Map([
  ...Object.entries(OWN),
  ...Object.entries(IMPORTED).map(([type, each]) => [type, { ...each, standard: type }] as const),
])

export const isImported = (type: string): boolean => Object.hasOwn(IMPORTED, type)

/** The types of node whose `id` names something outside the language. */
export const NAMED_TYPES = ['action', 'condition', 'effect', 'control', 'subtree']

export const AUTOREMAP = '_autoremap'

/** How an argument of a node is read; undefined for a port or a parameter. */
export function fieldTypeOf(type: string, arg: string): FieldType | undefined {
  if (CONDITIONS.includes(arg)) return 'script'
  if (type === 'subtree' && arg === AUTOREMAP) return flag.type
  const fields = DESCRIPTIONS.get(type)?.fields
  return fields && Object.hasOwn(fields, arg) ? fields[arg].type : undefined
}
