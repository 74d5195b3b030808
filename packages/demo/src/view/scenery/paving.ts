import { createPen } from '../pen.ts'
import { TOWN, vary } from './palette.ts'

const PIXELS = 256
const STONES = 8

/** Rows of stones to lay over a flat colour, each `metres` across. */
export function paving(metres: number): CanvasPattern {
  const pen = createPen(PIXELS, PIXELS)
  const size = PIXELS / STONES
  pen.strokeStyle = TOWN.joint
  pen.lineWidth = 1.5
  for (let row = 0; row < STONES; row++) {
    for (let column = -1; column < STONES; column++) {
      pen.beginPath()
      pen.roundRect((column + (row % 2) / 2) * size + 1, row * size + 1, size - 2, size - 2, 5)
      pen.fillStyle = `rgb(190 200 255 / ${0.035 * vary(0.6180339, row * STONES + ((column + STONES) % STONES))})`
      pen.fill()
      pen.stroke()
    }
  }
  const pattern = pen.createPattern(pen.canvas, 'repeat') as CanvasPattern
  pattern.setTransform(new DOMMatrix().scale(metres / size))
  return pattern
}
