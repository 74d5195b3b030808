import { createCrowdSystem, createRandom, type GamePoint, Move } from '@bt-ecs/sim'
import { mapFromMesh } from '@bt-ecs/sim/mesh'
import { addEntity, createWorld } from 'bitecs'
import { level } from './level.ts'

export const PEOPLE = 200
/** Seconds from a call until people stroll off again. */
const GATHERING = 75
/** Where people stroll between: both sides of the square, under the gallery, and on it. */
const SPOTS = [
  { x: -5, y: 0, z: 10 },
  { x: 5, y: 0, z: 10 },
  { x: 0, y: 0, z: -8 },
  { x: -6, y: 4, z: -8 },
  { x: 6, y: 4, z: -8 },
]

export const vectors = () => ({
  x: new Float32Array(PEOPLE + 1),
  y: new Float32Array(PEOPLE + 1),
  z: new Float32Array(PEOPLE + 1),
})

export function createGame() {
  const map = mapFromMesh({ positions: level.attributes.position.array, indices: level.index?.array })
  const world = createWorld()
  const Position = vectors()
  const random = createRandom(1)
  const somewhere = (spot = SPOTS[Math.floor(random.next() * SPOTS.length)]) => ({
    x: spot.x + random.between(-2.5, 2.5),
    y: spot.y,
    z: spot.z + random.between(-2.5, 2.5),
  })
  const people = Array.from({ length: PEOPLE }, () => addEntity(world))
  let strollFrom = 0
  const crowd = createCrowdSystem(world, {
    map,
    position: Position,
    space: { up: 'y' },
    afterStep() {
      if (crowd.ai.time < strollFrom) return
      for (const eid of people)
        if (crowd.moveOf(eid) !== Move.Going && random.next() < 0.02) crowd.moveTo(eid, somewhere())
    },
  })
  for (const eid of people) crowd.add(eid, { position: somewhere(), speed: random.between(1, 1.7) })

  function callTo(point: GamePoint): void {
    strollFrom = crowd.ai.time + GATHERING
    for (const eid of people) crowd.moveTo(eid, point, { within: 2, partial: true })
  }
  return { crowd, people, Position, callTo }
}
