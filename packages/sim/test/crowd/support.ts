import { Activity, type Crowd, createCellMap, createCrowd, drawCellMap, Ground } from '@bt-ecs/sim'
import { expect } from 'vitest'

export const openCrowd = (width = 40, height = width, options = {}) =>
  createCrowd({ map: createCellMap({ width, height }), ...options })

export const drawnCrowd = (rows: string[], options = {}) =>
  createCrowd({ map: drawCellMap(rows), ...options })

export const placeOf = (kind: string, x: number, y: number, radius: number, capacity: number) => ({
  name: kind,
  kind,
  x,
  y,
  radius,
  capacity,
  facing: { x: 0, y: -1 },
})

export function run(crowd: Crowd, seconds: number, afterStep?: () => void) {
  for (let i = 0; i < Math.round(seconds * 10); i++) {
    crowd.step()
    afterStep?.()
  }
}

/** The seconds until something is so. Fails the test if it is not within the limit. */
export function runUntil(crowd: Crowd, isDone: () => boolean, limit: number) {
  let steps = 0
  for (; !isDone() && steps < limit * 10; steps++) crowd.step()
  expect(isDone(), `${isDone} within ${limit} s`).toBe(true)
  return steps / 10
}

export const idsOf = ({ people, idLimit }: Crowd) =>
  Array.from({ length: idLimit }, (_, id) => id).filter((id) => people.entity[id] !== 0)

export const doing = (crowd: Crowd, activity: keyof typeof Activity) =>
  idsOf(crowd).filter((id) => crowd.people.activity[id] === Activity[activity])

export const positionOf = ({ people }: Crowd, id: number) => ({ x: people.x[id], y: people.y[id] })

export const distanceTo = ({ people }: Crowd, id: number, { x, y }: { x: number; y: number }) =>
  Math.hypot(people.x[id] - x, people.y[id] - y)

export const inWalls = (crowd: Crowd) =>
  idsOf(crowd).filter((id) => crowd.map.groundAt(crowd.people.x[id], crowd.people.y[id]) >= Ground.Wall)
