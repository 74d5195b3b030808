export { BODY_RADIUS } from './measures.ts'
export type { Walking, WalkingOptions, WalkingSnapshot } from './types.ts'
export { Stance, type Walkers } from './walkers.ts'
export { createWalking } from './walking.ts'
