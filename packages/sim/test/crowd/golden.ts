import type { Crowd } from '@bt-ecs/sim'
import { scenes } from '@bt-ecs/sim/scenes'

/** The hash of `playGolden`. It changes whenever behaviour does: then set it anew, and say why in the commit. */
export const GOLDEN_HASH = 'a97e907c6e09133c'

export const createGolden = () => scenes.festival.create({ people: 1500, seed: 7 })

/** A minute of festival with most kinds of input in it. `swap` may replace the crowd halfway. */
export function playGolden(swap = (crowd: Crowd) => crowd): string {
  let { crowd, centre, player } = createGolden()
  const beside = (x: number, y: number) => ({ x: centre.x + x, y: centre.y + y })
  const happenings: Record<number, () => void> = {
    20: () => crowd.apply({ type: 'move', id: player, to: beside(30, 10), speed: 2, route: true }),
    50: () => crowd.pulse({ kind: 'attract', position: beside(-30, 0) }),
    120: () => crowd.apply({ type: 'set', id: player, team: 2 }),
    200: () => crowd.setFocus([beside(-50, 20)]),
    250: () => crowd.pulse({ kind: 'scare', position: centre, radius: 30, angle: 200, direction: 30 }),
    280: () => crowd.apply({ type: 'door', door: 0, open: false }),
    290: () => crowd.apply({ type: 'wall', area: { ...beside(10, 10), width: 8, height: 1 } }),
    300: () => (crowd = swap(crowd)),
    350: () => crowd.pulse({ kind: 'prone', position: beside(-40, 10) }),
    400: () => crowd.spawn({ count: 30, goal: beside(0, 5), goalRadius: 3 }),
  }
  while (crowd.steps < 600) {
    happenings[crowd.steps]?.()
    crowd.step()
  }
  return crowd.hash()
}
