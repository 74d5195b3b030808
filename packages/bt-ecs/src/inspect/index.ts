export { formatTrace, labelOf, summarize } from './format.ts'
export { type Inspector, inspect, type NodeCounts, type NodeState } from './inspector.ts'
export type { Trace, TraceEvent, Visit } from './recorder.ts'
