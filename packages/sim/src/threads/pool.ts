import { Board, CLOSED, type Doer, type Posting, takeTasks } from './board.ts'
import { allocateShared } from './memory.ts'
import { type StartThread, type Thread, threadStarter, type WorkerEntry } from './platform.ts'

/** A worker that keeps a task for this many milliseconds is taken for dead. Tasks last one or two. */
const PATIENCE = 5000
/** The most that counts between two looks at the clock, so that a paused process blames no worker. */
const LONGEST_LOOK = 50
const SPINS_PER_LOOK = 1 << 16

/**
 * Workers that help the calling thread with numbered tasks. The caller takes tasks too, so it never waits
 * for a worker that is still starting.
 */
export class Pool<Shared> {
  readonly #workers: Thread[] = []
  readonly #startThread: StartThread
  #unstarted: number
  #posting: Posting<Shared> | undefined
  #board = allocateShared(Int32Array, Board.Size)
  #death: Error | undefined

  /** The workers start with the first `run`, so a pool that is never used need not be disposed of. */
  constructor(workers: number, entry: WorkerEntry) {
    this.#unstarted = workers
    this.#startThread = threadStarter(entry)
  }

  /** How many workers are taking tasks. */
  get present(): number {
    return Atomics.load(this.#board, Board.Present)
  }

  /** Gives the workers new memory to work on. Each gets a new board too, so none can act on the old memory. */
  share(shared: Shared): void {
    this.#closeBoard()
    this.#board = allocateShared(Int32Array, Board.Size)
    this.#posting = { board: this.#board, shared }
    for (const worker of this.#workers) worker.postMessage(this.#posting)
  }

  /** Throws if a worker has died. */
  check(): void {
    if (this.#death) throw this.#death
  }

  /** Has tasks 0 up to `count` done, some of them by `doer` on this thread, and returns when all are. */
  run(count: number, doer: Doer): void {
    if (this.#unstarted > 0) this.#start()
    const board = this.#board
    board[Board.Tasks] = count
    Atomics.store(board, Board.Finished, 0)
    Atomics.store(board, Board.Untaken, count)
    Atomics.notify(board, Board.Untaken, Math.max(0, count - 1))
    takeTasks(board, doer)
    // A page's own thread may not sleep, and the wait is shorter than one task.
    for (let waited = 0, looked = 0; !this.#spinUntil(count); ) {
      const now = performance.now()
      waited += Math.min(now - looked, LONGEST_LOOK)
      looked = now
      if (Atomics.load(board, Board.Failed) === 1) this.#fail('one of its tasks threw')
      else if (waited > PATIENCE) this.#fail(`it gave no answer in ${PATIENCE / 1000} s`)
      this.check()
    }
  }

  /** Ends the workers. Any later tasks are all done by the caller. */
  dispose(): void {
    this.#unstarted = 0
    this.#closeBoard()
    this.#board = allocateShared(Int32Array, Board.Size)
    for (const worker of this.#workers.splice(0)) worker.terminate()
  }

  #start(): void {
    for (; this.#unstarted > 0; this.#unstarted--) {
      const worker = this.#startThread((cause) => this.#fail(cause))
      this.#workers.push(worker)
      worker.postMessage(this.#posting)
    }
  }

  #spinUntil(finished: number): boolean {
    for (let spin = 0; spin < SPINS_PER_LOOK; spin++)
      if (Atomics.load(this.#board, Board.Finished) === finished) return true
    return false
  }

  #closeBoard(): void {
    Atomics.store(this.#board, Board.Untaken, CLOSED)
    Atomics.notify(this.#board, Board.Untaken)
  }

  #fail(cause: unknown): void {
    if (this.#workers.length === 0) return
    const reason = cause instanceof Error ? cause.message : cause
    this.#death = new Error(`A worker thread has died: ${reason}`, { cause })
    this.dispose()
  }
}
