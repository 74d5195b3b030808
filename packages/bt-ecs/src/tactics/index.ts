export { type ClaimOptions, claim } from './claims/claim.ts'
export { type ClaimReport, claimsOf, holdersOf } from './claims/report.ts'
export type { Candidates, Listed } from './queries/candidates.ts'
export {
  type Candidate,
  type ListFunction,
  type MeasureFunction,
  type MeasureHooks,
  measure,
  type SourceHooks,
  source,
} from './queries/parts.ts'
export { type Measure, type QueryOptions, query } from './queries/query.ts'
export { type CandidateReport, type QueryReport, type QueryWatch, watchQueries } from './queries/runner.ts'
export {
  distanceBy,
  distanceTo,
  entitiesWith,
  otherHolders,
  pointsAround,
  pointsInGrid,
} from './queries/stock.ts'
export { type CommandReport, type ObjectiveReport, objectivesOf } from './squads/objective-report.ts'
export { type Objective, type ObjectivesOptions, type OfSquad, objectives } from './squads/objectives.ts'
export { type Role, type RolesOptions, roles } from './squads/roles.ts'
