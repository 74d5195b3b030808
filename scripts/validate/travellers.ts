import {
  type BodyTraits,
  type CellMap,
  type CrowdSystem,
  createCrowdSystem,
  type GamePoint,
  Move,
} from '@bt-ecs/sim'
import { addEntity, createWorld } from 'bitecs'

/** A crowd in which everyone has one move, is not asked twice, and leaves when it ends. */
export class Travellers {
  readonly crowd: CrowdSystem
  readonly position = { x: [] as number[], y: [] as number[], z: [] as number[] }
  /** Those who are on their way. */
  readonly going = new Set<number>()
  /** By entity, the second at which they arrived. */
  readonly arrivals = new Map<number, number>()

  constructor(map: CellMap, up?: 'y') {
    this.crowd = createCrowdSystem(createWorld(), { map, position: this.position, space: { up } })
  }

  add(position: GamePoint, goal: GamePoint, traits: BodyTraits = {}, within = 0.5): number {
    const eid = addEntity(this.crowd.world)
    this.crowd.add(eid, { ...traits, position })
    this.crowd.moveTo(eid, goal, { within })
    this.going.add(eid)
    return eid
  }

  /** Steps until every move has ended or time is up, and returns the seconds. */
  run(limit: number, watch?: () => void): number {
    const { crowd } = this
    while (this.going.size > 0 && crowd.ai.time < limit) {
      crowd.step()
      watch?.()
      for (const eid of this.going) {
        if (crowd.moveOf(eid) === Move.Going) continue
        if (crowd.moveOf(eid) === Move.Arrived) this.arrivals.set(eid, crowd.ai.time)
        this.going.delete(eid)
        crowd.remove(eid)
      }
    }
    return crowd.ai.time
  }

  /** People a second, from the arrival of the first tenth to that of the last. */
  flow(): number {
    const times = [...this.arrivals.values()]
    const [first, last] = [0.1, 0.9].map((share) => Math.round(share * (times.length - 1)))
    return (last - first) / (times[last] - times[first])
  }
}
