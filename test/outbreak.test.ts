import { fileURLToPath } from 'node:url'
import { Ground } from '@bt-ecs/sim'
import { hasComponent, query } from 'bitecs'
import { expect, test } from 'vitest'
import { loadGame, newGame } from '../examples/outbreak/game.ts'
import config from '../examples/outbreak/vite.config.ts'
import { positionOf } from '../examples/outbreak/world.ts'
import { chromiumIsAbsent } from './chromium.ts'
import { openInVite } from './dev-server.ts'

const until = (read) => expect.poll(read, { timeout: 30_000 })

function play(game, seconds, isDone = () => false) {
  for (let step = 0; step < seconds * 30 && !isDone(); step++) game.update(1 / 30)
}

const bittenIn = ({ world, rules }) =>
  [...query(world, [world.Human])].filter((eid) => rules.feverOf(eid) > 0)

test('the bitten turn into zombies where they stand, as the same entity and body, unless the medic comes', () => {
  const game = newGame()
  const { world, crowd } = game
  const apart = () =>
    bittenIn(game).filter((eid, i, [first]) => i === 0 || !crowd.find.near(first, 60).includes(eid))
  play(game, 60, () => apart().length > 1)
  const [victim, patient] = apart()
  const serial = crowd.bodies.columns.serial[crowd.bodies.rowOf(victim)]
  crowd.set(game.medic(), { position: positionOf(world, patient) })
  play(game, 0.1)
  expect(game.rules.feverOf(patient)).toBe(0)
  crowd.set(game.medic(), { position: { x: 30, y: 30 } })
  play(game, 13)
  expect([hasComponent(world, victim, world.Zombie), crowd.ai.treeOf(victim).name]).toEqual([true, 'zombie'])
  expect([crowd.bodies.columns.serial[crowd.bodies.rowOf(victim)], crowd.size]).toEqual([serial, 244])
  expect(Object.keys(crowd.modules)).toEqual(['infection'])
})

test('those who hear the whistle reach the shelter', () => {
  const game = newGame()
  game.whistle()
  play(game, 15)
  expect(game.rules.rescued()).toBeGreaterThan(8)
  expect(game.count(game.world.Human) + game.count(game.world.Zombie) + game.rules.rescued()).toBe(243)
})

test('those who are beckoned follow the medic, and a barricade comes and goes', () => {
  const game = newGame()
  const { crowd, world } = game
  const ground = crowd.map.ground.slice(14 * 56, 14 * 56 + 20)
  expect([game.barricade(), crowd.map.groundAt(15.5, 14.5)]).toEqual([5, Ground.Wall])
  expect([game.barricade(), crowd.map.ground.slice(14 * 56, 14 * 56 + 20)]).toEqual([6, ground])
  game.beckon()
  const followers = [...query(world, [world.Human])].filter((eid) => crowd.ai.treeOf(eid).name === 'evacuee')
  for (let step = 0; step < 360; step++) game.update(1 / 30, 0, step < 90 ? -1 : 0)
  expect(followers.length).toBeGreaterThan(5)
  expect(crowd.find.near(game.medic(), 140)).toEqual(expect.arrayContaining(followers))
})

test('a save goes on bit for bit in a world with other ids', () => {
  const game = newGame()
  game.whistle()
  game.barricade()
  play(game, 30)
  const copy = loadGame(game.save())
  expect([...copy.crowd.bodies.columns.entity]).not.toEqual([...game.crowd.bodies.columns.entity])
  const [one, other] = [game, copy].map((each) => {
    play(each, 30)
    return [each.crowd.hash(), each.count(each.world.Zombie), each.rules.rescued()]
  })
  expect(other).toEqual(one)
  expect(one[1]).toBeGreaterThan(10)
})

test.skipIf(chromiumIsAbsent)('it is played and saved in a browser', async () => {
  const page = await openInVite(fileURLToPath(new URL('../examples/outbreak', import.meta.url)), config)

  const medicX = () => page.evaluate('game.world.Position.x[game.medic()]')
  await until(() => page.textContent('output')).toMatch(/^0 safe, \d+ outside, \d+ zombies$/)
  await page.keyboard.down('ArrowRight')
  await until(medicX).toBeGreaterThan(330)
  await page.keyboard.up('ArrowRight')
  await page.keyboard.press('Space')
  await page.keyboard.press('s')
  await page.keyboard.press('r')
  expect(await medicX()).toBe(280)
  await page.keyboard.press('l')
  expect(await medicX()).toBeGreaterThan(330)

  await page.evaluate('localStorage.outbreak = localStorage.outbreak.slice(0, 200)')
  await page.keyboard.press('l')
  await until(() => page.textContent('output')).toMatch('the saved outbreak is cut off')
})
