import { addEntity, createWorld } from 'bitecs'
import { createBehaviorSystem } from 'bt-ecs'
import { deer, type Meadow, SIZE } from './deer.ts'

/** Metres within which a player is told about deer, and within which they think on every step. */
const VIEW = 40
const COLUMNS = 40
const DEER = COLUMNS * COLUMNS

export type Room = ReturnType<typeof createRoom>

/** A room has its own world, clock and random streams. */
export function createRoom(seed: number) {
  // Entity ids start at 1.
  const Position = { x: new Float32Array(DEER + 1), y: new Float32Array(DEER + 1) }
  const world = createWorld<Meadow>({ Position, players: new Map() })
  const tiers = [
    { within: VIEW, every: 1 },
    { within: 3 * VIEW, every: 4 },
    { within: Infinity, every: 16 },
  ]
  const ai = createBehaviorSystem(world, { seed, lod: { ...Position, tiers } })

  const herd = Array.from({ length: DEER }, (_, i) => {
    const eid = addEntity(world)
    Position.x[eid] = ((i % COLUMNS) + 0.5) * (SIZE / COLUMNS)
    Position.y[eid] = (Math.floor(i / COLUMNS) + 0.5) * (SIZE / COLUMNS)
    ai.attach(eid, deer)
    return eid
  })

  return {
    players: world.players,
    update(seconds: number) {
      // With no focus at all, every deer would think at full rate. An empty room stands still instead.
      if (world.players.size === 0) return
      ai.setFocus([...world.players.values()])
      ai.update(seconds)
    },
    status: () => ({ players: world.players.size, deer: DEER, steps: ai.steps, thinking: ai.due }),
    deerNear: (x: number, y: number) =>
      herd
        .filter((eid) => Math.hypot(Position.x[eid] - x, Position.y[eid] - y) < VIEW)
        .map((id) => ({ id, x: Position.x[id], y: Position.y[id] })),
  }
}
