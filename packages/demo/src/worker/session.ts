import type { Crowd, Point, PulseInput, Recording, RecordOptions, Timings } from '@bt-ecs/sim'
import { HZ } from '@bt-ecs/sim'
import type { Stage } from '@bt-ecs/sim/scenes'
import type { Tree } from 'bt-ecs'
import { type DevtoolsPort, type DevtoolsServer, serveDevtools } from 'bt-ecs/devtools'
import { type Inspector, inspect } from 'bt-ecs/inspect'
import type { Cost, Frame, Pulse, Terrain } from '../protocol/frame.ts'
import type { Action, Setup, TextFile, Wishes } from '../protocol/stage.ts'
import { inputFor } from './actions.ts'
import type { BuiltScene } from './build-scene.ts'
import { describePerson } from './describe-person.ts'
import { densityOver, FlowProbe } from './fields.ts'
import { countNodes } from './node-counter.ts'
import { Packer } from './packer.ts'
import { TreeTexts } from './tree-texts.ts'

/** Milliseconds after which a frame takes no more steps, so that inputs never wait long. */
const LONGEST_BATCH = 100
/** Steps in which everyone thinks at least once, and so leaves a trace for the inspector. */
const LONGEST_PERIOD = 16
/** Steps for which a pulse may still be worth drawing. */
const PULSE_MEMORY = 60 * HZ
/** Metres that the view moves before the focus follows it. */
const FOCUS_SLACK = 2
/** The scenes whose point is how many nodes a tick visits. */
const COUNTED = ['guard', 'arena']

/** A recording, the trees that had been edited before it, and those that it edits. */
export interface Recorded {
  readonly recording: Recording
  readonly edited: readonly TextFile[]
  readonly edits: readonly TextFile[]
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
  readonly texts: TreeTexts
  readonly #packer: Packer
  readonly #flow: FlowProbe
  readonly #inspector: Inspector | undefined
  readonly #devtools: DevtoolsServer
  /** Milliseconds that the last checkpoint took. */
  #checkpointTime = 0
  #mapRevision = -1
  #trees = { revision: 0, list: [] as Tree[] }

