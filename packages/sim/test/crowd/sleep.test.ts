import { type Crowd, createCrowd, drawCellMap, leaves } from '@bt-ecs/sim'
import * as bt from 'bt-ecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { distanceTo, idsOf, openCrowd, placeOf, run, runUntil } from './support.ts'

const { face, follow, goTo, goToExit, goToSpot, isDisturbed, patrol, queue, reserve, stay } = leaves
const keys = bt.blackboard({ to: bt.key.vector(), look: bt.key.vector(), leg: bt.key.number() })
const treeOf = (root: bt.Node) => bt.compile(root, { name: 'own', blackboard: keys })

const rows = Array.from({ length: 16 }, (_, y) => {
  const [door, exit] = y > 6 && y < 10 ? 'DE' : '#.'
  return `${'.'.repeat(20)}${door}${'.'.repeat(18)}${exit}`
})
const features = {
  places: [placeOf('bench', 5, 12, 0.9, 3), placeOf('stall', 12, 2, 1.2, 6)],
  patrols: [{ name: 'beat', loop: true, points: [2, 30].map((x) => ({ x, y: 8 })) }],
}

const point = fc.record({ x: fc.integer({ min: 1, max: 38 }), y: fc.integer({ min: 1, max: 15 }) })
const seconds = fc.integer({ min: 1, max: 4 })
const leaf = fc.oneof(
  fc.constantFrom(goTo, goToSpot, goToExit, follow, patrol, queue, stay, isDisturbed),
  fc.constantFrom('bench', 'stall').map((kind) => reserve.with({ kind: bt.constant(kind) })),
  point.map((to) => goTo.with({ to })),
  point.map((toward) => face.with({ toward })),
  seconds.map((time) => bt.wait(time)),
)
const { node } = fc.letrec<{ node: bt.Node }>((tie) => ({
  node: fc.oneof(
    { maxDepth: 3, depthSize: 'large' },
    leaf,
    fc.tuple(seconds, tie('node')).map(([time, child]) => bt.forceSuccess(bt.timeout(time, child))),
    fc.tuple(tie('node'), tie('node')).map((pair) => bt.parallel(...pair)),
    fc
      .tuple(fc.constantFrom(bt.memorySequence, bt.selector, bt.simpleParallel), tie('node'), tie('node'))
      .map(([composite, first, second]) => composite(first, second)),
  ),
}))

const onPerson = (act: (crowd: Crowd, id: number, to: { x: number; y: number }) => void) =>
  fc.tuple(fc.nat(), point).map(
    ([nth, to]) =>
      (crowd: Crowd) =>
        act(crowd, idsOf(crowd)[nth % crowd.size], to),
  )
const happening = fc.oneof(
  onPerson((crowd, id) => crowd.apply({ type: 'remove', ids: [id] })),
  onPerson((crowd, id) => crowd.apply({ type: 'set', id, position: { x: 3, y: 3 } })),
  onPerson((crowd, _, position) => crowd.pulse({ kind: 'alert', position })),
  onPerson((crowd, _, { x }) => crowd.apply({ type: 'door', door: 0, open: x > 20 })),
  onPerson((crowd, _, at) => crowd.apply({ type: 'wall', area: { ...at, y: 5, width: 6, height: 1 } })),
  onPerson((crowd) => crowd.restore(crowd.snapshot())),
  node.map((root) => (crowd: Crowd) => crowd.setTree('own', treeOf(root))),
  onPerson((crowd, _, { x, y }) => {
    for (const id of idsOf(crowd))
      crowd.ai.set(crowd.people.entity[id], keys.to, { x: 30 + x / 10, y: 6 + y / 5 })
  }),
)

test('whatever a game makes of the stock leaves, people who sleep act as if they were awake', () => {
  const missesNothing = (root: bt.Node, happenings: ((crowd: Crowd) => void)[]) => {
    const trees = { own: treeOf(root) }
    const [asleep, awake] = [false, true].map((isAwake) => {
      const crowd = createCrowd({ map: drawCellMap(rows, { features }), trees })
      for (const id of crowd.spawn({ count: 12, tree: 'own', area: { x: 2, y: 2, width: 10, height: 10 } }))
        crowd.ai.set(crowd.people.entity[id], keys.to, { x: 32, y: 8 })
      for (const happen of happenings) {
        run(crowd, 5, () => {
          if (isAwake) for (const id of idsOf(crowd)) crowd.ai.wake(crowd.people.entity[id])
        })
        happen(crowd)
      }
      return crowd.hash()
    })
    expect(asleep).toBe(awake)
  }
  fc.assert(fc.property(node, fc.array(happening, { minLength: 5, maxLength: 5 }), missesNothing), {
    seed: 3,
    numRuns: Number(process.env.RUNS ?? 80),
    endOnFailure: true,
  })
})

test('a goal that the game shifts a little from afar is made for before the old one is reached', () => {
  const crowd = openCrowd(110, 30, { trees: { own: treeOf(bt.memorySequence(goTo, leaves.leave)) } })
  const [id] = crowd.spawn({ tree: 'own', position: { x: 2, y: 10 }, speed: 2 })
  const sendTo = (y: number) => crowd.ai.set(crowd.people.entity[id], keys.to, { x: 105, y })
  sendTo(10)
  run(crowd, 1)
  sendTo(18)
  runUntil(crowd, () => crowd.people.aimY[id] === 18, 60)
  expect(distanceTo(crowd, id, { x: 105, y: 10 })).toBeGreaterThan(75)
})

test('a walk does not wait for ever when another lane ends its move', () => {
  const glance = bt.forceSuccess(bt.timeout(1, face.with({ toward: { x: 0, y: 0 } })))
  const walk = bt.parallel(goTo.with({ to: { x: 30, y: 2 } }), glance)
  const crowd = openCrowd(40, 4, { trees: { own: treeOf(bt.memorySequence(walk, leaves.leave)) } })
  const [id] = crowd.spawn({ tree: 'own', position: { x: 2, y: 2 } })
  runUntil(crowd, () => crowd.ai.statusOf(crowd.people.entity[id]) === bt.Status.Failure, 2)
})
