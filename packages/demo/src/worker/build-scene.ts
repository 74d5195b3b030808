import { readMap } from '@bt-ecs/sim/formats'
import { type Scene, type Stage, scenes } from '@bt-ecs/sim/scenes'
import type { Setup } from '../shared/stage.ts'

export const SCENES: ReadonlyMap<string, Scene> = new Map(Object.entries(scenes))
/** Every step within 40 m of the focus, every 4th within 120 m, and every 16th beyond. */
export const TIERS = [{ within: 40, every: 1 }, { within: 120, every: 4 }, { every: 16 }]

export async function buildScene({ scene: name, seed, people, files = [] }: Setup): Promise<Stage> {
  const scene = SCENES.get(name)
  if (!scene) throw new Error(`There is no scene "${name}". There are: ${[...SCENES.keys()].join(', ')}.`)
  const map = files[0] && (await readMap(files[0].name, files[0].text))
  return scene.create({ seed, people, map, tiers: TIERS })
}
