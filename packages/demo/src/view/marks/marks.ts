import type { Point } from '@bt-ecs/sim'
import { COLOURS } from '../../protocol/colourings.ts'
import { type Frame, Kind, Look, lookOf, positionOf } from '../../protocol/frame.ts'
import { floorAt, type StageInfo } from '../../protocol/stage.ts'
import { fillBox, type Pen, stroke, traceCircle } from '../pen.ts'
import { NEAR } from '../people/people.ts'
import { ACCENT, INK, TOWN } from '../scenery/palette.ts'
import { prepareFixtures } from './fixtures.ts'
import { Labels } from './labels.ts'
import { drawMinds } from './minds.ts'
import type { Moment, Notes } from './moment.ts'
import { prepareOverlays } from './overlays.ts'
import { drawPulse } from './pulses.ts'
import { drawSight } from './sight.ts'

/** CSS pixels to a metre from which stairs have room for the name of their floor. */
const NAMED_FROM = 5

/** Lines, rings and labels over the picture. They are few, and a 2D canvas draws them smooth. */
export class Marks {
  readonly #pen: Pen
  readonly #labels = new Labels()
  /** With the ground as it is now, drawn walls included. */
  #stage: StageInfo
  #drawFixtures: ((pen: Pen, pixel: number) => void) | undefined
  #drawOverlays: ((pen: Pen, pixel: number) => void) | undefined
  /** Metres in a CSS pixel. */
  #pixel = 1

  constructor(pen: Pen, stage: StageInfo) {
    this.#pen = pen
    this.#stage = stage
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
    if ((zoom >= NEAR && !frame.minds) || this.#stage.subject) drawSight(pen, this.#stage, moment)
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
      this.#labels.add(at, this.#stage.subject ? 'Target' : 'You', this.#radius() * zoom + 3)
    }
    if (selected) this.#labels.keepClear(positionOf(frame, selected, alpha), this.#radius())
    if (frame.minds) drawMinds(pen, this.#labels, frame.minds, moment)
    if (lookOf(frame, selected, Look.Kind) !== Kind.Nobody)
      this.#ring(positionOf(frame, selected, alpha), ACCENT, 1.25)
    this.#labelWays(moment.floor)
    this.#labels.draw(pen, view, this.#pixel)
    this.#coverOtherFloors(moment)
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

  /** Says where each flight of stairs leads, and what each exit of a building is called. */
  #labelWays(floor: number): void {
    const { floors, stairs, features } = this.#stage
    if (floors.length === 1) return
    for (const { from, to } of stairs)
      for (const [here, there] of [
        [from, to],
        [to, from],
      ]) {
        const other = floorAt(floors, there)
        if (floorAt(floors, here) !== floor || other === floor) continue
        const arrow = other > floor ? '↑' : '↓'
        const middle = { x: (here.x + there.x) / 2, y: here.y }
        this.#labels.add(
          middle,
          this.#pixel > 1 / NAMED_FROM ? arrow : `${arrow} ${floors[other].name}`,
          1.5 / this.#pixel,
        )
      }
    for (const { name, x, y, width, height } of features.exits)
      this.#labels.add({ x: x + width / 2, y: y + height / 2 }, [[name, COLOURS.green]])
  }

  /** Covers the floors that lie before and after the shown one in the map. */
  #coverOtherFloors({ view, floor }: Moment): void {
    const { floors } = this.#stage
    if (floors.length === 1) return
    const { y, height } = floors[floor]
    const [left, width, far] = [view.x - 1, view.width + 2, view.height + 1]
    fillBox(this.#pen, left, y - far, width, far, TOWN.meadow)
    fillBox(this.#pen, left, y + height, width, far, TOWN.meadow)
  }
}
