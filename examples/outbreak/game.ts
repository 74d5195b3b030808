import { createCrowdSystem, createRandom, isVacant, Stance, sin } from '@bt-ecs/sim'
import { query, removeEntity } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import { readArchive, writeArchive } from 'bt-ecs'
import { infection, SPEEDS } from './infection.ts'
import { AMBULANCE, BARRICADE, CART, createMap, GRAVEYARD, METRE, SHELTER, SIZE, TRAMWAY } from './level.ts'
import { evacuee, human, zombie } from './minds.ts'
import { createGameWorld, positionOf } from './world.ts'

const SAVE = { name: 'saved outbreak', magic: 'OUTB', version: 1 }
const TOWNSFOLK = 240
/** In pixels: how far the whistle carries, and how near the medic has to come to cure a bite. */
export const EARSHOT = 6 * METRE
const ARMS_LENGTH = 1.2 * METRE
const BARRICADES = 6

/** A town with nobody in it yet. */
function createTown() {
  const { world, instantiate, drawn } = createGameWorld()
  const crowd = createCrowdSystem(world, {
    map: createMap(),
    position: world.Position,
    space: { unitsPerMetre: METRE },
    hz: 30,
    trees: { human, evacuee, zombie },
    modules: [infection],
    beforeStep: rollCart,
    afterStep: cureThoseNearby,
  })
  const rules = crowd.module(infection)
  const medic = () => query(world, [world.Medic])[0]

  /** The crowd follows an obstacle's position, so moving one is just writing that. */
  function rollCart(): void {
    const [cart] = query(world, [world.Cart])
    world.Position.y[cart] = TRAMWAY.y + (TRAMWAY.length * (1 + sin(crowd.ai.time / 3))) / 2
  }

  function call(): number[] {
    const called = crowd.find.hearers(medic(), EARSHOT, world.Human)
    for (const eid of called) crowd.ai.attach(eid, evacuee)
    return called
  }

  function cureThoseNearby(): void {
    for (const entity of crowd.find.near(medic(), ARMS_LENGTH, (eid) => rules.feverOf(eid) > 0))
      crowd.apply({ type: 'cure', entity })
  }

  return {
    world,
    crowd,
    rules,
    instantiate,
    medic,
    /** Where to draw everyone in this frame. */
    drawn,
    count: (kind: object) => query(world, [kind]).length,

    /** `across` and `down` are the keys that are held, from -1 to 1. */
    update(seconds: number, across = 0, down = 0): void {
      const { x, y } = positionOf(world, medic())
      crowd.moveTo(medic(), { x: x + across * METRE, y: y + down * METRE }, { straight: true })
      crowd.update(seconds)
      crowd.interpolate(drawn)
    },

    /** Sends those in earshot to the shelter, as a block. */
    whistle: () => crowd.moveGroup(call(), SHELTER, { speed: 1.4 * SPEEDS.human }),

    /** Has those in earshot follow the medic, as a wedge. */
    beckon: () => crowd.moveGroup(call(), medic(), { formation: 'wedge', speed: 2 * SPEEDS.human }),

    /** Takes down a barricade within reach, or else puts one up to the medic's east. Returns how many are left. */
    barricade(): number {
      const { x, y } = positionOf(world, medic())
      const standing = [...query(world, [world.Barricade])]
      const isNear = (eid: number) =>
        Math.abs(world.Position.x[eid] - x) + Math.abs(world.Position.y[eid] - y) < 2.5 * METRE
      const near = standing.find(isNear)
      // In the middle of a cell, so that it takes no more of the street than it shows.
      const snap = (pixels: number) => (Math.floor(pixels / METRE) + 0.5) * METRE
      if (near) removeEntity(world, near)
      else if (standing.length < BARRICADES)
        crowd.addObstacle(instantiate('barricade', { x: snap(x + 1.5 * METRE), y: snap(y) }), BARRICADE)
      return BARRICADES - query(world, [world.Barricade]).length
    },

    save(): Uint8Array {
      const serialize = createSnapshotSerializer(world, world.saved, new ArrayBuffer(2 ** 16))
      const entities = new Uint8Array(serialize([...query(world, [world.Position])]))
      return writeArchive(SAVE, { entities, crowd: crowd.snapshot() })
    },
  }
}

export type Game = ReturnType<typeof createTown>

export function newGame(seed = 1): Game {
  const game = createTown()
  const { crowd, instantiate } = game
  const random = createRandom(seed)
  crowd.add(instantiate('medic', AMBULANCE), {
    stance: Stance.Player,
    speed: 4.5 * METRE,
    radius: 0.3 * METRE,
  })
  crowd.addObstacle(instantiate('cart', TRAMWAY), CART)
  for (const offset of [-METRE, 0, METRE]) {
    const eid = instantiate('zombie', { x: GRAVEYARD.x + offset, y: GRAVEYARD.y })
    crowd.add(eid, { speed: SPEEDS.zombie })
    crowd.ai.attach(eid, zombie)
  }
  while (game.count(game.world.Human) < TOWNSFOLK) {
    const point = { x: random.between(SHELTER.x + 8 * METRE, SIZE.x), y: random.between(0, SIZE.y) }
    if (!isVacant(crowd, point.x / METRE, point.y / METRE)) continue
    const eid = instantiate('human', point)
    crowd.add(eid, { speed: SPEEDS.human })
    crowd.ai.attach(eid, human)
  }
  return game
}

/** The game's entities come back first, under new ids, and then the crowd with the map from the old ones. */
export function loadGame(bytes: Uint8Array): Game {
  const saved = readArchive(SAVE, bytes).data as { entities: Uint8Array; crowd: Uint8Array }
  const game = createTown()
  const entities = createSnapshotDeserializer(game.world, game.world.saved)(saved.entities.slice().buffer)
  game.crowd.restore(saved.crowd, { entities })
  return game
}
