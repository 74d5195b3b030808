import { crowdOf, statusOfMove } from '@bt-ecs/sim'
import { hasComponent } from 'bitecs'
import {
  blackboard,
  compile,
  input,
  key,
  leavesFor,
  memorySelector,
  memorySequence,
  output,
  Status,
  selector,
  sequence,
  service,
  timeout,
  wait,
  when,
} from 'bt-ecs'
import { METRE, SHELTER } from './level.ts'
import { positionOf, type World } from './world.ts'

const { action, condition, effect } = leavesFor<World>()

export const keys = blackboard({ to: key.vector(), other: key.entity() })

/** Asks for a move and sleeps, since the crowd wakes the tree when the move ends. */
const walk = action('walk', {
  ports: {
    to: input(key.vector()),
    within: input(key.number({ initial: METRE })),
    pace: input(key.enum(['walk', 'hurry', 'run'], { initial: 'walk' })),
  },
  waits: true,
  start: (eid, { world }, { to, within, pace }) => crowdOf(world).moveTo(eid, to, { within, pace }),
  tick: (eid, { world }) => statusOfMove(crowdOf(world).moveOf(eid)),
  stop: (eid, { world }) => crowdOf(world).stop(eid),
})

/** Picks somewhere nearby, and away from the `other` if there is one. */
const pickSpot = condition('pickSpot', {
  ports: { to: output(key.vector()), other: input(key.entity()) },
  test(eid, { world, random }, { to, other }) {
    const { x, y } = world.Position
    const [awayX, awayY] = other ? [x[eid] - x[other], y[eid] - y[other]] : [0, 0]
    const flight = (6 * METRE) / (Math.abs(awayX) + Math.abs(awayY) + 1)
    to.x = x[eid] + awayX * flight + (random() - 0.5) * 10 * METRE
    to.y = y[eid] + awayY * flight + (random() - 0.5) * 10 * METRE
    const { map, space } = crowdOf(world)
    const onMap = space.toMap(to)
    return map.regionAt(onMap.x, onMap.y) !== 0
  },
})

const watchForZombies = effect('watchForZombies', {
  ports: { other: output(key.entity()) },
  run(eid, { world }, ports) {
    ports.other = crowdOf(world).find.nearest(eid, 3.5 * METRE, world.Zombie)
  },
})

const lookForPrey = effect('lookForPrey', {
  ports: { other: output(key.entity()) },
  run(eid, { world }, ports) {
    const { find } = crowdOf(world)
    ports.other = find.nearest(eid, 2 * METRE, world.Human) || find.nearestSeen(eid, world.Human)
  },
})

/** Goes after the `other`, and bites on getting there. */
const hunt = action('hunt', {
  ports: { other: input(key.entity()) },
  tick(eid, { world }, { other }) {
    const crowd = crowdOf(world)
    if (!hasComponent(world, other, world.Human)) return Status.Failure
    if (!crowd.find.near(eid, crowd.radiusOf(eid) + 0.7 * METRE).includes(other)) {
      crowd.moveTo(eid, positionOf(world, other), { pace: 'run' })
      return Status.Running
    }
    crowd.apply({ type: 'bite', entity: other })
    return Status.Success
  },
  stop: (eid, { world }) => crowdOf(world).stop(eid),
})

/** Waits for the end of a move that the medic has ordered. */
const obey = action('obey', {
  waits: true,
  tick: (eid, { world }) => statusOfMove(crowdOf(world).moveOf(eid)),
})

const isAtShelter = condition('isAtShelter', (eid, { world }) => {
  const [dx, dy] = [world.Position.x[eid] - SHELTER.x, world.Position.y[eid] - SHELTER.y]
  return dx * dx + dy * dy < SHELTER.radius * SHELTER.radius
})

const takeShelter = effect('takeShelter', (entity, { world }) =>
  crowdOf(world).apply({ type: 'rescue', entity }),
)

const roam = memorySequence(pickSpot, timeout(12, walk), wait([0.5, 4]))

export const human = compile(
  service(
    { every: 0.4, run: watchForZombies },
    selector(
      sequence(when('other'), memorySequence(pickSpot, timeout(3, walk.with({ pace: 'hurry' })))),
      roam,
    ),
  ),
  { name: 'human', blackboard: keys },
)

/** Whoever is left without an order finds their own way. */
export const evacuee = compile(
  selector(
    sequence(isAtShelter, takeShelter),
    memorySelector(obey, walk.with({ to: { x: SHELTER.x, y: SHELTER.y }, pace: 'hurry' })),
  ),
  { name: 'evacuee' },
)

export const zombie = compile(
  service(
    { every: 0.6, run: lookForPrey },
    selector(sequence(when('other'), memorySequence(hunt, wait(2))), roam),
  ),
  { name: 'zombie', blackboard: keys },
)
