import type { World } from 'bitecs'
import { checkFields, mustBe } from '../../definition/errors.ts'
import { AgentRegistry } from '../agents/agent-registry.ts'
import { Frame } from '../agents/frame.ts'
import { type AgentError, checkHook, checkWhole, ErrorQueue, refuse } from '../errors.ts'
import { Lod, type LodOptions } from '../schedule/lod.ts'
import { Clock } from './clock.ts'
import { type StepHooks, Stepper } from './stepper.ts'

/** The options of `createBehaviorSystem`. */
export interface SystemOptions<Signal extends string = string> extends StepHooks {
  /** Steps in a second. Default 10. */
  hz?: number
  /** The most steps that one `update` runs. Time beyond them is added to `droppedSeconds`. Default 5. */
  maxSteps?: number
  /** Seeds every agent's random stream. Default 0. */
  seed?: number
  /** Ticks distant agents less often. Default: everyone, on every step. */
  lod?: LodOptions
  /** The most agent-ticks in a step, nearest first. Woken and pinned agents are never held back. Default: no limit. */
  budget?: number
  /** Has `update` spread each step's agents over the frames that lead up to it. Default false. */
  slice?: boolean
  /** How many steps count as already done, to carry on another clock. Default 0. */
  startStep?: number
  /** Every signal of the game's. Any other name is then an error, in TypeScript, in `send` and in `attach`. */
  signals?: readonly Signal[]
  /** Gets each error of a leaf's at the end of the step. By default, the step throws it. */
  onError?: (error: AgentError) => void
}

/** Checks the options, and fills in the defaults. */
function readOptions(options: SystemOptions) {
  const hooks = ['beforeStep', 'afterTicks', 'afterStep', 'onError'] as const
  checkFields(
    options,
    ['hz', 'maxSteps', 'seed', 'lod', 'budget', 'slice', 'startStep', 'signals', ...hooks],
    'option',
    refuse,
  )
  const { hz = 10, maxSteps = 5, seed = 0, budget = Infinity, slice = false, startStep = 0 } = options
  if (!(typeof hz === 'number' && hz >= 0.001 && hz <= 10_000))
    refuse(mustBe('hz', 'a number from 0.001 to 10000', hz))
  if (maxSteps !== Infinity) checkWhole(maxSteps, 'maxSteps', 1)
  if (budget !== Infinity) checkWhole(budget, 'budget', 1)
  if (!Number.isSafeInteger(seed)) refuse(mustBe('seed', 'a whole number', seed))
  checkWhole(startStep, 'startStep', 0, 2 ** 52)
  if (typeof slice !== 'boolean') refuse(mustBe('slice', 'true or false', slice))
  const { signals = [] } = options
  if (!Array.isArray(signals) || signals.some((signal) => typeof signal !== 'string'))
    refuse(mustBe('signals', 'a list of names', signals))
  for (const hook of hooks) checkHook(options[hook], hook)
  return { ...options, hz, maxSteps, seed, budget, slice, startStep }
}

/** The working parts of a behaviour system, for the code that saves and inspects it. */
export interface Engine {
  readonly frame: Frame
  readonly registry: AgentRegistry
  readonly stepper: Stepper
  readonly clock: Clock
  slice: boolean
}

/** The key under which a system keeps its engine. */
export const ENGINE = /* @__PURE__ */ Symbol('engine')

export function createEngine(world: World, given: SystemOptions): Engine {
  const options = readOptions(given)
  const frame = new Frame(world, options.hz)
  const registry = new AgentRegistry(
    frame,
    new ErrorQueue(options.onError),
    new Lod(options.lod),
    options,
    options.seed,
  )
  const stepper = new Stepper(registry, options, options.startStep)
  return { frame, registry, stepper, clock: new Clock(options.hz, options.maxSteps), slice: options.slice }
}