  constructor({ setup, stage }: BuiltScene, port: DevtoolsPort, recorded?: Recorded) {
    const { crowd } = stage
    this.setup = setup
    this.stage = stage
    this.crowd = crowd
    this.texts = new TreeTexts(crowd)
    if (recorded) this.#open(recorded)
    else this.#timeCheckpoint(() => crowd.record(undefined, limitsFor(crowd)))
    this.#packer = new Packer(crowd)
    this.#flow = new FlowProbe(crowd)
    this.#inspector = COUNTED.includes(setup.scene) ? inspect(crowd.ai) : undefined
    this.#devtools = serveDevtools(crowd.ai, port, {
      inspector: this.#inspector,
      describe: (entity) => describePerson(crowd, entity),
      replay: (entity) => this.#rerunFor(entity),
    })
  }

  /** All that can be rewound to. */
  get recording(): Recording {
    return this.crowd.recorder.recording as Recording
  }

  act(action: Action): void {
    this.crowd.apply(inputFor(this.crowd, this.stage.subject, action))
  }

  /** Swaps trees for edited ones, and gives their names. People in branches that are still there carry on. */
  edit(file: TextFile): string[] {
    const names = this.texts.targetsOf(file)
    const trees = names.map((name) => this.texts.compile({ name, text: file.text }))
    for (const tree of trees) this.crowd.setTree(tree.name, tree)
    return names
  }

  /** Runs up to `steps` steps. A breakpoint ends them, by pausing the behaviour system. */
  advance(steps: number, wishes: Wishes): Frame {
    const { crowd } = this
    const { recorder } = crowd
    const [start, serial] = [crowd.steps, this.#serialOf(wishes.selected)]
    const wasDue = recorder.isCheckpointDue
    // The page has been told of the stall, and has asked for steps to last through it. They go out first.
    if (wasDue)
      setTimeout(() => recorder.isCheckpointDue && this.#timeCheckpoint(() => recorder.checkpointIfDue()))
    let cost: Cost | undefined
    crowd.ai.paused &&= steps === 0
    const nodesPerTick = countNodes(this.#inspector, () => {
      cost = this.#run(steps, wishes)
    })
    const isStopped = steps > 0 && crowd.ai.paused
    crowd.ai.paused ||= wishes.isPaused
    const departed = this.#departed(wishes, serial)
    const stall = !wasDue && recorder.isCheckpointDue ? this.#checkpointTime : 0
    return { ...this.#frame(wishes, crowd.steps - start), isStopped, stall, departed, cost, nodesPerTick }
  }

  seek(step: number, wishes: Wishes): Frame {
    const serial = this.#serialOf(wishes.selected)
    const { from, to } = this.recording
    const nearest = Math.min(Math.max(step, from), to)
    this.#devtools.withoutBreakpoints(() =>
      this.crowd.recorder.seek(nearest, wishes.selected ? LONGEST_PERIOD : 0),
    )
    return { ...this.advance(0, wishes), departed: this.#departed(wishes, serial) }
  }

  dispose(): void {
    this.#devtools.dispose()
  }

  #open({ recording, edited, edits }: Recorded): void {
    const { crowd, texts } = this
    for (const file of edited) crowd.setTree(file.name, texts.compile(file))
    const options = { edits: edits.map((file) => texts.compile(file)), record: limitsFor(crowd) }
    crowd.replay(recording, recording.from, options)
    crowd.recorder.seek(recording.from)
  }

  #timeCheckpoint(take: () => void): void {
    const start = performance.now()
    take()
    this.#checkpointTime = performance.now() - start
  }

  /** Runs the last steps again, unless that would take this person away and give them another entity. */
  #rerunFor(entity: number): void {
    const { recorder, steps } = this.crowd
    if (recorder.wouldKeep(entity, steps - LONGEST_PERIOD)) recorder.seek(steps, LONGEST_PERIOD)
  }

  #run(steps: number, wishes: Wishes): Cost | undefined {
    const { crowd } = this
    const timings = crowd.time()
    const mean = { phases: { ...timings }, agentTicks: 0 }
    const deadline = performance.now() + LONGEST_BATCH
    for (let count = 1; count <= steps; count++) {
      if (!crowd.isReplaying) this.#focusOn(wishes)
      crowd.step()
      // A replayed step is shown with the changes that followed it, as it was at the time.
      crowd.recorder.seek(crowd.steps)
      for (const name of Object.keys(timings) as (keyof Timings)[])
        mean.phases[name] += (timings[name] - mean.phases[name]) / count
      mean.agentTicks += (crowd.ai.due - mean.agentTicks) / count
      if (crowd.ai.paused || performance.now() > deadline) break
    }
    return steps > 0 ? mean : undefined
  }

  /** The focus is the middle of the view, which is on the player while the camera follows them. */
  #focusOn({ view, lod }: Wishes): void {
    const points: Point[] = lod ? [{ x: view.x + view.width / 2, y: view.y + view.height / 2 }] : []
    const { focus } = this.crowd
    const isSame =
      points.length === focus.length &&
      points.every(({ x, y }, i) => Math.hypot(x - focus[i].x, y - focus[i].y) < FOCUS_SLACK)
    if (!isSame) this.crowd.setFocus(points)
  }

  #frame({ view, colouring, field, selected }: Wishes, stepsRun: number) {
    const { crowd, stage } = this
    return {
      ...this.#packer.pack(colouring, stepsRun),
      step: crowd.steps,
      stepsRun,
      history: [this.recording.from, this.recording.to] as [number, number],
      people: crowd.size,
      colouring,
      focus: crowd.focus,
      pulses: this.#pulses(),
      terrain: this.#terrainIfChanged(),
      density: field === 'density' ? densityOver(crowd, view) : undefined,
      flow: field === 'flow' ? this.#flow.over(view, crowd.Person.id[selected] ?? 0) : undefined,
      readout: stage.readout(),
      subjectTree: crowd.ai.treeOf(crowd.people.entity[stage.subject])?.name,
      treeRevision: this.#treeRevision(),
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
    return inputs
      .slice(inputs.findLastIndex(({ step }) => step < now - PULSE_MEMORY) + 1)
      .flatMap(({ step, input }) => {
        if (input.type !== 'pulse' || step > now) return []
        const { kind, position, radius = 0, seconds = 0 } = input as PulseInput
        const to = step + Math.max(seconds, 1) * HZ
        return to < now ? [] : { kind, position, radius, from: step, to }
      })
  }

  #terrainIfChanged(): Terrain | undefined {
    const { map } = this.crowd
    if (map.revision === this.#mapRevision) return undefined
    this.#mapRevision = map.revision
    const { doors, edits } = map.save()
    return { ground: map.ground, doors, edits }
  }

  #treeRevision(): number {
    const list = [...this.crowd.trees.values()]
    if (list.some((tree, i) => tree !== this.#trees.list[i]))
      this.#trees = { revision: this.#trees.revision + 1, list }
    return this.#trees.revision
  }
}
