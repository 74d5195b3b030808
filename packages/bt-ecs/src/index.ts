export { type AttachOptions, BehaviorSystem, createBehaviorSystem } from './behavior-system.ts'
export { type CompileOptions, compile, type Tree } from './compile.ts'
export type { AgentFunction, Context } from './definition/context.ts'
export { TreeError, type UnknownName } from './definition/errors.ts'
export {
  blackboard,
  type Codec,
  type EntityMap,
  type Key,
  type KeyScope,
  type KeySpec,
  key,
  type Schema,
  type Vector,
  type Vector3,
} from './definition/keys.ts'
export { type Bindable, type CompositeBuilder, type Node, named } from './definition/node.ts'
export type {
  Bindings,
  Port,
  PortDirection,
  Ports,
  PortValues,
} from './definition/ports.ts'
export { type Amount, type Constant, constant, type Source } from './definition/sources.ts'
export { Status, type StopReason } from './definition/status.ts'
export type { GameKeys, GameSignals, TreeFiles } from './definition/tree-files.ts'
export { type AsyncContext, type AsyncFunction, asyncAction } from './nodes/async-action.ts'
export { ifThenElse, switchOn, whileDoElse } from './nodes/branching.ts'
export { checkpointSequence, memorySelector, memorySequence, selector, sequence } from './nodes/composites.ts'
export type { Curve, CurveOptions } from './nodes/curves.ts'
export { type Children, type ControlHooks, composite, decorator } from './nodes/custom.ts'
export {
  chance,
  forceFailure,
  forceSuccess,
  invert,
  type LimitOptions,
  limit,
  repeat,
  repeatUntilFailure,
  retry,
  runOnce,
} from './nodes/decorators.ts'
export { type Abort, guard } from './nodes/guard.ts'
export {
  type ActionHooks,
  action,
  condition,
  effect,
  type Leaf,
  type LeafFunction,
  type NoPorts,
  type Test,
  when,
} from './nodes/leaves.ts'
export { type LeafBuilders, leavesFor } from './nodes/leaves-for.ts'
export {
  type ParallelOptions,
  parallel,
  parallelAll,
  type SimpleParallelOptions,
  simpleParallel,
} from './nodes/parallel.ts'
export { input, output, scratch } from './nodes/ports.ts'
export { shuffleSelector, shuffleSequence, weightedRandom } from './nodes/random.ts'
export { type Outcome, type ScriptFunction, type ScriptHooks, script, type Yielded } from './nodes/script.ts'
export {
  interruptOn,
  type ListenOptions,
  received,
  type SendOptions,
  send,
  waitFor,
} from './nodes/signals.ts'
export { type State, stateMachine, type Transition } from './nodes/state-machine.ts'
export { type Subtree, type SubtreeOptions, subtree } from './nodes/subtree.ts'
export { subtreeSlot } from './nodes/subtree-slot.ts'
export { cooldown, delay, rateLimit, type ServiceOptions, service, timeout, wait } from './nodes/timing.ts'
export {
  type Consideration,
  type OptionScore,
  option,
  type UtilityOptions,
  utility,
} from './nodes/utility.ts'
export { hysteresis, set, type Thresholds } from './nodes/values.ts'
export { type ArchiveFormat, readArchive, SnapshotError, writeArchive } from './saving/archive.ts'
export type { RestoreOptions } from './saving/prepare.ts'
export { AgentError } from './system/errors.ts'
export type { FocusPoint, LodOptions, Tier } from './system/schedule/lod.ts'
export type { ScriptContext } from './system/scripts/run.ts'
export type { SystemOptions } from './system/stepping/engine.ts'
export { Claims } from './system/storage/claims.ts'
export type { AgentComponent, TreeComponent } from './system/storage/components.ts'
export type { Entities } from './system/storage/entities.ts'
export type { NodeTable } from './table/table.ts'
export { withSubtrees } from './with-subtrees.ts'
