import { addComponents, addEntity, createWorld } from 'bitecs'
import type { Vector } from 'bt-ecs'
import { DOOR } from './level.ts'

const column = () => new Float32Array(32)
const vectors = () => ({ x: column(), y: column() })

/** The game's own components. bt-ecs knows nothing of them. */
export function createGameWorld() {
  const components = {
    Position: vectors(),
    /** The position a step ago, for drawing between steps. */
    Previous: vectors(),
    Velocity: vectors(),
    Facing: vectors(),
    Gem: { taken: column() },
    Thief: { caught: column() },
  }
  const world = createWorld({ ...components, thief: 0 })
  const { Position, Previous, Velocity, Facing, Thief } = components

  function spawn({ x, y }: Vector, ...more: object[]): number {
    const eid = addEntity(world)
    addComponents(world, eid, Position, Previous, ...more)
    Position.x[eid] = Previous.x[eid] = x
    Position.y[eid] = Previous.y[eid] = y
    Facing.x[eid] = 1
    return eid
  }

  world.thief = spawn(DOOR, Velocity, Facing, Thief)
  return { world, spawn, columns: Object.values(components).flatMap((component) => Object.values(component)) }
}

export type World = ReturnType<typeof createGameWorld>['world']

export function distance({ Position }: World, eid: number, x: number, y: number): number {
  const dx = x - Position.x[eid]
  const dy = y - Position.y[eid]
  return Math.sqrt(dx * dx + dy * dy)
}
