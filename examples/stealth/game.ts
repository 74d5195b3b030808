import { createBehaviorSystem, readArchive, type Tree, writeArchive } from 'bt-ecs'
import { blackboard } from './leaves.ts'
import { DOOR, GUARDS, placesOf } from './level.ts'
import { move, setVelocity } from './movement.ts'
import { createGameWorld, distance } from './world.ts'

const THIEF_SPEED = 3.8
export const EARSHOT = 7
const SAVE = { name: 'saved game', magic: 'GEMS', version: 1 }

export type Game = ReturnType<typeof createGame>

/** The rules, with nothing of the page in them. */
export function createGame(guardTree: Tree) {
  const { world, spawn, columns } = createGameWorld()
  const { Position, Velocity, Facing, Gem, Thief, thief } = world
  const ai = createBehaviorSystem(world, { hz: 30, afterStep })

  const gems = placesOf('*').map((place) => spawn(place, Gem))
  const guards = GUARDS.map(({ squad, post, beatEnd }) => {
    const eid = spawn(post, Velocity, Facing)
    ai.attach(eid, guardTree, { squad })
    ai.set(eid, blackboard.post, post)
    ai.set(eid, blackboard.beatEnd, beatEnd)
    return eid
  })

  const fromThief = (eid: number) => distance(world, eid, Position.x[thief], Position.y[thief])
  const gemsLeft = () => gems.filter((eid) => !Gem.taken[eid]).length

  function afterStep(): void {
    move(world, 1 / ai.hz)
    for (const eid of gems) if (fromThief(eid) < 0.7) Gem.taken[eid] = 1
    for (const eid of guards) if (fromThief(eid) < 0.6) Thief.caught[thief] = 1
  }

  function outcome() {
    if (Thief.caught[thief]) return 'caught'
    return gemsLeft() === 0 && distance(world, thief, DOOR.x, DOOR.y) < 0.7 ? 'escaped' : 'playing'
  }

  return {
    world,
    ai,
    gems,
    guards,
    gemsLeft,
    outcome,
    update(seconds: number, dx: number, dy: number) {
      setVelocity(world, thief, dx, dy, THIEF_SPEED)
      if (outcome() === 'playing') ai.update(seconds)
    },
    whistle() {
      const place = { x: Position.x[thief], y: Position.y[thief] }
      for (const eid of guards) if (fromThief(eid) < EARSHOT) ai.send(eid, 'noise', place)
    },
    /** The trees' state beside the game's own. Every game makes the same entities, so ids need no mapping. */
    save: () => writeArchive(SAVE, { trees: ai.snapshot(), columns }),
    load(bytes: Uint8Array) {
      const saved = readArchive(SAVE, bytes).data as { trees: Uint8Array; columns: Float32Array[] }
      ai.restore(saved.trees)
      for (const [i, column] of columns.entries()) column.set(saved.columns[i])
    },
  }
}
