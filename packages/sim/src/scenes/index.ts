import { arena } from './arena.ts'
import { oneGuard } from './one-guard.ts'
import { siege } from './siege.ts'
import { station } from './station.ts'
import { city, evacuation, festival } from './town.ts'
import { village } from './village.ts'

export { arenaKeys, arenaLeaves } from './arena-leaves.ts'
export type { Scene, SceneOptions, Stage, Thing } from './scene.ts'
export { siegeKeys, siegeLeaves } from './siege.ts'
export { villageLeaves } from './village.ts'

/** Ready-made crowds, by the name that goes in a URL. */
export const scenes = { festival, city, evacuation, station, guard: oneGuard, arena, village, siege }
