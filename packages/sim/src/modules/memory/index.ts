export type * from './inputs.ts'
export { memoryLeaves } from './leaves.ts'
export { type Memory, memory, memoryOf, type Recollection } from './memory.ts'
export type { MemoryOptions, ObserverKind } from './options.ts'
