import { createCellMap, Ground } from '@bt-ecs/sim'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const [WIDTH, HEIGHT, CELL] = [70, 9, 0.5]

/** Whether a line meets a cell that is grown by `margin` metres on every side. */
function meets([x0, y0, x1, y1], [column, row], margin) {
  let [enters, leaves] = [0, 1]
  for (const [from, to, cell] of [
    [x0, x1, column],
    [y0, y1, row],
  ]) {
    const ends = [cell * CELL - margin, (cell + 1) * CELL + margin].map((side) => (side - from) / (to - from))
    enters = Math.max(enters, Math.min(...ends))
    leaves = Math.min(leaves, Math.max(...ends))
  }
  return enters <= leaves
}

test('sight is blocked by exactly the walls that a line crosses, both ways, as walls come and go', () => {
  const cell = fc.tuple(fc.nat(WIDTH - 1), fc.nat(HEIGHT - 1))
  const along = (cells: number) => fc.nat(8 * cells - 1).map((eighths) => (eighths * CELL) / 8)
  const line = fc.tuple(along(WIDTH), along(HEIGHT), along(WIDTH), along(HEIGHT))
  const map = createCellMap({ width: WIDTH, height: HEIGHT, cellSize: CELL })
  const setWalls = (cells, solid: boolean) => {
    for (const [column, row] of cells)
      map.setWall({ x: column * CELL, y: row * CELL, width: 0, height: 0 }, solid)
  }
  const agrees = fc.property(
    fc.array(cell, { maxLength: 25, size: 'max' }),
    line,
    (walls, [x0, y0, x1, y1]) => {
      setWalls(walls, true)
      const isClear = map.lineOfSight(x0, y0, x1, y1)
      const isClearBack = map.lineOfSight(x1, y1, x0, y0)
      setWalls(walls, false)
      // A line that only touches a wall may go either way.
      const margin = isClear ? -1e-6 : 1e-6
      expect(walls.some((wall) => meets([x0, y0, x1, y1], wall, margin))).toBe(!isClear)
      expect(isClearBack).toBe(isClear)
    },
  )
  fc.assert(agrees, { seed: 1, numRuns: 3000 })
  expect(map.ground.every((ground) => ground === Ground.Open)).toBe(true)
})

test('no line slips between walls that touch at a corner', () => {
  const map = createCellMap({ width: 40, height: 40 })
  for (let i = 0; i < 40; i++) map.setWall({ x: i, y: 39 - i, width: 0, height: 0 }, true)
  for (let dx = 1; dx < 15; dx++)
    for (let dy = 1; dy < 15; dy++) expect(map.lineOfSight(20 - dx, 20 - dy, 20 + dx, 20 + dy)).toBe(false)
})
