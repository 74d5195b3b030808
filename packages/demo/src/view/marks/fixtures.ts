import type { Area } from '@bt-ecs/sim'
import { COLOURS } from '../../protocol/colourings.ts'
import type { Terrain } from '../../protocol/frame.ts'
import type { StageInfo } from '../../protocol/stage.ts'
import { fillBox, type Pen, stroke } from '../pen.ts'
import { shade, TOWN } from '../scenery/palette.ts'

const WARNING = '#ffb454'

function drawDoor(pen: Pen, { x, y, width, height }: Area, isOpen: boolean, pixel: number): void {
  const [length, depth] = [Math.max(width, height), Math.min(width, height)]
  pen.save()
  pen.translate(x + width / 2, y + height / 2)
  if (height > width) pen.rotate(Math.PI / 2)
  pen.beginPath()
  pen.rect(-length / 2, -depth / 2, length, depth)
  if (isOpen) {
    pen.setLineDash([4 * pixel, 4 * pixel])
    stroke(pen, pixel, 'rgb(255 214 150 / 0.55)')
  } else {
    fillBox(pen, -length / 2, -depth / 2, length, depth, shade(TOWN.wood, -8))
    stroke(pen, 2 * pixel, WARNING)
    pen.clip()
    pen.beginPath()
    for (let at = -length / 2 - depth; at < length / 2; at += 0.8 * depth) {
      pen.moveTo(at, depth / 2)
      pen.lineTo(at + depth, -depth / 2)
    }
    stroke(pen, 0.2 * depth, WARNING)
  }
  pen.restore()
}

/** Gives the way to draw what a map has besides scenery: exits, doors, and walls that were drawn. */
export function prepareFixtures({ grid, features }: StageInfo, { doors, edits }: Terrain) {
  const { width, cellSize } = grid
  const walls = new Path2D()
  for (const cell of edits)
    walls.rect((cell % width) * cellSize, Math.floor(cell / width) * cellSize, cellSize, cellSize)
  return (pen: Pen, pixel: number): void => {
    for (const { x, y, width, height } of features.exits)
      fillBox(pen, x, y, width, height, `${COLOURS.green}55`)
    for (const [i, door] of features.doors.entries()) drawDoor(pen, door, doors[i] === 1, pixel)
    // Filling over the strokes leaves only the outline of the whole.
    stroke(pen, 3 * pixel, WARNING, walls)
    pen.fillStyle = shade(TOWN.wood, -4)
    pen.fill(walls)
  }
}
