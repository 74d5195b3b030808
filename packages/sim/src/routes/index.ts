export { createRouter } from './create-router.ts'
export type { Router } from './router.ts'
export type { RouterState } from './router-state.ts'
export {
  type Kinds,
  RouteFailure,
  type RouterOptions,
  type RouterStats,
  RouteStatus,
  type SteeringColumns,
} from './types.ts'
