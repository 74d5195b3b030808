import type { OutlinedScenery, Point, RoundScenery, Scenery } from '@bt-ecs/sim'
import {
  fillBox,
  fillCircle,
  fillPolygon,
  type Pen,
  stroke,
  TURN,
  traceCircle,
  tracePolygon,
} from '../pen.ts'
import { choose, type Hsl, shade, TOWN, vary } from './palette.ts'

/** Pixels to a metre from which tiles, planks and the like are worth drawing. */
export const FINE = 9
/** Below this many, one tile holds thousands of shapes of a few pixels, and each gets a single fill. */
export const COARSE = 1

/** Draws a shape about its own centre, with x along its front and y the way that it faces. */
function inOwnFrame(pen: Pen, shape: OutlinedScenery, draw: (halfWidth: number, halfDepth: number) => void) {
  const [halfWidth, halfDepth] = halfSizeOf(shape)
  pen.save()
  pen.transform(shape.facing.y, -shape.facing.x, shape.facing.x, shape.facing.y, shape.x, shape.y)
  draw(halfWidth, halfDepth)
  pen.restore()
}

function halfSizeOf({ outline, facing, x, y }: OutlinedScenery): number[] {
  const reach = (dx: number, dy: number) =>
    Math.max(...outline.map((corner) => Math.abs((corner.x - x) * dx + (corner.y - y) * dy)))
  return [reach(facing.y, -facing.x), reach(facing.x, facing.y)]
}

const between = (a: Point, b: Point, share: number) => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
})

/** One slope of a roof, lit by the way that its eave faces. */
function slope(pen: Pen, [a, b, ridgeB, ridgeA]: Point[], colour: Hsl, scale: number): void {
  const light = (0.8 * (b.x - a.x) - 0.6 * (b.y - a.y)) / (Math.hypot(b.x - a.x, b.y - a.y) || 1)
  fillPolygon(pen, [a, b, ridgeB, ridgeA], shade(colour, 5.5 * light))
  stroke(pen, Math.max(0.1, 0.5 / scale), shade(colour, 5.5 * light + 2))
  if (scale < FINE) return
  const courses = Math.round(Math.hypot(a.x - ridgeA.x, a.y - ridgeA.y) / 0.75)
  pen.beginPath()
  for (let course = 1; course < courses; course++) {
    const [from, to] = [between(a, ridgeA, course / courses), between(b, ridgeB, course / courses)]
    pen.moveTo(from.x, from.y)
    pen.lineTo(to.x, to.y)
  }
  stroke(pen, 0.06, TOWN.joint)
}

function building(pen: Pen, shape: OutlinedScenery, scale: number): void {
  const { outline, facing, x, y, variant } = shape
  const colour = choose(TOWN.roofs, variant)
  const [halfWidth, halfDepth] = halfSizeOf(shape)
  const ridge = Math.max(halfWidth - 0.8 * halfDepth, 0.1 * halfWidth)
  const onRidge = (corner: Point) => {
    const along = Math.max(-ridge, Math.min(ridge, (corner.x - x) * facing.y - (corner.y - y) * facing.x))
    return { x: x + along * facing.y, y: y - along * facing.x }
  }
  for (const [i, a] of outline.entries()) {
    const b = outline[(i + 1) % outline.length]
    slope(pen, [a, b, onRidge(b), onRidge(a)], colour, scale)
  }
  tracePolygon(pen, outline)
  stroke(pen, 0.22, shade(colour, -13))
  if (scale < 3 || halfDepth < 3) return
  inOwnFrame(pen, shape, () => {
    const at = (vary(variant, 1) - 0.5) * 2 * ridge
    fillBox(pen, at - 0.55, 0.5, 1.1, 0.8, shade(TOWN.stone, -2))
    fillBox(pen, at - 0.35, 0.7, 0.7, 0.4, shade(TOWN.stone, -24))
    if (vary(variant, 2) < 0.45)
      fillBox(pen, -at - 0.35, -0.5 * halfDepth, 0.7, 0.9, `rgb(${TOWN.lamplight} / 0.55)`)
  })
}

