export { memoryLeaves } from './leaves.ts'
export { type Memory, type MemoryInput, memory, memoryOf, type Recollection } from './memory.ts'
export type { MemoryOptions, ObserverKind } from './options.ts'
