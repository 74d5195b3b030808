import type { Point } from '@bt-ecs/sim'
import { COLOURS } from '../../protocol/colourings.ts'
import { type Frame, Kind, Look, lookOf, positionOf } from '../../protocol/frame.ts'
import type { StageInfo } from '../../protocol/stage.ts'
import { createPen, fillBox, type Pen, stroke, traceCircle } from '../pen.ts'
import { NEAR } from '../people/people.ts'
import { ACCENT, INK } from '../scenery/palette.ts'
import { prepareFixtures } from './fixtures.ts'
import type { Moment, Notes } from './moment.ts'
import { prepareOverlays } from './overlays.ts'
import { drawPulse } from './pulses.ts'
import { drawSight } from './sight.ts'

/** CSS pixels. */
const LABEL = { width: 56, height: 20 }

/** Lines, rings and labels over the picture. They are few, and a 2D canvas draws them smooth. */
export class Marks {
  readonly #pen: Pen
  readonly #playersName: OffscreenCanvas
  /** With the ground as it is now, drawn walls included. */
  #stage: StageInfo
  #drawFixtures: ((pen: Pen, pixel: number) => void) | undefined
  #drawOverlays: ((pen: Pen, pixel: number) => void) | undefined
  /** Metres in a CSS pixel. */
  #pixel = 1

  constructor(pen: Pen, stage: StageInfo) {
    this.#pen = pen
    this.#stage = stage
    this.#playersName = lettering(stage.subject ? 'Target' : 'You')
  }

  show(frame: Frame): void {
    this.#drawOverlays = prepareOverlays(frame)
    if (!frame.terrain) return
    this.#stage = { ...this.#stage, grid: { ...this.#stage.grid, ground: frame.terrain.ground } }
    this.#drawFixtures = prepareFixtures(this.#stage, frame.terrain)
  }

  draw(moment: Moment): void {
    const { frame, alpha, view, zoom, selected } = moment
    const pen = this.#pen
    const scale = pen.canvas.width / view.width
    this.#pixel = 1 / zoom
    pen.reset()
    pen.setTransform(scale, 0, 0, scale, -view.x * scale, -view.y * scale)
    pen.lineJoin = pen.lineCap = 'round'
    if (zoom >= NEAR || this.#stage.subject) drawSight(pen, this.#stage, moment)
    this.#drawFixtures?.(pen, this.#pixel)
    this.#drawOverlays?.(pen, this.#pixel)
    const step = frame.step - (1 - alpha) * frame.stepsRun
    for (const pulse of frame.pulses) drawPulse(pen, pulse, step, this.#pixel)
    this.#drawShots(frame, alpha, step)
    for (const entity of frame.cast) this.#drawBadges(frame, entity, alpha, zoom >= NEAR)
    this.#drawNotes(moment.notes)
    if (frame.player) {
      const at = positionOf(frame, frame.player, alpha)
      this.#ring(at, COLOURS.white, 1)
      this.#label(at)
    }
    if (lookOf(frame, selected, Look.Kind) !== Kind.Nobody)
      this.#ring(positionOf(frame, selected, alpha), ACCENT, 1.25)
  }

  #drawNotes({ goal, stroke: wall }: Notes): void {
    const pen = this.#pen
    if (wall) {
      pen.beginPath()
      for (const { x, y } of [wall.points[0], ...wall.points]) pen.lineTo(x, y)
      stroke(pen, Math.max(wall.width, 3 * this.#pixel), wall.isErasing ? '#ffffff55' : `${ACCENT}bb`)
    }
    if (!goal) return
    const arm = 6 * this.#pixel
    pen.beginPath()
    for (const side of [-arm, arm]) {
      pen.moveTo(goal.x - arm, goal.y - side)
      pen.lineTo(goal.x + arm, goal.y + side)
    }
    stroke(pen, 6 * this.#pixel, INK)
    stroke(pen, 2.5 * this.#pixel, goal.isOutOfReach ? COLOURS.orange : COLOURS.white)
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
  const pen = createPen(2 * LABEL.width, 2 * LABEL.height)
  Object.assign(pen, { font: '600 24px system-ui, sans-serif', textAlign: 'center', lineJoin: 'round' })
  Object.assign(pen, { lineWidth: 8, strokeStyle: INK, fillStyle: COLOURS.white })
  pen.strokeText(text, LABEL.width, 26)
  pen.fillText(text, LABEL.width, 26)
  return pen.canvas
}
