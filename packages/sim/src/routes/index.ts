export { createRouter } from './create-router.ts'
export {
  RouteFailure,
  type Router,
  type RouterOptions,
  type RouterStats,
  RouteStatus,
  type SteeringColumns,
} from './router.ts'
export type { RouterState } from './router-state.ts'
