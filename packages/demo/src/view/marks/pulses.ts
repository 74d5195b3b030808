import type { Point } from '@bt-ecs/sim'
import { HZ } from '@bt-ecs/sim'
import { COLOURS } from '../../protocol/colourings.ts'
import type { Pulse } from '../../protocol/frame.ts'
import { fade, fillCircle, type Pen, stroke, traceCircle } from '../pen.ts'
import { ACCENT, INK } from '../scenery/palette.ts'

const PULSE_COLOURS: Record<string, string> = {
  attract: '233 166 212',
  alert: '245 228 60',
  avoid: '245 228 60',
}
/** Seconds in which a pulse's ring spreads. */
const RING_SECONDS = 0.9

/** A spreading ring, as it is at `step`, which need not be whole. `pixel` is in metres. */
export function drawPulse(
  pen: Pen,
  { kind, position, radius, from, to }: Pulse,
  step: number,
  pixel: number,
): void {
  const { x, y } = position
  const rgb = PULSE_COLOURS[kind] ?? '255 120 60'
  const age = Math.max(step - from, 0) / HZ / RING_SECONDS
  if (age < 1) {
    const reach = radius * (1 - 0.94 * (1 - age) ** 3)
    fillCircle(pen, x, y, reach, fade(pen, x, y, reach, rgb, 0.55 * (1 - age)))
    stroke(pen, 2.5 * pixel, `rgb(${rgb} / ${1 - age})`)
  }
  if (kind === 'attract' && step <= to) drawAct(pen, position, step, pixel)
}

/** A juggler in a pool of light, seen from above in a top hat. */
function drawAct(pen: Pen, { x, y }: Point, step: number, pixel: number): void {
  const size = Math.max(0.75, 7 * pixel)
  fillCircle(pen, x, y, 7 * size, fade(pen, x, y, 7 * size, PULSE_COLOURS.attract, 0.45))
  pen.beginPath()
  pen.moveTo(x - 0.35 * size, y)
  pen.lineTo(x + 0.35 * size, y)
  stroke(pen, 0.4 * size, COLOURS.wine)
  fillCircle(pen, x, y, 0.28 * size, INK)
  traceCircle(pen, x, y, 0.16 * size)
  stroke(pen, 0.05 * size, ACCENT)
  for (const [ball, colour] of [COLOURS.yellow, COLOURS.sky, COLOURS.orange].entries()) {
    const angle = 0.5 * step + (ball * 2 * Math.PI) / 3
    fillCircle(pen, x + size * Math.cos(angle), y + size * Math.sin(angle), 0.15 * size, colour)
  }
}
