import { observe, onRemove, removeEntity } from 'bitecs'
import type { BehaviorSystem, Tree } from 'bt-ecs'
import type { CellMap, Point } from '../map/index.ts'
import type { Router } from '../routes/index.ts'
import type { Senses } from '../senses/index.ts'
import type { Walking } from '../walking/index.ts'
import { applyInput } from './apply-input.ts'
import { checkInput } from './data/check-input.ts'
import type { Input, PulseInput, SpawnInput, TimedInput } from './data/inputs.ts'
import type { Tally } from './data/ledger.ts'
import type { Settings } from './data/options.ts'
import type { People, PersonComponent } from './data/people.ts'
import { type Host, SIMULATION } from './host.ts'
import { forget, reserveIds } from './population/population.ts'
import { hashOf } from './saving/hash.ts'
import type { Recording } from './saving/recording.ts'
import { restore, snapshot } from './saving/snapshot.ts'
import { Tape } from './saving/tape.ts'
import { Simulation } from './simulation.ts'
import { Stepper, type Timings } from './step.ts'

/** People on a map, each an entity that runs a behaviour tree. Make one with `createCrowd`. */
export class Crowd<W extends object = object> {
  readonly world: W
  /** Change it through inputs, or recordings will miss the change. */
  readonly map: CellMap
  /** Runs the trees and keeps the clock: see its `alpha`, `paused`, `timeScale` and `droppedSeconds`. */
  readonly ai: BehaviorSystem<W>
  /** For queries such as `near`, `nearest` and `densityAt`, and for `interpolate`. It goes by people's ids. */
  readonly walking: Walking
  /** The crowd makes the requests. Read its `stats`, or ask it for distances. */
  readonly router: Router
  /** What people see and hear, by id. */
  readonly senses: Senses
  /** Everyone's state, in columns by id. */
  readonly people: People
  /** The component that every person's entity has. */
  readonly Person: Readonly<PersonComponent>
  readonly #sim: Simulation
  readonly #stepper = new Stepper()
  readonly #unobserve: () => void
  readonly #tape = new Tape()
  /** Inputs that leaves and observers make are not recorded, since a replay makes them again. */
  #isBusy = false

  constructor(settings: Settings) {
    const host = settings.world as Host
    if (host[SIMULATION]) throw new Error('this world has a crowd already: dispose of that one first')
    const applyDueInputs = () => this.#applyDueInputs()
    const sim: Simulation = new Simulation(settings, {
      beforeStep: () => {
        this.#checkNotDisposed()
        try {
          this.#stepper.beforeTrees(sim, applyDueInputs)
          sim.isThinking = true
        } catch (error) {
          this.#isBusy = false
          throw error
        }
      },
      afterStep: () => {
        this.#isBusy = sim.isThinking = false
        this.#stepper.afterTrees(sim)
        this.#tape.extendTo(sim.now)
      },
    })
    Object.defineProperty(host, SIMULATION, { value: sim, configurable: true })
    this.#sim = sim
    reserveIds(sim, settings.capacity + 1)
    if (settings.capacity > 0) sim.ai.reserve(sim.trees.get('civilian') as Tree, settings.capacity)
    this.#unobserve = observe(sim.world, onRemove(sim.Person), (eid) => forget(sim, eid))
    this.world = sim.world as W
    this.map = sim.map
    this.ai = sim.ai as unknown as BehaviorSystem<W>
    this.walking = sim.walking
    this.router = sim.router
    this.senses = sim.senses
    this.people = sim.people
    this.Person = sim.Person
  }

  /** How many people there are. */
  get size(): number {
    return this.walking.count
  }

  /** Ids count from 1, and all are below this. Those of people who have gone are used again. */
  get idLimit(): number {
    return this.#sim.ledger.idLimit
  }

  /** How many steps of 0.1 s have ended. */
  get steps(): number {
    return this.#sim.now
  }

  /** Running totals since the crowd was made. */
  get tally(): Readonly<Tally> {
    return this.#sim.ledger.tally
  }

  /** The points that LOD is measured from. */
  get focus(): readonly Point[] {
    return this.#sim.ledger.focus
  }

  /** The pulses that are still at work. */
  get pulses(): readonly Required<PulseInput>[] {
    return this.#sim.ledger.pulses
  }

  /** The crowd's trees, by name. */
  get trees(): ReadonlyMap<string, Tree<W>> {
    return this.#sim.trees
  }

  /** Whether steps are still playing a recording. */
  get isReplaying(): boolean {
    return this.steps < this.#tape.scriptEnd
  }

  /** Runs the steps that are due after a frame of this many seconds. Returns how many it ran. */
  update(seconds: number): number {
    return this.ai.update(seconds)
  }

  /** Runs exactly one step. */
  step(): void {
    this.ai.step()
  }

