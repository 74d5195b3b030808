import type { World } from 'bitecs'
import { Frame } from '../agents/frame.ts'
import { Roster } from '../agents/roster.ts'
import { ErrorQueue } from '../errors.ts'
import { Lod } from '../schedule/lod.ts'
import { Clock } from './clock.ts'
import { readOptions, type SystemOptions } from './options.ts'
import { Stepper } from './stepper.ts'

/** The working parts of a behaviour system, for the code that saves and inspects it. */
export interface Engine {
  readonly frame: Frame
  readonly roster: Roster
  readonly stepper: Stepper
  readonly clock: Clock
  slice: boolean
}

/** The key under which a system keeps its engine. */
export const ENGINE = /* @__PURE__ */ Symbol('engine')

export function createEngine(world: World, given: SystemOptions): Engine {
  const options = readOptions(given)
  const frame = new Frame(world, options.hz)
  const roster = new Roster(
    frame,
    new ErrorQueue(options.onError),
    new Lod(options.lod),
    options,
    options.seed,
  )
  const stepper = new Stepper(roster, options, options.startStep)
  return { frame, roster, stepper, clock: new Clock(options.hz, options.maxSteps), slice: options.slice }
}
