import type { Crowd, PulseInput, Recording, RecordOptions, Timings } from '@bt-ecs/sim'
import { HZ, leaves, Move } from '@bt-ecs/sim'
import type { Stage } from '@bt-ecs/sim/scenes'
import type { Tree } from 'bt-ecs'
import {
  type DevtoolsPort,
  type DevtoolsServer,
  type EditedTree,
  type Edits,
  serveDevtools,
} from 'bt-ecs/devtools'
import { countSleepers, type Inspector, inspect } from 'bt-ecs/inspect'
import type { Frame, Pulse, Terrain } from '../protocol/frame.ts'
import type { Action, Setup, Wishes } from '../protocol/stage.ts'
import { perform, playerOf } from './actions.ts'
import type { BuiltScene } from './build-scene.ts'
import { describePerson } from './describe-person.ts'
import { densityOver, FlowProbe } from './fields.ts'
import { countByFloor, onMap } from './floors.ts'
import { focusFor, focusOf, follow, tiersFor } from './focus.ts'
import { MindReader, QUERY_MEMORY } from './minds.ts'
import { countNodes } from './node-counter.ts'
import { Packer } from './packer.ts'
import { Timeline } from './timeline.ts'

/** Milliseconds after which a frame takes no more steps, so that inputs never wait long. */
const LONGEST_BATCH = 100
/** Steps in which everyone thinks at least once, and so leaves a trace for the inspector. */
const LONGEST_PERIOD = 16
/** People. The checkpoints of more are so far apart that running on from one would keep a pick waiting. */
const MOST_TO_RERUN = 120_000
/** Steps times people, which take about a second. */
const QUICK_WORK = 400_000
/** Steps for which a pulse may still be worth drawing. */
const PULSE_MEMORY = 60 * HZ
/** The scenes whose point is how many nodes a tick visits. */
const COUNTED = ['guard', 'arena']

/** The kinds of place that the stock trees ask for, whether or not a map has them. */
const PLACES = ['stage', 'bench', 'stall', 'spot']

/** The way to the devtools, and what they are to say of each leaf. */
export interface Panel {
  readonly port: DevtoolsPort
  readonly descriptions?: Readonly<Record<string, string>>
}

interface Recorded {
  readonly recording: Recording
  /** The trees that its edits bring in. */
  readonly edits: readonly EditedTree[]
}

/** The trees that begin as edited, and perhaps a recording to play. */
interface Beginning {
  readonly trees?: readonly EditedTree[]
  readonly recorded?: Recorded
}

/** The session takes each checkpoint itself, between frames. */
const limitsFor = ({ size }: Crowd): RecordOptions => ({
  bytes: (size > 30_000 ? 256 : 128) * 2 ** 20,
  rolling: true,
  manual: true,
})

/** One open scene: it steps the crowd, keeps its past, and answers with frames. */
export class Session {
  readonly setup: Setup
  readonly stage: Stage
  readonly crowd: Crowd
  readonly edits: Edits
  /** Why the edited trees that it was to begin with were left out. */
  readonly whyNotEdited: string | undefined
  readonly #timeline: Timeline
  readonly #packer: Packer
  readonly #flow: FlowProbe
  readonly #minds: MindReader
  readonly otherLevels: readonly string[]
  readonly #inspector: Inspector | undefined
  readonly #devtools: DevtoolsServer
  /** Milliseconds that the last checkpoint took. */
  #checkpointTime = 0
  #mapRevision = -1
  /** The cells of walls that the scene itself has set, which are not the user's to rub out. */
  readonly #ownWalls: ReadonlySet<number>

