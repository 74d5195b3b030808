import { fork } from 'node:child_process'
import { fileURLToPath } from 'node:url'

/**
 * Calls a module's default export in a process of its own, so that what the engine has learnt from one
 * contestant can neither help nor hinder the next.
 */
export function isolated<Result>(module: URL, job: object): Promise<Result> {
  const child = fork(
    fileURLToPath(new URL('./child.ts', import.meta.url)),
    [module.href, JSON.stringify(job)],
    {
      execArgv: [...process.execArgv, '--expose-gc', '--max-old-space-size=8192'],
    },
  )
  return new Promise((resolve, reject) => {
    let result: Result | undefined
    child.on('message', (message) => {
      result = message as Result
    })
    child.on('close', (code) =>
      result === undefined
        ? reject(new Error(`${JSON.stringify(job)} ended with code ${code}`))
        : resolve(result),
    )
  })
}

/** Does a job somewhere else than in a Node process. */
export type Runner = (job: object) => Promise<unknown>

/** Runs the jobs in turn, several times over, and gives the runs of each. */
export async function inTurns<Result>(
  where: URL | Runner,
  jobs: readonly object[],
  rounds: number,
): Promise<Result[][]> {
  const runs: Result[][] = jobs.map(() => [])
  for (let round = 0; round < rounds; round++)
    for (const [i, job] of jobs.entries())
      runs[i].push((await (where instanceof URL ? isolated(where, job) : where(job))) as Result)
  return runs
}

/** The run with the median time. */
export const middleOf = <Result extends { median: number }>(runs: readonly Result[]): Result =>
  runs.toSorted((a, b) => a.median - b.median)[runs.length >> 1]

/** Runs the jobs in turn, and gives the middle run of each. */
export const sideBySide = async <Result extends { median: number }>(
  ...contest: Parameters<typeof inTurns>
): Promise<Result[]> => (await inTurns<Result>(...contest)).map(middleOf)
