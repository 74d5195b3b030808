export { type TracedTick, type TraceOptions, traceTree } from './trace.ts'
