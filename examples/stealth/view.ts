import { Application, Graphics } from 'pixi.js'
import { EARSHOT, type Game } from './game.ts'
import { blackboard, SIGHT } from './leaves.ts'
import { DOOR, GUARDS, HEIGHT, isWall, placesOf, reach, WIDTH } from './level.ts'
import { RADIUS } from './movement.ts'

/** Pixels along a tile. */
const TILE = 40
const INK = 0x0a0d18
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

/** Facing along x. */
function drawPerson(color: number): Graphics {
  const person = new Graphics()
    .circle(0, 0, RADIUS * TILE)
    .fill(color)
    .stroke({ color: INK, width: 2 })
  for (const side of [-1, 1]) person.circle(6, 3.7 * side, 2.4).fill(INK)
  return person
}

export async function createView({ world, ai, gems, guards }: Game) {
  const { Position, Previous, Facing, Gem, thief } = world
  const app = new Application()
  await app.init({
    width: WIDTH * TILE,
    height: HEIGHT * TILE,
    resolution: Math.min(devicePixelRatio, 2),
    background: 0x12172a,
    antialias: true,
    // The game has its own loop.
    autoStart: false,
  })
  // Pixi builds a shape's triangles whenever it changes, so only light, which walls cut, is drawn afresh.
  const light = new Graphics()
  const stones = gems.map((eid) => {
    const place = { x: Position.x[eid] * TILE, y: Position.y[eid] * TILE }
    return new Graphics(place).star(0, 0, 4, 13, 6).fill(0xff7ac8)
  })
  const people = new Map(guards.map((eid, i) => [eid, drawPerson(UNIFORMS[GUARDS[i].squad])]))
  people.set(thief, drawPerson(TEAL))
  app.stage.addChild(drawFloor(), light, ...stones, ...people.values(), drawWalls())

  const between = (from: number, to: number) => from + (to - from) * ai.alpha

  /** `ripple` runs from 0 to 1 after a whistle. */
  function draw(ripple: number): void {
    light.clear()
    for (const [eid, person] of people) {
      const x = between(Previous.x[eid], Position.x[eid])
      const y = between(Previous.y[eid], Position.y[eid])
      person.position.set(x * TILE, y * TILE)
      person.rotation = Math.atan2(Facing.y[eid], Facing.x[eid])
      if (eid !== thief) drawTorch(light, x, y, person.rotation, LIGHTS[ai.get(eid, blackboard.mood)])
      else if (ripple < 1)
        light
          .circle(person.x, person.y, ripple * EARSHOT * TILE)
          .stroke({ color: TEAL, width: 3, alpha: 1 - ripple })
    }
    for (const [i, stone] of stones.entries()) {
      stone.visible = !Gem.taken[gems[i]]
      stone.rotation = ai.time
    }
    app.render()
  }

  return { canvas: app.canvas, draw }
}