  constructor(
    { setup, stage, otherLevels }: BuiltScene,
    { port, descriptions }: Panel,
    { trees = [], recorded }: Beginning = {},
  ) {
    const { crowd } = stage
    this.setup = setup
    this.stage = stage
    this.crowd = crowd
    this.otherLevels = otherLevels
    this.#ownWalls = new Set(crowd.map.save().edits)
    this.#inspector = COUNTED.includes(setup.scene) ? inspect(crowd.ai) : undefined
    this.#devtools = serveDevtools(crowd.ai, port, {
      inspector: this.#inspector,
      describe: (entity) => describePerson(crowd, entity),
      replay: (entity) => this.#rerunFor(entity),
      trees: () => crowd.trees.values(),
      leaves,
      descriptions,
      choices: {
        kind: [
          ...new Set([
            ...PLACES,
            ...[...crowd.map.features.places, ...(stage.things ?? [])].map(({ kind }) => kind),
          ]),
        ],
      },
    })
    this.edits = this.#devtools.edits
    if (recorded) this.#open(trees, recorded)
    else {
      this.whyNotEdited = this.#tryEdits(trees)
      this.#timeCheckpoint(() => crowd.record(undefined, limitsFor(crowd)))
    }
    this.#timeline = new Timeline(stage)
    this.#packer = new Packer(crowd)
    this.#flow = new FlowProbe(crowd)
    this.#minds = new MindReader(stage)
  }

  /** All that can be rewound to. */
  get recording(): Recording {
    return this.crowd.recorder.recording as Recording
  }

  /** The trees whose text differs from the scene's own. */
  editedTrees(): EditedTree[] {
    return [...this.crowd.trees.values()].flatMap((tree) => {
      const { text } = this.edits.dataOf(tree) ?? {}
      return text === undefined ? [] : { name: tree.name, text }
    })
  }

  act(action: Action): void {
    perform(this.crowd, this.stage.subject, action)
  }

  /** Runs up to `steps` steps. A breakpoint ends them, by pausing the behaviour system. */
  advance(steps: number, wishes: Wishes): Frame {
    const { crowd } = this
    const { recorder } = crowd
    this.#watchQueries(wishes)
    const [start, serial] = [crowd.steps, this.#serialOf(wishes.selected)]
    const wasDue = recorder.isCheckpointDue
    // The page has been told of the stall, and has asked for steps to last through it. They go out first.
    if (wasDue)
      setTimeout(() => recorder.isCheckpointDue && this.#timeCheckpoint(() => recorder.checkpointIfDue()))
    let outcome: Pick<Frame, 'cost' | 'problem'> = {}
    crowd.ai.paused &&= steps === 0
    const nodesPerTick = countNodes(this.#inspector, () => {
      outcome = this.#run(steps, wishes)
    })
    const isStopped = steps > 0 && (crowd.ai.paused || outcome.problem !== undefined)
    crowd.ai.paused ||= wishes.isPaused
    const departed = this.#departed(wishes, serial)
    const stall = !wasDue && recorder.isCheckpointDue ? this.#checkpointTime : 0
    return {
      ...this.#frame(wishes, crowd.steps - start),
      isStopped,
      stall,
      departed,
      ...outcome,
      nodesPerTick,
    }
  }

  seek(step: number, wishes: Wishes): Frame {
    const serial = this.#serialOf(wishes.selected)
    const { from, to } = this.recording
    const nearest = Math.min(Math.max(step, from), to)
    this.#devtools.withoutBreakpoints(() =>
      this.#timeline.goTo(nearest, wishes.selected ? LONGEST_PERIOD : 0),
    )
    return { ...this.advance(0, wishes), departed: this.#departed(wishes, serial) }
  }

  dispose(): void {
    this.#devtools.dispose()
    this.crowd.dispose()
  }

  /** Gives what went wrong, if anything. An edit that was kept from an earlier release may no longer fit. */
  #tryEdits(trees: readonly EditedTree[]): string | undefined {
    try {
      this.#swapIn(trees.map((edited) => this.edits.build(edited)))
    } catch (error) {
      return (error as Error).message
    }
  }

  #swapIn(trees: readonly Tree[]): void {
    const { crowd } = this
    if (trees.length)
      crowd.ai.reload(new Map(trees.map((tree) => [crowd.trees.get(tree.name) as Tree, tree])))
  }

  #open(trees: readonly EditedTree[], { recording, edits }: Recorded): void {
    const latest = new Map<string, Tree>()
    const build = (edited: EditedTree) => {
      try {
        latest.set(edited.name, this.edits.build(edited))
      } catch {
        // Before version 3, an edit could use keys that only the one before it declared.
        latest.set(edited.name, this.edits.build(edited, latest.get(edited.name)?.blackboard))
      }
      return latest.get(edited.name) as Tree
    }
    this.#swapIn(trees.map(build))
    this.crowd.replay(recording, recording.from, { edits: edits.map(build), record: limitsFor(this.crowd) })
  }

  #timeCheckpoint(take: () => void): void {
    const start = performance.now()
    take()
    this.#checkpointTime = performance.now() - start
  }

  /** Runs the last steps again, unless that would take this person away and give them another entity. */
  #rerunFor(entity: number, count = LONGEST_PERIOD): void {
    const { recorder, steps, size } = this.crowd
    if (size <= MOST_TO_RERUN && recorder.wouldKeep(entity, steps - count)) this.#timeline.goTo(steps, count)
  }

  /** Someone who is picked during a pause shows the scores of their last queries, where those are quick to run again. */
  #watchQueries({ field, selected, isPaused }: Wishes): void {
    const isNew = this.#minds.watch(field === 'minds' ? selected : 0)
    const count = Math.min(QUERY_MEMORY * HZ, Math.ceil(QUICK_WORK / this.crowd.size))
    if (isNew && isPaused) this.#devtools.withoutBreakpoints(() => this.#rerunFor(selected, count))
  }

  #run(steps: number, wishes: Wishes): Pick<Frame, 'cost' | 'problem'> {
    if (steps === 0) return {}
    const { crowd } = this
    const timings = crowd.time()
    const mean = { phases: { ...timings }, due: 0 }
    const deadline = performance.now() + LONGEST_BATCH
    let problem: string | undefined
    for (let count = 1; count <= steps; count++) {
      if (!crowd.isReplaying) follow(crowd, focusFor(crowd, wishes))
      problem = this.#timeline.step()?.message
      for (const name of Object.keys(timings) as (keyof Timings)[])
        mean.phases[name] += (timings[name] - mean.phases[name]) / count
      mean.due += (crowd.ai.due - mean.due) / count
      if (problem || crowd.ai.paused || performance.now() > deadline) break
    }
    const asleep = countSleepers(crowd.ai)
    return { cost: { ...mean, asleep, awake: crowd.ai.size - asleep }, problem }
  }

  #frame(wishes: Wishes, stepsRun: number) {
    const { view, colouring, field, selected } = wishes
    const { crowd, stage } = this
    const focus = stepsRun || crowd.isReplaying ? focusOf(crowd) : focusFor(crowd, wishes)
    return {
      ...this.#packer.pack(
        colouring,
        stepsRun,
        colouring === 'tier' && stepsRun === 0 && !crowd.isReplaying
          ? tiersFor(crowd, focus)
          : crowd.people.tier,
      ),
      playersMove: crowd.people.move[playerOf(crowd)] ?? Move.None,
      step: crowd.steps,
      stepsRun,
      history: [this.recording.from, this.recording.to] as [number, number],
      people: crowd.size,
      threads: crowd.walking.threads,
      floorCounts: countByFloor(crowd),
      colouring,
      focus,
      pulses: this.#pulses(),
      terrain: this.#terrainIfChanged(),
      density: field === 'density' ? densityOver(crowd, view) : undefined,
      flow:
        field === 'flow' && !crowd.map.floors
          ? this.#flow.over(view, crowd.Person.id[selected] ?? 0)
          : undefined,
      minds: field === 'minds' ? this.#minds.read(wishes) : undefined,
      readout: stage.readout(),
      subjectTree: crowd.ai.treeOf(crowd.people.entity[stage.subject])?.name,
      curve: this.#timeline.curve(),
    }
  }

  #departed({ selected }: Wishes, serialBefore: number): number {
    return this.#serialOf(selected) === serialBefore ? 0 : selected
  }

  #serialOf(entity: number): number {
    return this.crowd.people.serial[this.crowd.Person.id[entity] ?? 0]
  }

  #pulses(): Pulse[] {
    const { inputs } = this.recording
    const now = this.crowd.steps
    const latest = this.crowd.isReplaying ? now - 1 : now
    return inputs
      .slice(inputs.findLastIndex(({ step }) => step < now - PULSE_MEMORY) + 1)
      .flatMap(({ step, input }) => {
        if (input.type !== 'pulse' || step > latest) return []
        const { kind, position, radius = 0, seconds = 0 } = input as PulseInput
        const to = step + Math.max(seconds, 1) * HZ
        if (to < now || radius === Infinity) return []
        return { kind, position: onMap(this.crowd, position), radius, from: step, to }
      })
  }

  #terrainIfChanged(): Terrain | undefined {
    const { map } = this.crowd
    if (map.revision === this.#mapRevision) return undefined
    this.#mapRevision = map.revision
    const { doors, edits } = map.save()
    return { ground: map.ground, doors, edits: edits.filter((cell) => !this.#ownWalls.has(cell)) }
  }
}
