import { createCrowd, leaves } from '@bt-ecs/sim'
import {
  blackboard,
  compile,
  condition,
  effect,
  key,
  memorySequence,
  output,
  selector,
  sequence,
} from 'bt-ecs'
import { type Plan, type Runners, SPEED } from './plan.ts'

/**
 * Our whole crowd, with everyone on a tree that runs errands unless they are hurt. That test is polled, which
 * keeps every tree awake, unless `maySleep`.
 */
export function createOwnRunners({ map, stops, within }: Plan, maySleep: boolean): Runners {
  const bound = new Int32Array(stops.length).fill(1)
  let treesWalked = 0
  const isHurt = condition('isHurt', {
    waits: maySleep,
    test(eid): boolean {
      treesWalked++
      return crowd.people.health[crowd.Person.id[eid]] < 30
    },
  })
  const pickErrand = condition('pickErrand', {
    ports: { to: output(key.vector()) },
    test(eid, _ctx, ports): boolean {
      const person = crowd.Person.id[eid] - 1
      const { x, y } = stops[person][bound[person]]
      ports.to.x = x
      ports.to.y = y
      return true
    },
  })
  const finishErrand = effect('finishErrand', (eid): void => {
    bound[crowd.Person.id[eid] - 1]++
  })
  const errand = memorySequence(pickErrand, leaves.goTo.with({ within }), finishErrand)
  const runner = compile(selector(sequence(isHurt, leaves.stay), errand), {
    name: 'runner',
    blackboard: blackboard({ to: key.vector() }),
  })
  const crowd = createCrowd({ map, trees: { runner }, capacity: stops.length })
  for (const [position] of stops) crowd.spawn({ position, speed: SPEED, tree: 'runner' })
  return {
    bound,
    step: () => crowd.step(),
    positions: () => ({ x: crowd.people.x.subarray(1), y: crowd.people.y.subarray(1) }),
    waiting: () => crowd.router.stats().waiting,
    totals: () => ({ searches: crowd.router.stats().searches, treesWalked }),
    dispose: () => crowd.dispose(),
  }
}
