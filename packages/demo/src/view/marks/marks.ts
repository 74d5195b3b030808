import type { Area, Point } from '@bt-ecs/sim'
import { type Frame, HZ, headingOf, Kind, Look, lookOf, type Pulse, positionOf } from '../../shared/frame.ts'
import { COLOURS } from '../../shared/keys.ts'
import type { Grid, Stage } from '../../shared/stage.ts'
import { fade, fillBox, fillCircle, type Pen, stroke, touches, traceCircle } from '../pen.ts'
import { NEAR } from '../people/people.ts'
import { prepareFixtures } from './fixtures.ts'
import { prepareOverlays } from './overlays.ts'
import { drawSight } from './sight.ts'

const INK = '#0d1020'
const ACCENT = '#ffc857'
const PULSE_COLOURS: Record<string, string> = {
  attract: '233 166 212',
  alert: '245 228 60',
  avoid: '245 228 60',
}
/** CSS pixels. */
const LABEL = { width: 56, height: 20 }
/** Seconds in which a pulse's ring spreads. */
const RING_SECONDS = 0.9
/** More cones than this would be a haze, so only those nearest the middle of the view are drawn. */
const MOST_CONES = 20

/** Lines, rings and labels over the picture. They are few, and a 2D canvas draws them smooth. */
export class Marks {
  readonly #pen: Pen
  readonly #stage: Stage
  readonly #playersName: OffscreenCanvas
  #grid: Grid
  #drawFixtures: ((pen: Pen, pixel: number) => void) | undefined
  #drawOverlays: ((pen: Pen, pixel: number) => void) | undefined
  /** Metres in a CSS pixel. */
  #pixel = 1

  constructor(pen: Pen, stage: Stage) {
    this.#pen = pen
    this.#stage = stage
    this.#playersName = lettering(stage.subject ? 'Target' : 'You')
    this.#grid = stage.grid
  }

  show(frame: Frame): void {
    this.#drawOverlays = prepareOverlays(frame)
    if (!frame.terrain) return
    this.#grid = { ...this.#grid, ground: frame.terrain.ground }
    this.#drawFixtures = prepareFixtures(this.#stage, frame.terrain)
  }

