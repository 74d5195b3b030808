import { city, evacuation, festival } from './town.ts'

export type { Scene, SceneOptions, Stage } from './scene.ts'

/** Ready-made crowds, by the name that goes in a URL. */
export const scenes = { festival, city, evacuation }
