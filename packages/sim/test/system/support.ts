import { createCellMap, createCrowdSystem, drawCellMap, Move } from '@bt-ecs/sim'
import { addComponent, addEntity, createWorld } from 'bitecs'
import { expect } from 'vitest'

export const vectors = (length = 2000, Type = Float32Array) => ({
  x: new Type(length),
  y: new Type(length),
  z: new Type(length),
})

/** A wall down the middle of 30 by 20 m, with a gap at the bottom, and a sealed room at the top right. */
export const yard = (options = {}) =>
  drawCellMap(
    Array.from({ length: 20 }, (_, y) =>
      Array.from({ length: 30 }, (_, x) =>
        (x === 15 && y < 17) || (x >= 25 && y === 4) || (x === 25 && y < 4) ? '#' : '.',
      ).join(''),
    ),
    options,
  )

export const field = (side = 40, options = {}) => createCellMap({ width: side, height: side, ...options })

/** A game with a world and a position of its own. */
export function createGame({ world = createWorld(), ...options } = {}) {
  const Position = options.position ?? vectors()
  const crowd = createCrowdSystem(world, { map: field(), ...options, position: Position })
  const { mask } = crowd.ai.entities
  const put = (eid, point) => {
    for (const axis of Object.keys(point)) Position[axis][eid & mask] = point[axis]
  }
  const spawn = (point, traits?, ...components) => {
    const eid = addEntity(world)
    for (const component of [Position, ...components]) addComponent(world, eid, component)
    put(eid, point)
    crowd.add(eid, traits)
    return eid
  }
  const at = (eid) => ({ x: Position.x[eid & mask], y: Position.y[eid & mask] })
  const distance = (eid, { x, y }) => Math.hypot(at(eid).x - x, at(eid).y - y)
  return { world, crowd, Position, put, spawn, at, distance }
}

export function run(crowd, seconds, afterStep?) {
  for (let i = 0; i < Math.round(seconds * crowd.ai.hz); i++) {
    crowd.step()
    afterStep?.()
  }
}

/** The seconds until a move has ended. */
export function finish(crowd, eid, limit = 120) {
  const start = crowd.ai.time
  while (crowd.moveOf(eid) === Move.Going && crowd.ai.time < start + limit) crowd.step()
  expect(crowd.moveOf(eid)).not.toBe(Move.Going)
  return crowd.ai.time - start
}
