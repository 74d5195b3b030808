import { type Area, Ground } from '@bt-ecs/sim'
import type { Grid, StageInfo } from '../../protocol/stage.ts'
import { fillBox, type Pen, stroke } from '../pen.ts'
import { paintFurniture } from './furniture.ts'
import { SHADOW, shade, TOWN } from './palette.ts'
import { paving } from './paving.ts'
import { FINE } from './structures.ts'
import type { Painter } from './tiles.ts'

/** Metres. */
const WALL_HEIGHT = 2.5
const RIM = 0.16

/** The cells of one kind in and around an area, as runs along rows. Cells under a pixel are sampled. */
function cellsOf({ width, height, cellSize, ground }: Grid, kind: Ground, area: Area, scale: number): Path2D {
  const stride = Math.ceil(1 / (cellSize * scale))
  const range = (from: number, length: number, count: number) => [
    Math.max(Math.floor((from - 1) / cellSize), 0),
    Math.min(Math.ceil((from + length + 1) / cellSize), count),
  ]
  const [left, right] = range(area.x, area.width, width)
  const [top, bottom] = range(area.y, area.height, height)
  const path = new Path2D()
  for (let row = top; row < bottom; row += stride) {
    for (let column = left; column < right; column += stride) {
      const start = column
      while (column < right && ground[row * width + column] === kind) column += stride
      if (column > start)
        path.rect(start * cellSize, row * cellSize, (column - start) * cellSize, stride * cellSize)
    }
  }
  return path
}

function fillMoved(pen: Pen, path: Path2D, dx: number, dy: number, style: string): void {
  pen.translate(dx, dy)
  pen.fillStyle = style
  pen.fill(path)
  pen.translate(-dx, -dy)
}

/** Paints a map that is only cells, in the town's colours. */
export function cellPainter(stage: StageInfo): Painter {
  const { grid } = stage
  const isCountry = stage.features.places.some(({ kind }) => kind === 'field')
  const stones = paving(0.55)
  const [width, height] = [grid.width * grid.cellSize, grid.height * grid.cellSize]
  return (area) => (pen, scale) => {
    fillBox(pen, 0, 0, width, height, isCountry ? TOWN.lawn : TOWN.street)
    pen.beginPath()
    pen.rect(0, 0, width, height)
    pen.clip()
    pen.fillStyle = stones
    if (scale >= FINE && !isCountry) pen.fill()
    stroke(pen, 4 / scale, shade(TOWN.roofs[0], 10))
    fillMoved(pen, cellsOf(grid, Ground.PanicOnly, area, scale), 0, 0, TOWN.lawn)
    const walls = cellsOf(grid, Ground.Wall, area, scale)
    for (const share of [0.5, 1])
      fillMoved(
        pen,
        walls,
        share * SHADOW.x * WALL_HEIGHT,
        share * SHADOW.y * WALL_HEIGHT,
        'rgb(6 8 20 / 0.25)',
      )
    fillMoved(pen, walls, 0, 0, shade(TOWN.roofs[0], 10))
    // Painting the walls again, a little aside, leaves a lit rim on the side towards the light.
    const rim = Math.max(RIM, 0.7 / scale)
    pen.save()
    pen.clip(walls)
    fillMoved(pen, walls, rim, rim, shade(TOWN.roofs[0], -2))
    pen.restore()
    paintFurniture(pen, stage, area, scale)
  }
}
