import { hasComponent } from 'bitecs'
import { AgentError, type Tree } from 'bt-ecs'
import * as v from 'valibot'
import { check, fields } from '../checks.ts'
import type { RecorderHooks } from '../gate.ts'
import type { AnyInput, FocusInput } from '../inputs/types.ts'
import { restoreOptions } from '../options.ts'
import type { Parts } from '../parts.ts'
import { Digest } from '../saving/hash.ts'
import { refusing } from '../saving/reading.ts'
import { type CrowdRestoreOptions, restore, snapshot } from '../saving/snapshot.ts'
import { type CallName, Calls, isCall } from './calls.ts'
import { isEdit, TREES, withEdits } from './edits.ts'
import { type Checkpoint, History, type RecordOptions, readRecordOptions } from './history.ts'
import { type Recording, ReplayError } from './recording.ts'
import { StandIns } from './stand-ins.ts'

/** What `replay` takes beside the step. */
export interface ReplayOptions<W = object> extends CrowdRestoreOptions<W> {
  /** For a recording from a file: the trees that its edits bring in, as `editsOf` listed them. */
  readonly edits?: readonly Tree<W>[]
  /** Goes on recording, into a copy: `recorder.recording`. A change then takes the place of what was to come. */
  readonly record?: RecordOptions
}

/** Records the changes that a game makes to a crowd, and plays them again. Get it with `recorderOf`. */
export interface Recorder<W = object> {
  /** Starts a recording, which grows until the next `record`, `stop`, `replay` or `crowd.restore`. */
  record(about?: unknown, options?: RecordOptions): Recording
  /**
   * Goes to a step of a recording, by default its last. Further steps play the rest of it, until the game
   * makes a change of its own. A step that comes out otherwise than recorded throws a `ReplayError`.
   */
  replay(recording: Recording, step?: number, options?: ReplayOptions<W>): void
  /** Ends the recording, which stays usable, or the replay. */
  stop(): void
  readonly isRecording: boolean
  /** Whether steps are still playing a recording. */
  readonly isReplaying: boolean
  /** The recording that is being made or played. */
  readonly recording: Recording | undefined
  /** What its checkpoints take. */
  readonly bytes: number
  readonly isCheckpointDue: boolean
  checkpointIfDue(): void
  /** Goes to a step of the recording, with that step's changes made. At least the last `rerun` steps are run. */
  seek(step: number, rerun?: number): void
  /** Goes to the recording's first step, before any of that step's changes. */
  rewind(): void
  /** Whether someone was there at the checkpoint before a step, so that going back to it keeps their entity. */
  wouldKeep(eid: number, step: number): boolean
}

/** How the recorder has the crowd do things. */
export interface CallTarget {
  call(name: CallName, args: readonly unknown[]): unknown
  edit(changes: readonly (readonly [before: Tree | undefined, after: Tree])[]): void
}

const replayOptions = fields({
  ...restoreOptions,
  edits: restoreOptions.trees,
  record: v.optional(v.unknown()),
})

interface Run {
  readonly history: History
  readonly standIns: StandIns
  readonly calls: Calls
  /** Whether the game had steps spread over frames. A change in mid-step could not be replayed, so that waits. */
  readonly wasSliced: boolean
}

export class CrowdRecorder implements Recorder, RecorderHooks {
  readonly #parts: Parts
  readonly #target: CallTarget
  readonly #digest: Digest
  #run: Run | undefined
  /** The game's latest focus, while a replay follows its own. */
  #heldFocus: FocusInput | undefined

  constructor(parts: Parts, target: CallTarget) {
    this.#parts = parts
    this.#target = target
    this.#digest = new Digest(parts)
  }

  get recording(): Recording | undefined {
    return this.#run?.history.recording
  }

  get bytes(): number {
    return this.#run?.history.bytes ?? 0
  }

  get isRecording(): boolean {
    return this.#run?.history.options !== undefined
  }

  get isReplaying(): boolean {
    return this.#run !== undefined && this.#now < this.#run.history.recording.to
  }

  /** Whether a change that is made now has to go through `call`. */
  get isListening(): boolean {
    return this.#run !== undefined && !this.#parts.gate.isBusy
  }

  get isCheckpointDue(): boolean {
    return this.#run?.history.isCheckpointDue(this.#now, this.#parts.walking.count) ?? false
  }

