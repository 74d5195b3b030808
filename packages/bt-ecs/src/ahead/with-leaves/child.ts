// The process in which a game's leaves are run. It takes one request, and its last answer counts.
import { type Finding, isError } from '../../formats/lint/finding.ts'
import { findingsFor, type Job } from './findings.ts'
import { Loader } from './loader.ts'
import { findProject, type Project } from './project.ts'
import { standIn } from './stand-in.ts'

export interface Request {
  readonly jobs: readonly Job[]
  /** Default: the one in the current folder. */
  readonly project?: Project
  /** The game's other modules, which may add to the leaves. */
  readonly others?: readonly string[]
}

async function lint(job: Job, loader: Loader): Promise<Finding[]> {
  const { file, leaves, document } = job
  // A name with no ./ before it may still be a file beside the tree.
  const path = loader.resolve(leaves, file) ?? loader.resolve(`./${leaves}`, file)
  if (path || !leaves.startsWith('.'))
    return findingsFor(job, await loader.import(path ?? leaves, file), loader.problems.get(file))
  const [reason, remedy] = [`there is no module "${leaves}"`, 'give its path from the tree file']
  return [{ rule: 'invalid', severity: 'error', place: document.trees[0]?.place, reason, remedy }]
}

async function answer(jobs: readonly Job[], loader: Loader): Promise<Finding[][]> {
  const findings: Finding[][] = []
  for (const job of jobs)
    findings.push(await lint(job, loader).catch(({ message }) => findingsFor(job, standIn(), message)))
  await new Promise((sent) => process.send?.(findings, sent))
  return findings
}

// What a module starts and does not await may well fail without the page.
process.on('unhandledRejection', () => {})

process.once('message', async ({ jobs, project, others = [] }: Request) => {
  const loader = new Loader(project ?? (await findProject()))
  const findings = await answer(jobs, loader)
  // Running the whole game takes longer, so it is done only to see whether that adds the names that are missing.
  if (others.length && findings.flat().some(isError)) {
    for (const file of others) await loader.load(file)
    await answer(jobs, loader)
  }
  process.exit()
})
