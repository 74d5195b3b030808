import { createCrowd } from '@bt-ecs/sim'
import { readMap } from '@bt-ecs/sim/formats'

/** Runs one crowd on one thread and on two, on a Moving AI map or in the town, and says in a line how that went. */
export async function compareThreads(count: number, mapText?: string): Promise<string> {
  const newMap = () => (mapText ? readMap('level.map', mapText) : undefined)
  const alone = createCrowd({ map: await newMap() })
  const shared = createCrowd({ map: await newMap(), threads: 2 })
  const ids = [...alone.spawn({ count })]
  shared.spawn({ count })
  const [startX, startY] = [alone.people.x.slice(), alone.people.y.slice()]
  const step = () => {
    for (const crowd of [alone, shared]) crowd.step()
  }

  // The worker joins in a moment after the first step.
  for (let tries = 0; shared.walking.threads < 2 && tries < 300; tries++) {
    step()
    await new Promise((resolve) => setTimeout(resolve, 200))
  }
  for (let steps = 0; steps < 50; steps++) step()

  const { x, y } = alone.people
  const moved = ids.filter((id) => Math.hypot(x[id] - startX[id], y[id] - startY[id]) > 1).length
  const threads = `${shared.walking.threads} threads ${alone.hash() === shared.hash() ? 'agree' : 'differ'}`
  shared.dispose()
  return `${ids.length} people, ${moved > count / 2 ? 'most' : moved} moved, ${threads}`
}
