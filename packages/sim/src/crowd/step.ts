import { firePulses, updateMoods } from './moods.ts'
import { steer } from './moving/steering.ts'
import { admit } from './population/entrances.ts'
import { updatePossession } from './population/possession.ts'
import type { Simulation } from './simulation.ts'

/** Milliseconds that each phase of a step took, in their order. */
export type Timings = Record<
  'inputs' | 'entrances' | 'possession' | 'moods' | 'trees' | 'routes' | 'steering' | 'walking',
  number
>

/** Runs the phases round the trees' own, which the behaviour system runs in between. */
export class Stepper {
  isTimed = false
  readonly timings: Timings = {
    inputs: 0,
    entrances: 0,
    possession: 0,
    moods: 0,
    trees: 0,
    routes: 0,
    steering: 0,
    walking: 0,
  }
  #lapStart = 0

  beforeTrees(sim: Simulation, applyDueInputs: () => void): void {
    if (this.isTimed) this.#lapStart = performance.now()
    applyDueInputs()
    this.#lap('inputs')
    admit(sim)
    this.#lap('entrances')
    updatePossession(sim)
    this.#lap('possession')
    updateMoods(sim)
    firePulses(sim)
    this.#lap('moods')
  }

  afterTrees(sim: Simulation): void {
    this.#lap('trees')
    sim.router.update()
    this.#lap('routes')
    steer(sim)
    this.#lap('steering')
    walk(sim)
    this.#lap('walking')
    sim.now++
  }

  #lap(phase: keyof Timings): void {
    if (!this.isTimed) return
    const now = performance.now()
    this.timings[phase] = now - this.#lapStart
    this.#lapStart = now
  }
}

function walk(sim: Simulation): void {
  const { walking } = sim
  const count = walking.listDue()
  walking.step()
  const { due } = walking
  for (let i = 0; i < count; i++) sim.publish(due[i])
}
