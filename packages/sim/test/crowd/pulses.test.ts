import { Activity, leaves, Mood } from '@bt-ecs/sim'
import { compile } from 'bt-ecs'
import { expect, test } from 'vitest'
import { distanceTo, doing, drawnCrowd, idsOf, openCrowd, positionOf, run, runUntil } from './support.ts'

const centre = { x: 30, y: 30 }
const statues = { trees: { civilian: compile(leaves.stay, { name: 'civilian' }) } }

test.each([
  ['scare', 'Stare'],
  ['alert', 'Stare'],
  ['prone', 'Prone'],
] as const)('%s reaches every tier in the next step', (kind, activity) => {
  const crowd = openCrowd(300, 20)
  const ids = crowd.spawn({ count: 600 })
  crowd.setFocus([{ x: 0, y: 0 }])
  run(crowd, 3)
  expect(new Set(ids.map((id) => crowd.people.tier[id])).size).toBe(3)
  crowd.pulse({ kind, position: { x: 150, y: 10 }, radius: 200 })
  crowd.step()
  expect(doing(crowd, activity)).toEqual(ids)
})

test('a great pulse wakes the near at once and the distant within four steps, also across a restore', () => {
  const [crowd, restored] = [openCrowd(300, 60), openCrowd(300, 60)]
  const ids = crowd.spawn({ count: 4000 })
  crowd.setFocus([{ x: 0, y: 0 }])
  run(crowd, 3)
  crowd.pulse({ kind: 'prone', position: { x: 150, y: 30 }, radius: 200 })
  crowd.step()
  const first = doing(crowd, 'Prone')
  expect(first).toEqual(expect.arrayContaining(ids.filter((id) => crowd.people.tier[id] === 0)))
  expect(first.length).toBeLessThan(ids.length / 2)
  restored.restore(crowd.snapshot())
  for (const each of [crowd, restored]) for (let step = 0; step < 3; step++) each.step()
  expect(doing(crowd, 'Prone')).toEqual(ids)
  expect(restored.hash()).toBe(crowd.hash())
})

test('a pulse keeps to its radius and angle', () => {
  const crowd = openCrowd(60, 60, statues)
  const at = (x: number, y: number) => crowd.spawn({ position: { x, y } })[0]
  const ids = [at(30, 39), at(34, 36), at(30, 41), at(38, 34), at(30, 22)]
  crowd.pulse({ kind: 'scare', position: centre, radius: 10, direction: 90, angle: 90 })
  crowd.step()
  expect(ids.map((id) => crowd.people.mood[id] === Mood.Scared)).toEqual([true, true, false, false, false])
})

test('mood climbs from calm through alert to scared, and decays, sooner with more nerve', () => {
  const crowd = openCrowd(60, 60, statues)
  const [timid, bold] = [0.2, 1].flatMap((nerve, i) =>
    crowd.spawn({ position: { x: 25 + 10 * i, y: 30 }, nerve }),
  )
  const moods = () => [crowd.people.mood[timid], crowd.people.mood[bold]]
  const shout = () => {
    crowd.pulse({ kind: 'alert', position: centre })
    crowd.step()
    return moods()
  }
  expect([shout(), shout(), shout()]).toEqual([
    [Mood.Alert, Mood.Alert],
    [Mood.Scared, Mood.Alert],
    [Mood.Scared, Mood.Scared],
  ])
  crowd.pulse({ kind: 'scare', position: centre })
  run(crowd, 25)
  expect(moods()).toEqual([Mood.Scared, Mood.Alert])
  run(crowd, 40)
  expect(moods()).toEqual([Mood.Calm, Mood.Calm])
})

test('fear spreads to neighbours, but not through a wall and not for ever', () => {
  const crowd = drawnCrowd(['.'.repeat(60), '#'.repeat(60), '.'.repeat(60)], statues)
  const line = Array.from(
    { length: 40 },
    (_, i) => crowd.spawn({ position: { x: 1 + 1.4 * i, y: 0.7 }, nerve: 0.5 })[0],
  )
  const [beyondWall] = crowd.spawn({ position: { x: 1, y: 2.3 } })
  crowd.pulse({ kind: 'scare', position: positionOf(crowd, line[0]), radius: 0.5 })
  const frightened = new Set()
  run(crowd, 90, () => {
    for (const id of idsOf(crowd)) if (crowd.people.mood[id] !== Mood.Calm) frightened.add(id)
  })
  expect([line[2], line[20], beyondWall].map((id) => frightened.has(id))).toEqual([true, false, false])
  expect(idsOf(crowd).filter((id) => crowd.people.fear[id] > 0)).toEqual([])
})

