import { Board, CLOSED, type Doer, type Posting, takeTasks } from './board.ts'
import { onMessage } from './platform.ts'

/** The whole life of a worker: it does the tasks of each board that it is sent, and sleeps in between. */
export function serve<Shared>(createDoer: (shared: Shared) => Doer): void {
  onMessage(({ board, shared }: Posting<Shared>) => {
    try {
      const doer = createDoer(shared)
      Atomics.add(board, Board.Present, 1)
      for (;;) {
        const untaken = Atomics.load(board, Board.Untaken)
        if (untaken <= CLOSED) return
        if (untaken > 0) takeTasks(board, doer)
        else Atomics.wait(board, Board.Untaken, untaken)
      }
    } catch (error) {
      Atomics.store(board, Board.Failed, 1)
      throw error
    }
  })
}
