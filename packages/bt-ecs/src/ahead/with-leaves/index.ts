import { fork } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { extname } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { Finding } from '../../formats/index.ts'
import type { Request } from './child.ts'
import { type Examination, findingsFor } from './findings.ts'
import { standIn } from './stand-in.ts'

export type { Examination, Job } from './findings.ts'
export { projectOf } from './project.ts'

const MOST_SECONDS = 60

/**
 * Lints each tree file with its module of leaves. That is the game's code, which may loop, throw or leave
 * things running, so it gets a process of its own.
 */
export async function examine(request: Request): Promise<Examination[]> {
  if (!request.jobs.length) return []
  const here = fileURLToPath(import.meta.url)
  const isSource = extname(here) === '.ts'
  const child = fork(here.replace(/index(?=\.\w+$)/, 'child'), {
    execArgv: isSource
      ? ['--conditions=source', `--import=${pathToFileURL(createRequire(here).resolve('tsx'))}`]
      : [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    killSignal: 'SIGKILL',
    timeout: MOST_SECONDS * 1000,
  })
  let answer: Examination[] | undefined
  child.on('message', (results: Examination[]) => {
    answer = results
  })
  child.send(request)
  const [code] = await once(child, 'close')
  const problem = child.killed ? `took over ${MOST_SECONDS} s` : `ended the process with code ${code}`
  return (
    answer ??
    request.jobs.map((job) => ({ findings: findingsFor(job, standIn(), `importing the leaves ${problem}`) }))
  )
}

export const lintWithLeaves = async (request: Request): Promise<Finding[][]> =>
  (await examine(request)).map(({ findings }) => findings)