test('with no exit, the scared run from the pulse, then calm down and stroll again', () => {
  const crowd = openCrowd(60)
  const ids = crowd.spawn({ count: 60, area: { x: 24, y: 24, width: 12, height: 12 }, together: 0 })
  crowd.pulse({ kind: 'scare', position: centre })
  run(crowd, 10)
  expect(Math.min(...ids.map((id) => distanceTo(crowd, id, centre)))).toBeGreaterThan(10)
  run(crowd, 90)
  expect(ids.filter((id) => crowd.people.mood[id] !== Mood.Calm)).toEqual([])
  expect(doing(crowd, 'Stroll').length).toBeGreaterThan(30)
})

test('the scared cross panic-only ground to an exit, and take another if it is cut off', () => {
  const crowd = drawnCrowd([`E,,,,D${'.'.repeat(30)}E`, `E,,,,D${'.'.repeat(30)}E`])
  const [first] = crowd.spawn({ position: { x: 8, y: 1 }, speed: 1.3 })
  const scare = () => crowd.pulse({ kind: 'scare', position: { x: 20, y: 500 }, radius: 1000 })
  scare()
  runUntil(crowd, () => crowd.tally.left === 1, 5)
  expect(crowd.spawn({ position: { x: 14, y: 1 }, speed: 1.3 })).toEqual([first])
  scare()
  run(crowd, 1.5)
  expect(crowd.people.vx[first]).toBeLessThan(0)
  crowd.apply({ type: 'door', door: 0, open: false })
  runUntil(crowd, () => crowd.tally.left === 2, 12)
})

test('attract gathers a ring of onlookers, who drift off when it ends', () => {
  const crowd = openCrowd(60)
  const ids = crowd.spawn({ count: 40, area: { x: 20, y: 20, width: 20, height: 20 } })
  crowd.pulse({ kind: 'attract', position: centre, radius: 20, seconds: 20 })
  run(crowd, 18)
  const watching = doing(crowd, 'Watch').map((id) => distanceTo(crowd, id, centre))
  expect(watching.length).toBeGreaterThan(0.85 * ids.length)
  expect(Math.min(...watching)).toBeGreaterThan(1.5)
  expect(Math.max(...watching)).toBeLessThan(8)
  run(crowd, 5)
  expect(doing(crowd, 'Watch')).toEqual([])
})

test('avoid clears its circle', () => {
  const crowd = openCrowd(60)
  const ids = crowd.spawn({ count: 60, area: { x: 22, y: 22, width: 16, height: 16 } })
  crowd.pulse({ kind: 'avoid', position: centre, radius: 8, seconds: 30 })
  run(crowd, 20)
  expect(ids.filter((id) => distanceTo(crowd, id, centre) < 6)).toEqual([])
})

test('prone people lie still until the pulse is over', () => {
  const crowd = openCrowd(60)
  const [id] = crowd.spawn({ position: centre })
  run(crowd, 2)
  crowd.pulse({ kind: 'prone', position: centre, seconds: 6 })
  crowd.step()
  const where = positionOf(crowd, id)
  run(crowd, 5.5)
  expect(positionOf(crowd, id)).toEqual(where)
  runUntil(crowd, () => crowd.people.activity[id] !== Activity.Prone, 2)
})

test('those who have stepped out of a long avoid pulse get on with their lives', () => {
  const crowd = openCrowd(60)
  crowd.spawn({ count: 40, position: centre, together: 0 })
  crowd.pulse({ kind: 'avoid', position: centre, radius: 5, seconds: 3600 })
  run(crowd, 40)
  expect(doing(crowd, 'Stroll').length).toBeGreaterThan(20)
})
