import { type CrowdInput, type CrowdSystem, defineModule } from '@bt-ecs/sim'
import { addComponent, removeComponent, removeEntity } from 'bitecs'
import { METRE } from './level.ts'
import { zombie } from './minds.ts'
import type { World } from './world.ts'

/** In pixels a second. */
export const SPEEDS = { human: 1.4 * METRE, bitten: 0.8 * METRE, zombie: 0.7 * METRE }
const SECONDS_TO_TURN = 12
/** The share who swell into brutes, which are too wide for the alleys. */
const BRUTES = 0.15

type About = CrowdInput & { entity: number }

/** The game's rules, as a module. The crowd clears its column for each new body, and saves it. */
export const infection = defineModule({
  name: 'infection',
  columns: { turnsAt: Int32Array },
  start(crowd: CrowdSystem<World>, columns) {
    const { world, bodies } = crowd
    const stepsToTurn = SECONDS_TO_TURN * crowd.ai.hz
    let rescued = 0

    function bite({ entity }: About): void {
      columns.turnsAt[bodies.rowFor(entity)] ||= crowd.steps + stepsToTurn
      crowd.set(entity, { speed: SPEEDS.bitten })
    }

    function cure({ entity }: About): void {
      columns.turnsAt[bodies.rowFor(entity)] = 0
      crowd.set(entity, { speed: SPEEDS.human })
    }

    function rescue({ entity }: About): void {
      rescued++
      removeEntity(world, entity)
    }

    /** The entity and its body stay. Only its components, its speed, its size and its tree change. */
    function turn(eid: number): void {
      columns.turnsAt[bodies.rowFor(eid)] = 0
      removeComponent(world, eid, world.Human)
      addComponent(world, eid, world.Zombie)
      const isBrute = crowd.random.next() < BRUTES
      crowd.set(eid, { speed: SPEEDS.zombie, radius: (isBrute ? 0.6 : 0.2) * METRE })
      crowd.ai.attach(eid, zombie)
    }

    return {
      inputs: {
        bite: { apply: bite, entities: ['entity'] },
        cure: { apply: cure, entities: ['entity'] },
        rescue: { apply: rescue, entities: ['entity'] },
      },
      afterTrees() {
        for (let row = 1; row < bodies.limit; row++)
          if (columns.turnsAt[row] !== 0 && crowd.steps >= columns.turnsAt[row])
            turn(bodies.columns.entity[row])
      },
      save: () => rescued,
      load({ data }) {
        rescued = data as number
      },

      rescued: () => rescued,
      /** 0 for the healthy, rising to 1 as someone is about to turn. */
      feverOf(eid: number): number {
        const turnsAt = columns.turnsAt[bodies.rowOf(eid)]
        return turnsAt && 1 - (turnsAt - crowd.steps - 1) / stepsToTurn
      },
    }
  },
})