  get #now(): number {
    return this.#parts.walking.steps
  }

  record(about?: unknown, options: RecordOptions = {}): Recording {
    this.#parts.gate.checkBetweenSteps('record')
    const limits = readRecordOptions(options)
    const first = this.#capture(0)
    const { snapshot, step, trees } = first
    const standIns = new StandIns(this.#parts, { isRecorded: true })
    const { aliases } = standIns
    const recording = { snapshot, from: step, to: step, inputs: [], hashes: [], aliases, trees, about }
    this.#begin(new History(recording, first, limits), standIns)
    return recording
  }

  replay(recording: Recording, step = recording?.to, options: ReplayOptions = {}): void {
    this.#parts.gate.checkBetweenSteps('replay')
    check(replayOptions, options, 'replay')
    if (!Array.isArray(recording?.inputs))
      throw new TypeError('replay takes a recording, as from record, or from readRecording for bytes')
    const { from, to, snapshot } = recording
    checkStep(recording, step)
    const limits = options.record && readRecordOptions(options.record)
    refusing('crowd recording', () => {
      for (const { input } of recording.inputs)
        if (!isCall(input) && !isEdit(input)) this.#parts.kinds.check(input)
    })
    const inputs = withEdits(recording, options.edits ?? [])
    // Trees that the recording goes on to edit have to begin as they were. The others are today's.
    const edited = inputs.flatMap(({ input }) => (isEdit(input) ? input.names : []))
    const original = recording.trees?.filter(({ name }) => edited.includes(name))
    const given = [...(options.trees ?? []), ...(original ?? [])]
    const standIns = new StandIns(this.#parts, {
      given: options.entities,
      aliases: recording.aliases,
      isRecorded: !!limits,
    })
    const { substitute, aliases } = standIns
    this.#parts.gate.quietly(() =>
      restore(this.#parts, snapshot, { entities: options.entities, trees: given, step: from, substitute }),
    )
    const first = { step: from, snapshot, trees: this.#trees(), done: 0, added: this.#parts.rows.added }
    const copy = { ...recording, inputs, hashes: [...(recording.hashes ?? [])], aliases, trees: first.trees }
    this.#begin(new History(copy, first, limits), standIns, given)
    while (this.#now < step) this.#parts.ai.step()
    if (step === to) this.#catchUp()
  }

  abandon(): void {
    this.#heldFocus = undefined
    this.stop()
  }

  /** Ends the recording or the replay. */
  stop(): void {
    if (this.#run) this.#parts.ai.slice = this.#run.wasSliced
    this.#run = undefined
    // Left for the next step, it would override any focus that the game sets before then.
    if (this.#heldFocus) this.#parts.kinds.apply(this.#heldFocus)
    this.#heldFocus = undefined
  }

  checkpointIfDue(): void {
    if (!this.isCheckpointDue) return
    this.#parts.gate.checkBetweenSteps('checkpointIfDue')
    this.#run?.history.addCheckpoint(this.#capture(this.#run.history.done))
  }

  seek(step: number, rerun = 0): void {
    const { history } = this.#runFor('seek')
    const { recording } = history
    checkStep(recording, step)
    const start = Math.max(step - rerun, recording.from)
    const checkpoint = history.checkpointFor(start)
    if (this.#now > start || this.#now < checkpoint.step) this.#goBackTo(checkpoint)
    while (this.#now < step) {
      this.checkpointIfDue()
      this.#parts.ai.step()
    }
    this.#catchUp()
  }

  rewind(): void {
    const { history } = this.#runFor('rewind')
    this.#goBackTo(history.checkpointFor(-1))
  }

  #runFor(method: string): Run {
    this.#parts.gate.checkBetweenSteps(method)
    if (!this.#run) throw new Error('there is no recording to seek in: call record or replay first')
    return this.#run
  }

  #goBackTo({ snapshot, trees, done }: Checkpoint): void {
    const { history, standIns } = this.#run as Run
    this.#parts.gate.quietly(() => restore(this.#parts, snapshot, { trees, substitute: standIns.substitute }))
    history.done = done
  }

  wouldKeep(eid: number, step: number): boolean {
    const { rows } = this.#parts
    return rows.columns.serial[rows.of(eid)] <= (this.#run?.history.checkpointFor(step).added ?? Infinity)
  }

  /** Makes a change and records it. */
  call(name: CallName, args: readonly unknown[]): unknown {
    return this.perform(this.#run?.calls.save(name, args) as AnyInput, () => this.#target.call(name, args))
  }

  /** Records a change that the game has made by itself. */
  note(name: CallName, args: readonly unknown[]): void {
    if (this.#run) this.#add(this.#run.calls.save(name, args))
  }

  apply(input: AnyInput): unknown {
    return input.type === 'focus' ? this.#setFocus(input as FocusInput) : this.call('apply', [input])
  }

  readonly onWritten = (eid: number): void => {
    if (this.#run) this.note('writePosition', [eid, this.#parts.positions.read(eid)])
  }

  onRemove(eid: number, component: object): void {
    const { rows, obstacles, ai } = this.#parts
    if (!this.isListening || (rows.of(eid) === 0 && !obstacles.has(eid))) return
    // Under removeEntity the component is still there, and under removeComponent it is already gone.
    this.note(hasComponent(ai.world, eid, component) ? 'removeEntity' : 'remove', [eid])
  }

  /** A camera does not end a replay, which has to follow the focus that was recorded. */
  #setFocus(input: FocusInput): void {
    this.#heldFocus = this.isReplaying ? input : undefined
    if (this.isReplaying || JSON.stringify(input.points) === JSON.stringify(this.#parts.focus)) return
    this.call('apply', [input])
  }

  /** Comes before a step, or before the rest of one that a snapshot was taken in. */
  beforeStep(): void {
    this.#catchUp()
    const focus = this.#heldFocus
    if (!focus || this.isReplaying) return
    this.#heldFocus = undefined
    this.#parts.kinds.apply(focus)
    this.note('apply', [focus])
  }

  afterStep(): void {
    if (!this.#run) return
    const { history } = this.#run
    const { recording } = history
    const now = this.#now
    if (now > recording.to && !history.options) {
      this.stop()
      return
    }
    const hash = this.#digest.take()
    const recorded = recording.hashes[now - recording.from - 1] ?? hash
    recording.hashes[now - recording.from - 1] = hash
    if (now > recording.to) recording.to = now
    else if (hash !== recorded) {
      if (history.options) history.cutAt(now)
      else this.stop()
      throw new ReplayError(now)
    } else if (now === recording.to) this.#catchUp()
  }

  /** Comes after a call of `step` or `update`. */
  afterSteps(): void {
    if (this.#run?.history.options?.manual === false) this.checkpointIfDue()
  }

  #begin(history: History, standIns: StandIns, trees?: readonly Tree[]): void {
    const { ai } = this.#parts
    this.abandon()
    this.#run = { history, standIns, calls: new Calls(this.#parts, standIns, trees), wasSliced: ai.slice }
    ai.slice = false
  }

  /** Those that have a name in the crowd come last, and so keep it in a restore. */
  #trees(): Tree[] {
    const named = [...this.#parts.trees.values()]
    return [...this.#parts.ai.trees.filter((tree) => !named.includes(tree)), ...named]
  }

  #capture(done: number): Checkpoint {
    const parts = this.#parts
    return { step: this.#now, snapshot: snapshot(parts), trees: this.#trees(), done, added: parts.rows.added }
  }

  /** Makes a change, of which this input is the record. */
  perform(input: AnyInput, change: () => unknown): unknown {
    try {
      const result = this.#parts.gate.quietly(change)
      this.#add(input)
      return result
    } catch (error) {
      // That is a hook's error, raised after the change has been made.
      if (error instanceof AgentError) this.#add(input)
      throw error
    }
  }

  #add(input: AnyInput): void {
    if (this.#run?.history.options) this.#run.history.add(this.#now, input)
    else this.stop()
  }

  /** Makes the recorded changes that are due. */
  #catchUp(): void {
    const history = this.#run?.history
    for (let input = history?.takeDue(this.#now); input; input = history?.takeDue(this.#now)) {
      this.#parts.gate.depth++
      try {
        this.#play(input)
      } catch (error) {
        if (!(history?.recording.isFromEarlierRelease && error instanceof RangeError)) throw error
      } finally {
        this.#parts.gate.depth--
      }
    }
  }

  #play(input: AnyInput): void {
    const { calls } = this.#run as Run
    if (isCall(input)) this.#target.call(input.name, calls.load(input))
    else if (isEdit(input)) {
      const { before = [], after = [] } = input[TREES] ?? {}
      const replaced = (i: number) => (i in before ? before[i] : calls.treeNamed(input.names[i]))
      this.#target.edit(after.map((tree, i) => [replaced(i), tree]))
    } else this.#target.call('apply', [input])
  }
}

function checkStep({ from, to }: Recording, step: number): void {
  if (!(Number.isInteger(step) && step >= from && step <= to))
    throw new RangeError(`the recording runs from step ${from} to ${to}, so it has no step ${step}`)
}
