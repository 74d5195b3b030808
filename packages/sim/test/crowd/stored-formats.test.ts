import { readFileSync } from 'node:fs'
import { createCrowd, Ground, Mood, Role, readRecording, startScenario } from '@bt-ecs/sim'
import { readMovingAiMap, readScenario } from '@bt-ecs/sim/formats'
import { expect, test } from 'vitest'
import { idsOf, inWalls, runUntil } from './support.ts'

// Every later release must open these files, so they are never made again. A new version gets a new folder.
const stored = (name: string) => readFileSync(new URL(`fixtures/version-1/${name}`, import.meta.url))
const yard = (cellSize = 1) => readMovingAiMap(stored('yard.map').toString(), { cellSize })

test('a snapshot of version 1 opens, and its people finish what they had begun', () => {
  const crowd = createCrowd({ map: yard() })
  crowd.restore(stored('snapshot.bin'))
  expect([crowd.steps, crowd.size, crowd.map.groundAt(6.5, 0.5)]).toEqual([20, 10, Ground.Wall])
  expect([crowd.people.role[6], crowd.people.role[10]]).toEqual([Role.Npc, Role.Guard])
  expect([crowd.ai.squadOf(crowd.people.entity[10]), crowd.people.health[10]]).toEqual([2, 100])
  runUntil(crowd, () => crowd.tally.arrived === 5, 120)
  expect([idsOf(crowd), inWalls(crowd), crowd.people.health[10]]).toEqual([[6, 7, 8, 9, 10], [], 70])
})

test('a recording of version 1 opens, and plays its inputs at their steps', () => {
  const recording = readRecording(stored('recording.bin'))
  expect(recording).toMatchObject({ from: 20, to: 40, about: { level: 'yard' } })
  const crowd = createCrowd({ map: yard() })
  crowd.replay(recording, 30)
  expect([crowd.people.role[11], crowd.focus]).toEqual([Role.Player, [{ x: 12, y: 4 }]])
  expect(crowd.people.mood[7]).toBe(Mood.Calm)
  crowd.replay(recording)
  expect([crowd.steps, crowd.size, crowd.people.mood[7]]).toEqual([40, 11, Mood.Scared])
})

test('a scenario of version 1 opens and runs', () => {
  const scenario = readScenario(stored('scenario.json').toString())
  const crowd = startScenario(scenario, yard(scenario.cellSize))
  expect([crowd.size, crowd.people.x[7], crowd.people.y[7]]).toEqual([9, 7.25, 0.75])
  runUntil(crowd, () => crowd.people.mood[1] !== Mood.Calm, 1.1)
  runUntil(crowd, () => crowd.tally.arrived === 7, scenario.seconds)
})

test.each(['snapshot.bin', 'recording.bin'])('%s is refused when it is cut off', (name) => {
  const crowd = createCrowd({ map: yard() })
  const bytes = stored(name)
  const open = name === 'snapshot.bin' ? (part) => crowd.restore(part) : readRecording
  for (const length of [0, 3, 20, bytes.length >> 1, bytes.length - 1])
    expect(() => open(bytes.subarray(0, length))).toThrow(/crowd (snapshot|recording)/)
  expect(crowd.size).toBe(0)
})
