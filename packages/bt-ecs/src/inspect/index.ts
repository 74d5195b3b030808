export { formatTrace, labelOf, summarize } from './format.ts'
export { type Inspector, inspect, type NodeCounts, type NodeState, type Sleep } from './inspector.ts'
export type { Trace, TraceEvent, Visit } from './recorder.ts'
export { countSleepers } from './sleepers.ts'
