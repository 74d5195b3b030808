import * as sim from '@bt-ecs/sim'
import { addEntity, createWorld } from 'bitecs'
import { timed } from '../harness/timing.ts'

export const random = sim.createRandom(1)

/** A square with a boulder to every 150 m². */
export function moor(side: number): sim.CellMap {
  const map = sim.createCellMap({ width: side, height: side })
  for (let i = 0; i < (side * side) / 150; i++) {
    const [x, y] = [random.between(0, side), random.between(0, side)]
    map.setWall({ x, y, width: random.between(1, 3), height: random.between(1, 3) }, true)
  }
  return map
}

/** Metres along a square with 10 m² for each of so many people. */
export const sideFor = (people: number): number => Math.round(Math.sqrt(10 * people))

/** An open point within some metres of a map's left and top edges. */
export const spotOn = (map: sim.CellMap, within = map.width): sim.Point =>
  map.nearestOpen(random.between(1, within - 1), random.between(1, within - 1)) as sim.Point

type Options = Omit<sim.CrowdSystemOptions, 'position'> & { position?: sim.VectorColumns }

/** A crowd in a new world, with a body for each set of traits. */
export function createGame(options: Options, count: number, traitsOf: (nth: number) => sim.BodyTraits) {
  const position = { x: new Float32Array(2 * count), y: new Float32Array(2 * count) }
  const crowd = sim.createCrowdSystem(createWorld(), { position, ...options })
  const people = Array.from({ length: count }, (_, nth) => {
    const eid = addEntity(crowd.world)
    crowd.add(eid, traitsOf(nth))
    return eid
  })
  const countWith = (move: sim.Move) => people.filter((eid) => crowd.moveOf(eid) === move).length
  return {
    crowd,
    people,
    countWith,
    /** Milliseconds for each of some steps. */
    steps: (count: number, prepare?: () => void) =>
      Array.from({ length: count }, () => {
        prepare?.()
        return timed(() => crowd.step())[1]
      }),
  }
}

export type Game = ReturnType<typeof createGame>

export function expectThat(isTrue: boolean, claim: string): void {
  if (!isTrue) throw new Error(`it is not so that ${claim}`)
}
