import { COLOURS } from '../../protocol/colourings.ts'
import type { Field, Frame } from '../../protocol/frame.ts'
import { createPen, type Pen, stroke, traceCircle } from '../pen.ts'

/** A scale that grows lighter all the way, so that it reads without hue. */
export const DENSITY_SCALE = [
  { perSquareMetre: 0, rgba: [60, 30, 130, 0] },
  { perSquareMetre: 0.25, rgba: [96, 50, 170, 150] },
  { perSquareMetre: 0.5, rgba: [190, 60, 140, 175] },
  { perSquareMetre: 1, rgba: [250, 130, 70, 190] },
  { perSquareMetre: 2, rgba: [255, 245, 170, 210] },
]
export const FLOW_COLOUR = '#7fe3ff'

function densityImage({ columns, rows, values }: Field): OffscreenCanvas {
  const image = new ImageData(columns, rows)
  for (let cell = 0; cell < values.length; cell++) {
    let stop = 1
    while (stop < DENSITY_SCALE.length - 1 && DENSITY_SCALE[stop].perSquareMetre < values[cell]) stop++
    const [low, high] = [DENSITY_SCALE[stop - 1], DENSITY_SCALE[stop]]
    const share = Math.min(
      (values[cell] - low.perSquareMetre) / (high.perSquareMetre - low.perSquareMetre),
      1,
    )
    for (let i = 0; i < 4; i++) image.data[4 * cell + i] = low.rgba[i] + share * (high.rgba[i] - low.rgba[i])
  }
  const pen = createPen(columns, rows)
  pen.putImageData(image, 0, 0)
  return pen.canvas
}

function flowArrows({ x, y, spacing, columns, values }: Field): Path2D {
  const path = new Path2D()
  for (let cell = 0; 2 * cell < values.length; cell++) {
    const [dx, dy] = [values[2 * cell] * 0.34 * spacing, values[2 * cell + 1] * 0.34 * spacing]
    if (!dx && !dy) continue
    const [atX, atY] = [x + (cell % columns) * spacing, y + Math.floor(cell / columns) * spacing]
    path.moveTo(atX - dx, atY - dy)
    path.lineTo(atX + dx, atY + dy)
    path.moveTo(atX + 0.3 * dx - 0.5 * dy, atY + 0.3 * dy + 0.5 * dx)
    path.lineTo(atX + dx, atY + dy)
    path.lineTo(atX + 0.3 * dx + 0.5 * dy, atY + 0.3 * dy - 0.5 * dx)
  }
  return path
}

/** Does the work for a frame's overlays once, and gives the way to draw them. `pixel` is in metres. */
export function prepareOverlays(frame: Frame): (pen: Pen, pixel: number) => void {
  const { density, flow } = frame
  const image = density && densityImage(density)
  const arrows = flow && flowArrows(flow)
  return (pen, pixel) => {
    if (density && image) {
      const { x, y, spacing, columns, rows } = density
      pen.drawImage(image, x - spacing / 2, y - spacing / 2, columns * spacing, rows * spacing)
    }
    if (arrows) {
      stroke(pen, 4 * pixel, 'rgb(10 12 26 / 0.7)', arrows)
      stroke(pen, 1.6 * pixel, FLOW_COLOUR, arrows)
    }
    if (frame.colouring !== 'tier') return
    for (const { x, y } of frame.focus) {
      traceCircle(pen, x, y, 4 * pixel)
      stroke(pen, 2 * pixel, COLOURS.white)
    }
  }
}
