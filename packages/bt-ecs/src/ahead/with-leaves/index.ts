import { fork } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { extname } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { Finding } from '../../formats/index.ts'
import type { Request } from './child.ts'
import { findingsFor } from './findings.ts'
import { standIn } from './stand-in.ts'

export type { Job } from './findings.ts'
export { projectOf } from './project.ts'

const MOST_SECONDS = 60

/**
 * Lints each tree file with its module of leaves. That is the game's code, which may loop, throw or leave
 * things running, so it gets a process of its own.
 */
export async function lintWithLeaves(request: Request): Promise<Finding[][]> {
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
  let answer: Finding[][] | undefined
  child.on('message', (findings: Finding[][]) => {
    answer = findings
  })
  child.send(request)
  const [code] = await once(child, 'close')
  const problem = child.killed ? `took over ${MOST_SECONDS} s` : `ended the process with code ${code}`
  return answer ?? request.jobs.map((job) => findingsFor(job, standIn(), `importing the leaves ${problem}`))
}
