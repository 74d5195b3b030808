import { APRON, heightOf, MAX_FLOORS, pitchOf } from '../floors/plan.ts'
import { checkMapSize, widen } from '../map/cells.ts'
import { Ground } from '../map/index.ts'
import { SIGHT } from '../walking/measures.ts'
import type { Chart } from './charts.ts'
import { columnBeside, NONE, type Surface } from './surface.ts'

/** Puts each chart on the first floor where it is out of sight of the others, and returns those floors. */
function chooseFloors(surface: Surface, charts: readonly Chart[], cellSize: number): number[] {
  const { width, rows, column } = surface
  const margin = Math.ceil(SIGHT / cellSize)
  const taken: Uint8Array[] = []
  return charts.map(({ home, apron }) => {
    const columns = [...home, ...apron].map((span) => column[span])
    let floor = taken.findIndex((isTaken) => columns.every((each) => !isTaken[each]))
    if (floor < 0) floor = taken.push(new Uint8Array(width * rows)) - 1
    if (floor >= MAX_FLOORS)
      throw new RangeError(`The mesh needs more than the limit of ${MAX_FLOORS} floors`)
    checkMapSize(width, heightOf(taken.length, rows, cellSize))
    const isTaken = taken[floor]
    for (const each of columns) isTaken[each] = 1
    const rim = columns.filter((each) =>
      [0, 1, 2, 3].some((side) => !isTaken[columnBeside(surface, each, side)]),
    )
    for (const each of rim) {
      const [left, top] = [each % width, Math.floor(each / width)]
      const box = widen({ left, top, right: left + 1, bottom: top + 1 }, margin, {
        width,
        height: rows,
        cellSize,
      })
      for (let row = box.top; row < box.bottom; row++)
        isTaken.fill(1, row * width + box.left, row * width + box.right)
    }
    return floor
  })
}

/** Lays the charts out as floors. `floorOf` gives the floor that each span is at home on. */
export function pack(surface: Surface, charts: readonly Chart[], cellSize: number) {
  const { width, rows, column } = surface
  const floors = chooseFloors(surface, charts, cellSize)
  const floorCount = floors.reduce((most, floor) => Math.max(most, floor + 1), 0)
  const height = heightOf(floorCount, rows, cellSize)
  const stride = pitchOf(rows, cellSize) * width
  const ground = new Uint8Array(width * height).fill(Ground.Wall)
  const heights = new Float32Array(ground.length).fill(NaN)
  const twins = new Uint8Array(ground.length)
  const floorOf = new Int8Array(column.length).fill(NONE)
  const lay = (span: number, floor: number) => {
    ground[floor * stride + column[span]] = Ground.Open
    heights[floor * stride + column[span]] = surface.height[span]
  }
  for (const [i, { home }] of charts.entries())
    for (const span of home) {
      lay(span, floors[i])
      floorOf[span] = floors[i]
    }
  for (const [i, { apron }] of charts.entries())
    for (const span of apron) {
      lay(span, floors[i])
      twins[floors[i] * stride + column[span]] = APRON + floorOf[span] + 1
      twins[floorOf[span] * stride + column[span]] ||= floors[i] + 1
    }
  const hasSeams = charts.some(({ apron }) => apron.length > 0)
  return {
    cells: { width, height, rows, floorCount, ground, heights, twins: hasSeams ? twins : undefined },
    floorOf,
  }
}
