import type { Crowd, Input, Recording } from '@bt-ecs/sim'
import type { Tree } from 'bt-ecs'

/** An input, or a tree that takes the place of the one of its name. */
export type Change = Input | { readonly type: 'tree'; readonly tree: Tree }

export interface Entry {
  readonly step: number
  readonly change: Change
}

/** A moment that the crowd can be put back to. */
interface Checkpoint {
  readonly step: number
  readonly snapshot: Uint8Array
  readonly trees: readonly Tree[]
  /** How many of the timeline's entries had been carried out. */
  done: number
  /** How many people had been spawned. Unknown at the start of a recording. */
  readonly spawned?: number
}

/** A run from a checkpoint on. */
export interface History extends Omit<Checkpoint, 'done'> {
  readonly entries: readonly Entry[]
  readonly to: Recording['to']
}

interface Limits {
  /** Steps after which a checkpoint is due, and so about the most that a seek has to run again. */
  readonly every: number
  /** The oldest checkpoints go once there are more than this many, or they take more than this many bytes. */
  readonly checkpoints: number
  readonly bytes: number
}

/** A snapshot holds a large crowd up for a moment, so a larger crowd takes them less often. */
const limitsFor = ({ size }: Crowd): Limits => ({
  every: Math.max(30, Math.round(size / 1000)),
  checkpoints: 100,
  bytes: (size > 30_000 ? 256 : 128) * 2 ** 20,
})

/**
 * The recent past of a crowd, as checkpoints and the changes made since. After a rewind, steps play those
 * changes again, until a new change takes the place of all that was to come.
 */
export class Timeline {
  /** Milliseconds that the last checkpoint took. */
  checkpointTime = 0
  readonly #crowd: Crowd
  readonly #limits: Limits
  #checkpoints: Checkpoint[]
  readonly #entries: Entry[]
  /** How many entries have been carried out. */
  #done = 0
  #end: number

  /** Begins at the crowd's present, or else at the start of a history. */
  constructor(crowd: Crowd, history?: History, limits = limitsFor(crowd)) {
    this.#crowd = crowd
    this.#limits = limits
    this.#checkpoints = [history ? { ...history, done: 0 } : this.#capture()]
    this.#entries = [...(history?.entries ?? [])]
    this.#end = history?.to ?? crowd.steps
    if (history) this.#restore(this.#checkpoints[0])
  }

  get range(): [first: number, last: number] {
    return [this.#checkpoints[0].step, this.#end]
  }

  get isReplaying(): boolean {
    return this.#crowd.steps < this.#end
  }

  get isCheckpointDue(): boolean {
    return this.#crowd.steps >= this.#checkpoints[this.#checkpoints.length - 1].step + this.#limits.every
  }

  /** What the checkpoints take. */
  get bytes(): number {
    return this.#checkpoints.reduce((sum, { snapshot }) => sum + snapshot.length, 0)
  }

  /** The changes made from a step until now. */
  since(step: number): Entry[] {
    return this.#entries.slice(this.#entries.findLastIndex((entry) => entry.step < step) + 1, this.#done)
  }

  /** A change that throws leaves everything as it was. */
  apply(change: Change): void {
    const { steps } = this.#crowd
    this.#carryOut(change)
    this.#checkpoints = this.#checkpoints.filter(({ step }) => step <= steps)
    this.#entries.length = this.#done
    this.#done = this.#entries.push({ step: steps, change })
    this.#end = steps
  }

  step(): void {
    const crowd = this.#crowd
    try {
      crowd.step()
    } finally {
      // A step that a leaf threw in has still been taken.
      this.#end = Math.max(this.#end, crowd.steps)
      this.#catchUp()
    }
  }

  /** Steps leave this to the caller, who can choose a moment when the wait does not show. */
  checkpointIfDue(): void {
    if (!this.isCheckpointDue) return
    const checkpoints = this.#checkpoints
    checkpoints.push(this.#capture())
    // Two stay whatever their size, so that there is always something to rewind over.
    while (
      checkpoints.length > 2 &&
      (checkpoints.length > this.#limits.checkpoints || this.bytes > this.#limits.bytes)
    )
      checkpoints.shift()
    const forgotten = this.#entries.splice(0, checkpoints[0].done).length
    for (const checkpoint of checkpoints) checkpoint.done -= forgotten
    this.#done -= forgotten
  }

  /** Goes to the nearest step that it can. At least the last `rerun` steps up to it are run, where possible. */
  seek(wanted: number, rerun: number): void {
    const [first, last] = this.range
    const target = Math.min(Math.max(wanted, first), last)
    const from = Math.max(target - rerun, first)
    const checkpoint = this.#checkpointFor(from)
    const { steps } = this.#crowd
    if (steps > from || steps < checkpoint.step) this.#restore(checkpoint)
    while (this.#crowd.steps < target) {
      this.checkpointIfDue()
      this.step()
    }
  }

  /** Runs the last steps again, unless that would take this person away and give them another entity. */
  rerun(steps: number, serial: number): void {
    const now = this.#crowd.steps
    if (serial <= (this.#checkpointFor(now - steps).spawned ?? Infinity)) this.seek(now, steps)
  }

  /** All that can be rewound to. */
  history(): History {
    return { ...this.#checkpoints[0], entries: this.#entries, to: this.#end }
  }

  #checkpointFor(step: number): Checkpoint {
    return this.#checkpoints.findLast((checkpoint) => checkpoint.step <= step) ?? this.#checkpoints[0]
  }

  #capture(): Checkpoint {
    const crowd = this.#crowd
    const start = performance.now()
    const snapshot = crowd.snapshot()
    this.checkpointTime = performance.now() - start
    const trees = [...crowd.trees.values()]
    return { step: crowd.steps, snapshot, trees, done: this.#done, spawned: crowd.tally.spawned }
  }

  #restore({ snapshot, trees, done }: Checkpoint): void {
    for (const tree of trees)
      if (this.#crowd.trees.get(tree.name) !== tree) this.#crowd.setTree(tree.name, tree)
    this.#crowd.restore(snapshot)
    this.#done = done
    this.#catchUp()
  }

  #catchUp(): void {
    while (this.#entries[this.#done]?.step <= this.#crowd.steps)
      this.#carryOut(this.#entries[this.#done++].change)
  }

  #carryOut(change: Change): void {
    if (change.type === 'tree') this.#crowd.setTree(change.tree.name, change.tree)
    else this.#crowd.apply(change)
  }
}
