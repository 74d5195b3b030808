/** Offsets into the integers through which a pool and its workers share out numbered tasks. */
export const Board = {
  /** How many tasks there are, how many nobody has taken yet, and how many are finished. */
  Tasks: 0,
  Untaken: 1,
  Finished: 2,
  /** How many workers are at this board. */
  Present: 3,
  /** 1 once a task has thrown in a worker. */
  Failed: 4,
  Size: 5,
} as const

/** An `Untaken` this low sends workers back to their messages, where a new board awaits them. */
export const CLOSED = -0x1000_0000

/** Does tasks by number. No task may read what another writes, so it does not matter who does which. */
export interface Doer {
  do(task: number): void
}

/** What a worker is sent: a board, and the shared memory from which to make a `Doer`. */
export interface Posting<Shared> {
  readonly board: Int32Array
  readonly shared: Shared
}

/** Takes tasks, the lowest first, until none is left. */
export function takeTasks(board: Int32Array, doer: Doer): void {
  for (;;) {
    const untaken = Atomics.sub(board, Board.Untaken, 1)
    if (untaken <= 0) return
    doer.do(board[Board.Tasks] - untaken)
    Atomics.add(board, Board.Finished, 1)
  }
}
