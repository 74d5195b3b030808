import { Application, Graphics } from 'pixi.js'
import { EARSHOT, type Game } from './game.ts'
import { blackboard, SIGHT } from './leaves.ts'
import { DOOR, GUARDS, HEIGHT, isWall, placesOf, reach, WIDTH } from './level.ts'
import { RADIUS } from './movement.ts'

/** Pixels along a tile. */
const TILE = 40
const TEAL = 0x6ee7d2
const LIGHTS = { calm: 0xffedb8, wary: 0xffa53d, alert: 0xff4d5e }
const UNIFORMS = [0x5b8def, 0xb47cf0]
const RAYS = 32

function drawFloor(): Graphics {
  const floor = new Graphics()
  for (const { x, y } of placesOf('.'))
    floor
      .rect((x - 0.5) * TILE + 1, (y - 0.5) * TILE + 1, TILE - 2, TILE - 2)
      .fill((x + y) % 2 ? 0x161c31 : 0x181f36)
  for (const { x, y } of placesOf('*')) floor.circle(x * TILE, y * TILE, 17).fill(0x273054)
  return floor.roundRect(DOOR.x * TILE - 18, DOOR.y * TILE - 18, 36, 36, 8).stroke({ color: TEAL, width: 2 })
}

function drawWalls(): Graphics {
  const walls = new Graphics()
  for (const { x, y } of placesOf('#')) {
    walls.rect((x - 0.5) * TILE, (y - 0.5) * TILE, TILE, TILE).fill(0x39446e)
    if (y < HEIGHT - 1 && !isWall(x, y + 1))
      walls.rect((x - 0.5) * TILE, (y + 0.25) * TILE, TILE, TILE / 4).fill(0x272f50)
  }
  return walls
}

function drawTorch(pen: Graphics, x: number, y: number, heading: number, color: number): void {
  const rays = Array.from({ length: RAYS + 1 }, (_, i) => {
    const angle = heading + Math.acos(SIGHT.cosine) * ((2 * i) / RAYS - 1)
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)]
    return { dx, dy, length: reach(x, y, dx, dy, SIGHT.range) }
  })
  // Layers of growing length make the light fade with distance.
  for (const share of [0.4, 0.6, 0.8, 1]) {
    const rim = rays.flatMap(({ dx, dy, length }) => {
      const lit = Math.min(length, SIGHT.range * share)
      return [(x + dx * lit) * TILE, (y + dy * lit) * TILE]
    })
    pen.poly([x * TILE, y * TILE, ...rim]).fill({ color, alpha: share === 1 ? 0.14 : 0.07 })
  }
}

function drawPerson(pen: Graphics, x: number, y: number, heading: number, color: number): void {
  pen.circle(x * TILE + 2, y * TILE + 4, RADIUS * TILE).fill({ color: 0, alpha: 0.35 })
  pen
    .circle(x * TILE, y * TILE, RADIUS * TILE)
    .fill(color)
    .stroke({ color: 0x0a0d18, width: 2 })
  for (const side of [-0.55, 0.55])
    pen
      .circle(x * TILE + 7 * Math.cos(heading + side), y * TILE + 7 * Math.sin(heading + side), 2.4)
      .fill(0x0a0d18)
}

export async function createView({ world, ai, gems, guards }: Game) {
  const app = new Application()
  await app.init({
    width: WIDTH * TILE,
    height: HEIGHT * TILE,
    background: 0x12172a,
    antialias: true,
    autoStart: false,
  })
  const pen = new Graphics()
  app.stage.addChild(drawFloor(), pen, drawWalls())

  const { Position, Previous, Facing, Gem, thief } = world
  const between = (from: number, to: number) => from + (to - from) * ai.alpha
  const poseOf = (eid: number) =>
    [
      between(Previous.x[eid], Position.x[eid]),
      between(Previous.y[eid], Position.y[eid]),
      Math.atan2(Facing.y[eid], Facing.x[eid]),
    ] as const

  /** `ripple` runs from 0 to 1 after a whistle. */
  function draw(ripple: number): void {
    pen.clear()
    for (const eid of guards) drawTorch(pen, ...poseOf(eid), LIGHTS[ai.get(eid, blackboard.mood)])
    for (const eid of gems)
      if (!Gem.taken[eid])
        pen.star(Position.x[eid] * TILE, Position.y[eid] * TILE, 4, 13, 6, ai.time).fill(0xff7ac8)
    for (const [i, eid] of guards.entries()) drawPerson(pen, ...poseOf(eid), UNIFORMS[GUARDS[i].squad])
    const [x, y, heading] = poseOf(thief)
    drawPerson(pen, x, y, heading, TEAL)
    if (ripple < 1)
      pen
        .circle(x * TILE, y * TILE, ripple * EARSHOT * TILE)
        .stroke({ color: TEAL, width: 3, alpha: 1 - ripple })
    app.render()
  }

  return { canvas: app.canvas, draw }
}