function wall(pen: Pen, shape: OutlinedScenery): void {
  inOwnFrame(pen, shape, (w, d) => {
    fillBox(pen, -w, -d, 2 * w, 2 * d, shade(TOWN.stone))
    fillBox(pen, -w, 0.3 - d, 2 * w, 2 * d - 0.8, shade(TOWN.stone, -7))
    for (let at = -w; at < w - 1; at += 1.8) fillBox(pen, at, d - 0.55, 1, 0.55, shade(TOWN.stone, 9))
  })
}

function tower(pen: Pen, { x, y, radius }: RoundScenery): void {
  fillCircle(pen, x, y, radius, shade(TOWN.stone, 4))
  const eave = (i: number) => ({
    x: x + 0.82 * radius * Math.cos((i * TURN) / 8),
    y: y + 0.82 * radius * Math.sin((i * TURN) / 8),
  })
  for (let i = 0; i < 8; i++) slope(pen, [eave(i), eave(i + 1), { x, y }, { x, y }], TOWN.roofs[0], 4)
}

function stall(pen: Pen, shape: OutlinedScenery): void {
  const cloth = choose(TOWN.cloths, shape.variant)
  inOwnFrame(pen, shape, (w, d) => {
    const stripe = (2 * w - 0.2) / 7
    fillBox(pen, 0.15 - w, 0, 2 * w - 0.3, d, shade(TOWN.wood, 6))
    for (let i = 0; i < 7; i++) {
      const left = 0.1 - w + i * stripe
      const colour = i % 2 ? TOWN.canvas : cloth
      fillCircle(
        pen,
        left + stripe / 2,
        d - 0.17,
        0.1,
        shade(choose(TOWN.cloths, vary(shape.variant, i)), 14),
      )
      fillCircle(pen, left + stripe / 2, d - 0.55, stripe / 2, shade(colour))
      fillBox(pen, left, -d, stripe, 2 * d - 0.55, shade(colour))
    }
    fillBox(pen, 0.1 - w, -d, 2 * w - 0.2, 0.7 * d, 'rgb(10 12 26 / 0.25)')
  })
}

function bench(pen: Pen, shape: OutlinedScenery): void {
  inOwnFrame(pen, shape, (w, d) => {
    fillBox(pen, -w, -d, 2 * w, 2 * d, shade(TOWN.wood, -10))
    for (let slat = 0; slat < 3; slat++)
      fillBox(pen, -w, -d + slat * 0.7 * d, 2 * w, 0.55 * d, shade(TOWN.wood, slat ? 6 : 14))
  })
}

function stage(pen: Pen, shape: OutlinedScenery): void {
  const curtain = choose([TOWN.cloths[0], TOWN.cloths[3]], shape.variant)
  inOwnFrame(pen, shape, (w, d) => {
    fillBox(pen, -w, -d, 2 * w, 2 * d, shade(TOWN.wood, -8))
    for (let at = -d, i = 0; at < d - 0.3; at += 0.4, i++)
      fillBox(pen, 0.1 - w, at, 2 * w - 0.2, 0.36, shade(TOWN.wood, 5 * vary(shape.variant, i)))
    for (const side of [-0.5, 0, 0.5]) {
      fillCircle(pen, side * w, 0.3 * d, 0.42 * d, `rgb(${TOWN.lamplight} / 0.3)`)
      fillCircle(pen, side * w, 0.3 * d, 0.3 * d, 'rgb(255 230 190 / 0.22)')
      // A player of the band in each pool of light.
      fillBox(pen, side * w - 0.3, 0.3 * d - 0.18, 0.6, 0.28, '#23263a')
      fillCircle(pen, side * w + 0.15, 0.3 * d + 0.3, 0.2, shade(TOWN.cloths[2 * side + 1], 8))
      fillCircle(pen, side * w, 0.3 * d, 0.14, shade(TOWN.wood, 25))
    }
    const folds = 2 * Math.round(w / 0.7) + 1
    for (let i = 0; i < folds; i++) {
      const width = (2 * w) / folds
      const colour = shade(curtain, i % 2 ? -12 : -5)
      fillBox(pen, i * width - w, -d, width, 0.6 * d, colour)
      fillCircle(pen, (i + 0.5) * width - w, -0.4 * d, width / 2, colour)
    }
    for (const left of [0.2 - w, w - 0.2 - 0.3 * d]) fillBox(pen, left, 0.45 * d, 0.3 * d, 0.4 * d, '#161926')
    for (let at = 0.4 - w; at < w; at += 0.8) fillCircle(pen, at, d - 0.14, 0.09, '#ffe2a8')
  })
}

