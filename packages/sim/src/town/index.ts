export { generateTown, type Town, type TownOptions } from './generate-town.ts'
export type { OutlinedScenery, RoundScenery, Scenery } from './scenery.ts'
