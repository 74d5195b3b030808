export type { Scenario, ScenarioEvent, ScenarioGroup } from './scenario.ts'
export { startScenario, townOf } from './start-scenario.ts'
