export { BODY_GAP, type Bodies, whyNotStand } from './bodies/bodies.ts'
export { type BodyColumns, type Columns, type ColumnTypes, Move } from './bodies/columns.ts'
export type { PointQuery } from './bodies/point-query.ts'
export type { GameColumn, VectorColumns } from './bodies/positions.ts'
export type { BodyComponent } from './bodies/rows.ts'
/** Schemas for a module's options, inputs and saved state, whose errors name the field. They are valibot's. */
export * as checks from './checks.ts'
export { MAX_PEOPLE } from './checks.ts'
export { crowdAwaitedBy, crowdOf } from './crowd-of.ts'
export {
  type CrowdModule,
  CrowdSystem,
  type CrowdSystemOptions,
  createCrowdSystem,
  defineModule,
} from './crowd-system.ts'
export type { Formation } from './groups/formations.ts'
export { missingModule } from './host.ts'
export type * from './inputs/types.ts'
export type { Members } from './members.ts'
export type { CrowdInput, InputKind, ModuleHooks, SavedModule } from './module.ts'
export type { Moves, Pace } from './moving/moves.ts'
export { BEAT } from './moving/parts.ts'
export { BLOCKED_SECONDS } from './moving/stalls.ts'
export { type CommonOptions, commonOptions, HZ, TIER_BORDERS } from './options.ts'
export { type BodyTraits, GOAL_RADIUS, type MoveOptions } from './orders.ts'
export type { Filter, Queries, Where } from './queries.ts'
export { editsOf } from './recording/edits.ts'
export type { RecordOptions } from './recording/history.ts'
export type { Recorder, ReplayOptions } from './recording/recorder.ts'
export { recorderOf } from './recording/recorder-of.ts'
export {
  type Recording,
  ReplayError,
  readRecording,
  type TimedInput,
  writeRecording,
} from './recording/recording.ts'
export type { CrowdRestoreOptions } from './saving/snapshot.ts'
export type { GamePoint, Space, SpaceOptions } from './space.ts'
export type { Timings } from './step.ts'
