import { createCrowdSystem, createRandom, Stance } from '@bt-ecs/sim'
import { query } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import { readArchive, writeArchive } from 'bt-ecs'
import { infection, SPEEDS } from './infection.ts'
import { AMBULANCE, createMap, GRAVEYARD, METRE, SHELTER, SIZE } from './level.ts'
import { human, zombie } from './minds.ts'
import { createGameWorld, positionOf } from './world.ts'

const SAVE = { name: 'saved outbreak', magic: 'OUTB', version: 1 }
const TOWNSFOLK = 240
/** In pixels: how far the whistle carries, and how near the medic has to come to cure a bite. */
export const EARSHOT = 6 * METRE
const ARMS_LENGTH = 1.2 * METRE

/** A town with nobody in it yet. */
function createTown() {
  const { world, instantiate, drawn } = createGameWorld()
  const crowd = createCrowdSystem(world, {
    map: createMap(),
    position: world.Position,
    space: { unitsPerMetre: METRE },
    hz: 30,
    trees: { human, zombie },
    modules: [infection],
    afterStep: cureThoseNearby,
  })
  const rules = crowd.module(infection)
  const medic = () => query(world, [world.Medic])[0]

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

    whistle(): void {
      for (const eid of crowd.find.hearers(medic(), EARSHOT, world.Human)) crowd.ai.send(eid, 'whistle')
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
  for (const offset of [-METRE, 0, METRE]) {
    const eid = instantiate('zombie', { x: GRAVEYARD.x + offset, y: GRAVEYARD.y })
    crowd.add(eid, { speed: SPEEDS.zombie })
    crowd.ai.attach(eid, zombie)
  }
  while (game.count(game.world.Human) < TOWNSFOLK) {
    const point = { x: random.between(SHELTER.x + 8 * METRE, SIZE.x), y: random.between(0, SIZE.y) }
    if (!crowd.bodies.isVacant(point.x / METRE, point.y / METRE)) continue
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