  draw(frame: Frame, alpha: number, view: Area, zoom: number, selected: number): void {
    const pen = this.#pen
    const scale = pen.canvas.width / view.width
    this.#pixel = 1 / zoom
    pen.reset()
    pen.setTransform(scale, 0, 0, scale, -view.x * scale, -view.y * scale)
    pen.lineJoin = pen.lineCap = 'round'
    if (zoom >= NEAR || this.#stage.subject) this.#drawCones(frame, alpha, view, selected)
    this.#drawFixtures?.(pen, this.#pixel)
    this.#drawOverlays?.(pen, this.#pixel)
    const step = frame.step - (1 - alpha) * frame.stepsRun
    for (const pulse of frame.pulses) this.#drawPulse(pulse, step)
    this.#drawShots(frame, alpha, step)
    for (const entity of frame.cast) this.#drawBadges(frame, entity, alpha, zoom >= NEAR)
    if (frame.player) {
      const at = positionOf(frame, frame.player, alpha)
      this.#ring(at, COLOURS.white, 1)
      this.#label(at)
    }
    if (lookOf(frame, selected, Look.Kind) !== Kind.Nobody)
      this.#ring(positionOf(frame, selected, alpha), ACCENT, 1.25)
  }

  #drawCones(frame: Frame, alpha: number, view: Area, selected: number): void {
    const { sight } = this.#stage
    const offCentre = ({ x, y }: Point) =>
      Math.hypot(x - view.x - view.width / 2, y - view.y - view.height / 2)
    const guards = frame.cast
      .filter(
        (entity) => lookOf(frame, entity, Look.Kind) === Kind.Guard && lookOf(frame, entity, Look.Health) > 0,
      )
      .map((entity) => ({ entity, at: positionOf(frame, entity, alpha) }))
      .filter(({ at }) => touches(view, at.x, at.y, sight.range))
      .sort((a, b) => offCentre(a.at) - offCentre(b.at))
      .filter(({ entity }, rank) => rank < MOST_CONES || entity === selected)
    for (const [rank, { entity, at }] of guards.entries()) {
      // The cones of a squad overlap, and share one cone's worth of light.
      const company = guards.filter((other) => Math.hypot(other.at.x - at.x, other.at.y - at.y) < 5).length
      const strength = entity === selected ? 0.4 : (0.3 / company) * Math.min((MOST_CONES - rank) / 5, 1)
      const cone = { at, heading: headingOf(frame, entity, alpha), alpha: strength }
      drawSight(this.#pen, this.#grid, sight, cone)
    }
  }

  #drawPulse({ kind, position: { x, y }, radius, from, to }: Pulse, step: number): void {
    const pen = this.#pen
    const rgb = PULSE_COLOURS[kind] ?? '255 120 60'
    const age = Math.max(step - from, 0) / HZ / RING_SECONDS
    if (age < 1) {
      const reach = radius * (1 - 0.94 * (1 - age) ** 3)
      fillCircle(pen, x, y, reach, fade(pen, x, y, reach, rgb, 0.55 * (1 - age)))
      stroke(pen, 2.5 * this.#pixel, `rgb(${rgb} / ${1 - age})`)
    }
    if (kind !== 'attract' || step > to) return
    // A street act: a juggler in a pool of light, seen from above in a top hat.
    const size = Math.max(0.75, 7 * this.#pixel)
    fillCircle(pen, x, y, 7 * size, fade(pen, x, y, 7 * size, rgb, 0.45))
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

  /** A tracer on its way from each gun. */
  #drawShots(frame: Frame, alpha: number, step: number): void {
    const pen = this.#pen
    pen.beginPath()
    for (const { entity, x, y } of frame.shots) {
      const from = positionOf(frame, entity, alpha)
      const start = 0.1 + 0.7 * ((step / 3 + entity * 0.37) % 1)
      pen.moveTo(from.x + (x - from.x) * start, from.y + (y - from.y) * start)
      pen.lineTo(from.x + (x - from.x) * (start + 0.2), from.y + (y - from.y) * (start + 0.2))
    }
    stroke(pen, 1.5 * this.#pixel, '#fff1b8')
  }

  #drawBadges(frame: Frame, entity: number, alpha: number, isNear: boolean): void {
    const health = lookOf(frame, entity, Look.Health)
    const isPossessed = lookOf(frame, entity, Look.Kind) === Kind.Possessed
    if (!isNear || (!isPossessed && health >= 100)) return
    const at = positionOf(frame, entity, alpha)
    if (isPossessed) {
      traceCircle(this.#pen, at.x, at.y, 0.52)
      stroke(this.#pen, 1.25 * this.#pixel, `${COLOURS.sky}b0`)
    }
    if (health >= 100 || health === 0) return
    const [width, height] = [Math.max(1, 12 * this.#pixel), 3 * this.#pixel]
    fillBox(this.#pen, at.x - width / 2, at.y + 0.75 * width, width, height, INK)
    fillBox(this.#pen, at.x - width / 2, at.y + 0.75 * width, (width * health) / 100, height, COLOURS.white)
  }

  #radius(): number {
    return Math.max(0.55, (this.#stage.subject ? 16 : 7) * this.#pixel)
  }

  #ring({ x, y }: Point, colour: string, size: number): void {
    traceCircle(this.#pen, x, y, size * this.#radius())
    stroke(this.#pen, 4.5 * this.#pixel, INK)
    stroke(this.#pen, 2 * this.#pixel, colour)
  }

  #label({ x, y }: Point): void {
    const [width, height] = [LABEL.width * this.#pixel, LABEL.height * this.#pixel]
    this.#pen.drawImage(this.#playersName, x - width / 2, y - this.#radius() - height, width, height)
  }
}

/** Text is set once, since choosing a font makes the browser work out the page's styles. */
function lettering(text: string): OffscreenCanvas {
  const canvas = new OffscreenCanvas(2 * LABEL.width, 2 * LABEL.height)
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D
  Object.assign(pen, { font: '600 24px system-ui, sans-serif', textAlign: 'center', lineJoin: 'round' })
  Object.assign(pen, { lineWidth: 8, strokeStyle: INK, fillStyle: COLOURS.white })
  pen.strokeText(text, LABEL.width, 26)
  pen.fillText(text, LABEL.width, 26)
  return canvas
}