  /** Turns the timing of phases on or off. Returns the figures, which each timed step overwrites. */
  time(on = true): Readonly<Timings> {
    this.#stepper.isTimed = on
    return this.#stepper.timings
  }

  /** The one way in for changes. Returns the ids of anyone spawned. A bad input throws and changes nothing. */
  apply(input: Input): number[] {
    this.#checkNotDisposed()
    const checked = checkInput(input)
    if (this.#isBusy) return applyInput(this.#sim, checked)
    const ids = this.#applyAndRecord(checked)
    this.#tape.stopPlaying()
    return ids
  }

  /** Short for applying a `spawn` input. */
  spawn(people: Omit<SpawnInput, 'type'> = {}): number[] {
    return this.apply({ ...people, type: 'spawn' })
  }

  /** Short for applying a `pulse` input. */
  pulse(pulse: Omit<PulseInput, 'type'>): void {
    this.apply({ ...pulse, type: 'pulse' })
  }

  /** Short for applying a `focus` input. */
  setFocus(points: readonly Point[]): void {
    this.apply({ type: 'focus', points })
  }

  /** Adds a tree, or swaps one for an edited one. People in branches that are still there carry on. */
  setTree(name: string, tree: Tree<W>): void {
    this.#checkNotDisposed()
    this.#sim.setTree(name, tree as Tree)
  }

  /** 16 hexadecimal digits that stand for the state of every person. Equal runs give equal hashes. */
  hash(): string {
    return hashOf(this.#sim)
  }

  /** The whole simulation as bytes. The map as first made, the options and the trees are not in it. */
  snapshot(): Uint8Array {
    this.#checkBetweenSteps('snapshot')
    return snapshot(this.#sim)
  }

  /** Returns to a snapshot, and ends any recording. People keep their ids, but perhaps not their entities. */
  restore(bytes: Uint8Array | ArrayBuffer): void {
    this.#restore(bytes)
  }

  /** Starts a recording, which grows until the next `record`, `stopRecording`, `restore` or `replay`. */
  record(about?: unknown): Recording {
    return this.#tape.record(this.snapshot(), this.steps, about)
  }

  /** Ends the recording, which stays usable. */
  stopRecording(): void {
    this.#tape.stopRecording()
  }

  /**
   * Goes to a step of a recording, by default its last. Further steps play the rest of it, until the game
   * applies an input of its own.
   */
  replay(recording: Recording, step = recording.to): void {
    const { from, to } = recording
    if (!(Number.isInteger(step) && step >= from && step <= to))
      throw new RangeError(`the recording runs from step ${from} to ${to}, so it has no step ${step}`)
    this.#restore(recording.snapshot, from)
    this.#tape.play(recording)
    while (this.steps < step) this.step()
    if (step === to) this.#playScript()
  }

  /** Removes every person, ends any threads, and frees the world for another crowd. Steps and changes then throw. */
  dispose(): void {
    if (this.#isDisposed) return
    this.#checkBetweenSteps('dispose')
    try {
      for (const eid of this.people.entity.filter(Boolean)) removeEntity(this.world, eid)
      // It throws what `stop` hooks have thrown.
      this.ai.dispose()
    } finally {
      this.walking.dispose()
      this.#unobserve()
      delete (this.world as Host)[SIMULATION]
    }
  }

  get #isDisposed(): boolean {
    return (this.world as Host)[SIMULATION] !== this.#sim
  }

  #checkNotDisposed(): void {
    if (this.#isDisposed) throw new Error('this crowd has been disposed of')
  }

  #restore(bytes: Uint8Array | ArrayBuffer, step?: number): void {
    this.#checkBetweenSteps('restore')
    restore(this.#sim, bytes, step)
    this.#tape.stopRecording()
    this.#tape.stopPlaying()
  }

  #applyAndRecord(input: Input): number[] {
    this.#isBusy = true
    try {
      const ids = applyInput(this.#sim, input)
      this.#tape.add(this.steps, input)
      return ids
    } finally {
      this.#isBusy = false
    }
  }

  #playScript(): void {
    const { script } = this.#tape
    for (let input = takeDue(script, this.steps); input; input = takeDue(script, this.steps))
      this.#applyAndRecord(input)
  }

  #applyDueInputs(): void {
    const { agenda } = this.#sim.ledger
    this.#playScript()
    this.#isBusy = true
    for (let input = takeDue(agenda, this.steps); input; input = takeDue(agenda, this.steps))
      applyInput(this.#sim, input)
  }

  #checkBetweenSteps(method: string): void {
    this.#checkNotDisposed()
    if (this.#isBusy) throw new Error(`${method} cannot be called during a step or an input`)
  }
}

const takeDue = (inputs: TimedInput[], now: number) =>
  inputs.length > 0 && inputs[inputs.length - 1].step <= now ? inputs.pop()?.input : undefined
