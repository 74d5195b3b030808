import { type CellMap, Ground } from '@bt-ecs/sim'
import { hasComponent, query } from 'bitecs'
import { Application, Graphics, Text } from 'pixi.js'
import { EARSHOT, type Game } from './game.ts'
import { BARRICADE, CART, createMap, METRE, SHELTER, SIZE } from './level.ts'

const COLOURS = {
  street: 0x1a2030,
  wall: 0x39435e,
  shelter: 0x4aa8ff,
  human: 0xe9e4d8,
  called: 0x7cc4ff,
  bitten: 0xffa630,
  zombie: 0x6fd14b,
  wood: 0xa9794a,
  medic: 0xff5468,
}

function paintTown({ width, ground }: CellMap): Graphics {
  const town = new Graphics()
  for (const [cell, kind] of ground.entries())
    if (kind === Ground.Wall)
      town.rect((cell % width) * METRE, Math.floor(cell / width) * METRE, METRE, METRE)
  town.fill(COLOURS.wall)
  return town.circle(SHELTER.x, SHELTER.y, SHELTER.radius).fill({ color: COLOURS.shelter, alpha: 0.2 })
}

function colourOf({ world, crowd, rules }: Game, eid: number): number {
  if (hasComponent(world, eid, world.Medic)) return COLOURS.medic
  if (hasComponent(world, eid, world.Zombie)) return COLOURS.zombie
  if (rules.feverOf(eid) > 0) return COLOURS.bitten
  return crowd.ai.treeOf(eid)?.name === 'evacuee' ? COLOURS.called : COLOURS.human
}

export async function createView() {
  const app = new Application()
  await app.init({
    width: SIZE.x,
    height: SIZE.y,
    background: COLOURS.street,
    antialias: true,
    autoStart: false,
    resolution: devicePixelRatio,
  })
  const label = new Text({
    text: 'Shelter',
    anchor: 0.5,
    position: SHELTER,
    style: { fill: COLOURS.shelter, fontSize: 16 },
  })
  const people = new Graphics()
  app.stage.addChild(paintTown(createMap()), label, people)

  /** `ripple` runs from 0 to 1 after a whistle. */
  function draw(game: Game, ripple: number): void {
    const { world, crowd, rules, drawn } = game
    const { x, y } = drawn
    people.clear()
    for (const eid of query(world, [crowd.Obstacle])) {
      const { width, height } = hasComponent(world, eid, world.Cart) ? CART : BARRICADE
      people
        .roundRect(world.Position.x[eid] - width / 2, world.Position.y[eid] - height / 2, width, height, 4)
        .fill(COLOURS.wood)
    }
    for (const eid of query(world, [crowd.Body])) {
      // A little larger than life, to be seen.
      const radius = 1.2 * crowd.radiusOf(eid)
      const colour = colourOf(game, eid)
      const fever = rules.feverOf(eid)
      people.circle(x[eid], y[eid], radius).fill(colour)
      if (fever > 0)
        people.circle(x[eid], y[eid], radius + 2 + 9 * (1 - fever)).stroke({ color: colour, width: 1.5 })
    }
    const medic = game.medic()
    people.circle(x[medic], y[medic], 11).stroke({ color: COLOURS.medic, width: 2 })
    if (ripple < 1)
      people
        .circle(x[medic], y[medic], ripple * EARSHOT)
        .stroke({ color: COLOURS.called, width: 2, alpha: 1 - ripple })
    app.render()
  }

  return { canvas: app.canvas, draw }
}
