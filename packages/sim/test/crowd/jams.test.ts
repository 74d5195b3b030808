import { createCrowdSystem, createRouter, Move, Stance } from '@bt-ecs/sim'
import { addEntity, createWorld } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { floorPlan } from '../../../../scripts/validate/scene.ts'

/** Two rooms, and openings between them as their top and width. */
const twoRooms = (openings: number[][], cellSize = 0.5) =>
  floorPlan(
    [[0, 0, 20, 40], ...openings.map(([top, width]) => [20, top, 21, top + width]), [21, 0, 40, 40]],
    cellSize,
  )

/** A game that removes whoever arrives, and has whoever is blocked try again. */
function play(map, options = {}) {
  const world = createWorld()
  const position = { x: new Float32Array(512), y: new Float32Array(512) }
  const crowd = createCrowdSystem(world, { map, position, ...options })
  const goals = new Map()
  return {
    crowd,
    position,
    add(x, y, traits = {}, goal?) {
      const eid = addEntity(world)
      crowd.add(eid, { position: { x, y }, ...traits })
      if (goal) goals.set(eid, goal)
      return eid
    },
    /** The seconds until everyone with a goal has arrived, or the limit. */
    finish(limit) {
      while (goals.size > 0 && crowd.ai.time < limit) {
        for (const [eid, goal] of goals) {
          if (crowd.moveOf(eid) === Move.Arrived) goals.delete(eid) && crowd.remove(eid)
          else if (crowd.moveOf(eid) !== Move.Going) crowd.moveTo(eid, goal, { within: 2 })
        }
        crowd.step()
      }
      return crowd.ai.time
    },
  }
}

const BEYOND = { x: 35, y: 10 }
const addBlock = (game, count) => {
  for (let n = 0; n < count; n++) game.add(15 - 0.7 * Math.floor(n / 20), 3 + 0.7 * (n % 20), {}, BEYOND)
}

describe.each([
  ['a player', 0.5, { stance: Stance.Player }],
  ['someone seated', 0.5, { stance: Stance.Fixed }],
  ['an idle brute', 2, { radius: 0.9 }],
])('with %s in the nearest opening', (_, width, traits) => {
  test.each([10, 30])('people go by another, and one alone is never blocked, at %s Hz', (hz) => {
    for (const count of [1, 30]) {
      const game = play(
        twoRooms([
          [10, width],
          [25, 2],
        ]),
        { hz },
      )
      game.add(20.5, 10 + width / 2, traits)
      addBlock(game, count)
      expect(game.finish(200)).toBeLessThan(80)
      if (count === 1) expect(game.crowd.moves.failed.blocked).toBe(0)
    }
  })
})

test('an opening is used again soon after a player has left it', () => {
  const game = play(
    twoRooms([
      [10, 0.5],
      [35, 2],
    ]),
  )
  const player = game.add(20.5, 10.25, { stance: Stance.Player })
  for (let step = 0; step < 300; step++) game.crowd.step()
  game.crowd.set(player, { position: { x: 5, y: 30 } })
  for (let step = 0; step < 40; step++) game.crowd.step()
  game.add(15, 10, {}, BEYOND)
  expect(game.finish(200) - 34).toBeLessThan(16)
})

test.each([[[]], [[{ x: -500, y: 0 }]]])(
  'a long queue spills over to a second door, with the focus at %j',
  (focus) => {
    const secondsWith = (openings) => {
      const game = play(twoRooms(openings))
      game.crowd.setFocus(focus)
      addBlock(game, 300)
      return game.finish(400)
    }
    expect(
      secondsWith([
        [10, 1],
        [18, 1],
      ]) / secondsWith([[10, 1]]),
    ).toBeLessThan(0.8)
  },
)

test('a jam goes on bit for bit after a restore', () => {
  const build = () => {
    const game = play(
      twoRooms([
        [6, 0.5],
        [10, 1],
        [18, 1],
      ]),
    )
    game.add(20.5, 6.25, { stance: Stance.Player })
    addBlock(game, 200)
    return game
  }
  const [live, restored] = [build(), build()]
  live.finish(12)
  expect(live.crowd.router.save().jams).not.toEqual([])
  restored.crowd.restore(live.crowd.snapshot())
  for (const { crowd } of [live, restored]) for (let step = 0; step < 150; step++) crowd.step()
  expect(restored.crowd.hash()).toBe(live.crowd.hash())
})

test.each([
  [3, 0.6],
  [6, 0.6],
  [6, 1.3],
])('a runner at %s m/s goes round a herd at %s m/s', (speed, herdSpeed) => {
  for (const focus of [[], [{ x: -500, y: 0 }]]) {
    const game = play(floorPlan([[0, 0, 200, 60]], 1))
    game.crowd.setFocus(focus)
    for (let n = 0; n < 100; n++)
      game.crowd.moveTo(game.add(15 + (n % 10), 25 + Math.floor(n / 10), { speed: herdSpeed }), {
        x: 190,
        y: 30,
      })
    game.add(5, 30, { speed }, { x: 100, y: 30 })
    expect(game.finish(200)).toBeLessThan((1.3 * 95) / speed)
  }
})

test('with partial, a body that fits no opening comes as near as it can before it fails', () => {
  const { crowd, position, add } = play(twoRooms([[10, 1]]))
  const brute = add(3, 30, { radius: 1 })
  crowd.moveTo(brute, { x: 35, y: 20 }, { partial: true })
  while (crowd.moveOf(brute) === Move.Going) crowd.step()
  expect(crowd.moveOf(brute)).toBe(Move.Unreachable)
  expect(Math.hypot(position.x[brute] - 19, position.y[brute] - 20)).toBeLessThan(0.7)
})

test('a plug that is nowhere, or an update of no sensible length, is refused', () => {
  const router = createRouter(twoRooms([]))
  expect(() => router.reportPlug(NaN, 1, 0.2)).toThrow('A plug needs a finite position')
  expect(() => router.update(-1)).toThrow('cannot last -1 seconds')
})

test.each([
  [3, false],
  [12, true],
])('of %i who are held up at a door, that some search for another way is %s', (count, searches) => {
  const router = createRouter(twoRooms([[10, 1]]))
  for (let id = 0; id < count; id++) router.request(id, 17, 13, BEYOND.x, BEYOND.y, 1)
  router.update()
  const before = router.stats().searches
  for (let id = 0; id < count; id++) router.reportJam(id)
  router.update()
  expect(router.stats().searches > before).toBe(searches)
})