function fountain(pen: Pen, { x, y, radius }: RoundScenery): void {
  fillCircle(pen, x, y, radius, shade(TOWN.stone, 12))
  fillCircle(pen, x, y, 0.86 * radius, TOWN.water)
  for (const ripple of [0.42, 0.58, 0.74]) {
    traceCircle(pen, x, y, ripple * radius)
    stroke(pen, 0.025 * radius, `rgb(170 220 245 / ${0.7 - 0.7 * ripple})`)
  }
  fillCircle(pen, x, y, 0.28 * radius, shade(TOWN.stone, 18))
  fillCircle(pen, x, y, 0.17 * radius, '#8fc8e6')
}

const trunk = (pen: Pen, { x, y }: RoundScenery) => fillCircle(pen, x, y, 0.3, shade(TOWN.wood, -10))

const ROUND = { tower, fountain, tree: trunk }
const OUTLINED: Partial<Record<OutlinedScenery['kind'], typeof building>> = {
  building,
  wall,
  stall,
  bench,
  stage,
}

function sketch(pen: Pen, shape: Scenery): void {
  if (shape.kind === 'wall') fillPolygon(pen, shape.outline, shade(TOWN.stone))
  else if (shape.kind === 'building' || shape.kind === 'stall' || shape.kind === 'stage')
    fillPolygon(
      pen,
      shape.outline,
      shade(choose(shape.kind === 'building' ? TOWN.roofs : TOWN.cloths, shape.variant), -2),
    )
}

/** Draws whatever stands on the ground. `scale` is pixels to a metre. */
export function paintStructure(pen: Pen, shape: Scenery, scale: number): void {
  if (scale < COARSE && shape.kind !== 'tower' && shape.kind !== 'fountain') sketch(pen, shape)
  else if ('radius' in shape) ROUND[shape.kind](pen, shape)
  else OUTLINED[shape.kind]?.(pen, shape, scale)
}

export function crown(pen: Pen, { x, y, radius, variant }: RoundScenery, scale: number): void {
  const colour = choose(TOWN.crowns, variant)
  if (scale < COARSE) {
    fillCircle(pen, x, y, radius, shade(colour))
    return
  }
  for (const [layer, size] of [1, 0.78, 0.48].entries()) {
    const centre = { x: x - layer * 0.09 * radius, y: y - layer * 0.12 * radius }
    pen.beginPath()
    pen.arc(centre.x, centre.y, 0.6 * size * radius, 0, TURN)
    for (let i = 0; i < 8; i++) {
      const angle = (i / 8 + variant + layer / 5) * TURN
      const [atX, atY] = [Math.cos(angle), Math.sin(angle)].map((way) => way * 0.62 * size * radius)
      pen.moveTo(centre.x + atX, centre.y + atY)
      pen.arc(
        centre.x + atX,
        centre.y + atY,
        (0.28 + 0.14 * vary(variant, i + layer)) * size * radius,
        0,
        TURN,
      )
    }
    pen.fillStyle = shade(colour, 4 * layer - 3)
    pen.fill()
  }
}

/** A string of flags that sags between two points. */
export function bunting(pen: Pen, from: Point, to: Point): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y)
  const flags = Math.round(length / 0.8)
  const at = (flag: number) => {
    const { x, y } = between(from, to, flag / flags)
    const sag = 0.16 * length * (flag / flags) * (1 - flag / flags)
    return { x: x + 0.3 * sag, y: y + sag }
  }
  pen.beginPath()
  for (let flag = 0; flag <= flags; flag++) pen.lineTo(at(flag).x, at(flag).y)
  stroke(pen, 0.04, shade(TOWN.canvas, -22))
  for (let flag = 0; flag < flags; flag++) {
    const [a, b] = [at(flag + 0.2), at(flag + 0.8)]
    const down = b.x < a.x ? -1 : 1
    const tip = { x: (a.x + b.x) / 2 - down * (b.y - a.y), y: (a.y + b.y) / 2 + down * (b.x - a.x) }
    fillPolygon(pen, [a, b, tip], shade(TOWN.cloths[flag % TOWN.cloths.length], 4))
  }
}
