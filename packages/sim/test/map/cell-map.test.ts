import { createCellMap, drawCellMap, Ground } from '@bt-ecs/sim'
import { expect, test } from 'vitest'

const rooms = () => drawCellMap(['..#.,.', '..D.,.', '..#.,.', '..#.,#'])
const cell = (x, y) => ({ x, y, width: 1, height: 1 })

test('regions follow doors, walls and panic-only ground', () => {
  const map = rooms()
  const joined = (x, panic = false) => map.regionAt(0.5, 0.5, panic) === map.regionAt(x, 0.5, panic)
  expect([joined(3.5), joined(5.5), joined(5.5, true)]).toEqual([true, false, true])
  map.setDoorOpen('door 1', false)
  expect([joined(3.5), map.groundAt(2.5, 1.5)]).toEqual([false, Ground.ClosedDoor])
  map.setWall(cell(2, 3), false)
  expect(joined(3.5)).toBe(true)
})

test('sight passes open doors, but not walls that touch at a corner', () => {
  const map = rooms()
  expect([map.lineOfSight(0.5, 1.5, 5.5, 1.5), map.lineOfSight(0.5, 0.5, 5.5, 0.5)]).toEqual([true, false])
  expect(map.lineOfSight(0.5, 0.5, Number.NaN, 0.5)).toBe(false)
  expect(drawCellMap(['.#', '#.']).lineOfSight(0.5, 0.5, 1.5, 1.5)).toBe(false)
})

test('finds the nearest open cell', () => {
  expect(rooms().nearestOpen(2.8, 3.5)).toEqual({ x: 3.5, y: 3.5 })
  expect(rooms().nearestOpen(-9, 0.5, { within: 2 })).toBeUndefined()
})

test('saves its changes, and loads them only into the same map', () => {
  const [map, other] = [rooms(), rooms()]
  map.setWall(cell(4, 1), true)
  map.setDoorOpen(0, false)
  other.setWall(cell(0, 0), true)
  other.load(map.save())
  expect(other.ground).toEqual(map.ground)
  const { revision } = other
  other.load(map.save())
  expect(other.revision).toBe(revision)
  expect(() => drawCellMap(['..']).load(map.save())).toThrow(/different map/)
})

test('names what is wrong', () => {
  expect(() => createCellMap({ width: 9000, height: 9000 })).toThrow(/over the limit/)
  expect(() => createCellMap({ width: 2, height: 1, cost: [1, 0] })).toThrow(/cost at column 1, row 0/)
  expect(() => rooms().setDoorOpen('gate', true)).toThrow(/no door "gate".*"door 1"/)
})

test('doors that cover over a million cells are refused before any is laid', () => {
  const doors = [{ name: 'gate', x: 0, y: 0, width: 5000, height: 5000, open: true }]
  expect(() => createCellMap({ width: 5000, height: 5000, features: { doors } })).toThrow(
    'doors[0] "gate" takes the doors over the limit of 1000000 cells',
  )
})
