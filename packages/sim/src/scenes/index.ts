import { arena } from './arena.ts'
import { oneGuard } from './one-guard.ts'
import { station } from './station.ts'
import { city, evacuation, festival } from './town.ts'

export { arenaKeys, arenaLeaves } from './arena-leaves.ts'

export type { Scene, SceneOptions, Stage } from './scene.ts'

/** Ready-made crowds, by the name that goes in a URL. */
export const scenes = { festival, city, evacuation, station, guard: oneGuard, arena }
