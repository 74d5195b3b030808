import { Move } from '@bt-ecs/sim'
import { expect, test } from 'vitest'
import { createGame, field } from './support.ts'

test('two streams cross a square as fast at 30 Hz as at 10, and nobody walks through another', () => {
  const [slow, fast] = [10, 30].map((hz) => {
    const { crowd, spawn } = createGame({ hz, map: field(30) })
    const all = Array.from({ length: 200 }, (_, i) => {
      const [along, across] = [1 + (i % 10) * 0.7, 11 + Math.floor((i % 100) / 10) * 0.7]
      const eid = spawn(i < 100 ? { x: along, y: across } : { x: across, y: along })
      crowd.moveTo(eid, i < 100 ? { x: along + 21, y: across } : { x: across, y: along + 21 })
      return eid
    })
    let seconds = 0
    while (all.some((eid) => crowd.moveOf(eid) === Move.Going)) {
      crowd.step()
      seconds += all.filter((eid) => crowd.moveOf(eid) === Move.Going).length / hz
      expect(all.filter((eid) => crowd.find.nearest(eid, 0.3) !== 0)).toEqual([])
    }
    expect(all.filter((eid) => crowd.moveOf(eid) === Move.Arrived).length).toBeGreaterThan(190)
    return seconds
  })
  expect(Math.abs(fast / slow - 1)).toBeLessThan(0.15)
})
