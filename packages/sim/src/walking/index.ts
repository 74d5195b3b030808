export { BODY_RADIUS, MAX_BODY_RADIUS, MIN_BODY_RADIUS } from '../map/body-size.ts'
export type { BodyOptions, Walking, WalkingOptions, WalkingSnapshot } from './types.ts'
export { Stance, type Walkers } from './walkers.ts'
export { createWalking } from './walking.ts'
