import type { Context } from 'bt-ecs'
import type { Simulation } from './simulation.ts'

/** Leaves find their crowd on the world, which is what lets crowds share compiled trees. */
export const SIMULATION = Symbol('simulation')

export interface Host {
  [SIMULATION]?: Simulation
}

export function simulationOf(world: object): Simulation {
  const sim = (world as Host)[SIMULATION]
  if (sim === undefined) throw new Error('this world has no crowd: pass it to createCrowd')
  return sim
}

/** As `simulationOf`, for a leaf that `waits`. The crowd wakes only its own agents, so others stay awake. */
export function simulationAwaitedBy(ctx: Context): Simulation {
  const sim = simulationOf(ctx.world)
  if (!sim.isThinking) ctx.stayAwake()
  return sim
}
