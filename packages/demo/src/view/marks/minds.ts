import type { Point } from '@bt-ecs/sim'
import { COLOURINGS, COLOURS } from '../../protocol/colourings.ts'
import { positionOf } from '../../protocol/frame.ts'
import type { Minds, Objective, Plan, Query } from '../../protocol/minds.ts'
import { fillPolygon, type Pen, stroke, TURN, traceCircle } from '../pen.ts'
import { ACCENT, INK } from '../scenery/palette.ts'
import type { Labels, Words } from './labels.ts'
import type { Moment } from './moment.ts'

export const CLAIM_COLOUR = COLOURS.pink
const DIM = '#a0a8bc'
/** From a query's lowest score to its highest. It grows lighter all the way, so that it reads without hue. */
export const scoreColour = (share: number): string => `hsl(${160 - 70 * share} 85% ${28 + 48 * share}%)`

/** No person is drawn in this shape. */
const DIAMOND = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
]
/** CSS pixels from a candidate up to its score. */
const SCORE_LIFT = 11
/** How many of a query's best scores are written out. */
const MOST_SCORES = 4

function traceLine(pen: Pen, from: Point, to: Point): void {
  pen.moveTo(from.x, from.y)
  pen.lineTo(to.x, to.y)
}

/** The whole plan, with the present step picked out. */
const wordsOf = ({ goal, steps, done }: Plan): Words => [
  [`${goal}: `, DIM],
  ...steps.map((step, i): [string, string] => [
    i < steps.length - 1 ? `${step} › ` : step,
    i < done ? DIM : i === done ? ACCENT : COLOURS.white,
  ]),
]

function drawQuery(pen: Pen, labels: Labels, { into, candidates }: Query, pixel: number): void {
  const ranked = candidates.filter(({ state }) => state !== 'filtered').sort((a, b) => b.score - a.score)
  const [best, worst] = [ranked[0]?.score, ranked.at(-1)?.score ?? 0]
  const arm = 3 * pixel
  pen.beginPath()
  for (const { x, y } of candidates.filter(({ state }) => state === 'filtered'))
    for (const side of [-arm, arm]) traceLine(pen, { x: x - arm, y: y - side }, { x: x + arm, y: y + side })
  stroke(pen, 4 * pixel, INK)
  stroke(pen, 1.5 * pixel, DIM)
  for (const [rank, candidate] of ranked.entries()) {
    const { x, y, score, state } = candidate
    const share = best > worst ? (score - worst) / (best - worst) : 1
    const half = (4 + 3 * share) * pixel
    fillPolygon(
      pen,
      DIAMOND.map(([dx, dy]) => ({ x: x + dx * half, y: y + dy * half })),
      scoreColour(share),
    )
    stroke(pen, pixel, INK)
    if (state === 'chosen') {
      traceCircle(pen, x, y, 10 * pixel)
      stroke(pen, 2 * pixel, COLOURS.white)
    }
    // The score of one that was outscored is only a bound.
    const words = `${state === 'chosen' ? `${into} ` : ''}${score.toFixed(2)}`
    if (state === 'chosen' || (state === 'scored' && rank < MOST_SCORES))
      labels.add(candidate, [[words, scoreColour(1)]], SCORE_LIFT)
  }
}

/** A half of the ring for each side, broken while the objective is not open to it. */
function drawObjective(
  pen: Pen,
  labels: Labels,
  { name, x, y, radius, sides }: Objective,
  pixel: number,
): void {
  const words: [string, string][] = [[name, COLOURS.white]]
  for (const [i, side] of sides.entries()) {
    if (!side) continue
    const { colour } = COLOURINGS.side[i % COLOURINGS.side.length]
    const isOpen = side.state === 'open'
    const arc = TURN / sides.length
    pen.beginPath()
    pen.arc(x, y, radius, (i - 0.48) * arc, (i + 0.48) * arc)
    pen.setLineDash(isOpen ? [] : [3 * pixel, 6 * pixel])
    stroke(pen, (isOpen ? 3 : 1.5) * pixel, colour)
    if (side.strength) words.push([` ${Math.round(side.strength)}`, colour])
  }
  pen.setLineDash([])
  labels.add({ x, y: y - radius }, words)
}

/** Plans as labels, claims as lines, query scores as diamonds, and objectives as rings. */
export function drawMinds(
  pen: Pen,
  labels: Labels,
  minds: Minds,
  { frame, alpha, zoom, selected }: Moment,
): void {
  const pixel = 1 / zoom
  const whereIs = (entity: number) => positionOf(frame, entity, alpha)
  const lift = Math.max(0.7 * zoom, 10)
  const own = minds.plans.find(({ entity }) => entity === selected)
  if (own) labels.add(whereIs(selected), wordsOf(own), lift + 4)
  for (const objective of minds.objectives) drawObjective(pen, labels, objective, pixel)
  for (const { entity, at } of minds.claims) {
    const isOwn = entity === selected
    pen.beginPath()
    traceLine(pen, whereIs(entity), at)
    stroke(pen, (isOwn ? 2.5 : 1) * pixel, `${CLAIM_COLOUR}${isOwn ? '' : selected ? '38' : '80'}`)
    traceCircle(pen, at.x, at.y, Math.max(0.32, 2.5 * pixel))
    stroke(pen, 1.5 * pixel, CLAIM_COLOUR)
  }
  if (minds.goal) {
    pen.beginPath()
    traceLine(pen, whereIs(selected), minds.goal)
    pen.setLineDash([2 * pixel, 6 * pixel])
    stroke(pen, 2 * pixel, ACCENT)
    pen.setLineDash([])
  }
  for (const query of minds.queries) drawQuery(pen, labels, query, pixel)
  for (const { entity, steps, done } of minds.plans)
    if (entity !== selected && steps[done]) labels.add(whereIs(entity), steps[done], lift)
}
