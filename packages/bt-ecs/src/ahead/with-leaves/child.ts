// The process in which a game's leaves are run. It takes one request, and its last answer counts.
import { isError } from '../../formats/lint/finding.ts'
import { type Examination, findingsFor, type Job, vocabularyIn } from './findings.ts'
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

async function examine(job: Job, loader: Loader): Promise<Examination> {
  const { file, leaves, document } = job
  // A name with no ./ before it may still be a file beside the tree.
  const path = loader.resolve(leaves, file) ?? loader.resolve(`./${leaves}`, file)
  if (path || !leaves.startsWith('.')) {
    const module = await loader.import(path ?? leaves, file)
    const findings = findingsFor(job, module, loader.problems.get(file))
    return job.describes ? { findings, vocabulary: vocabularyIn(job, module), path } : { findings }
  }
  const [reason, remedy] = [`there is no module "${leaves}"`, 'give its path from the tree file']
  return {
    findings: [{ rule: 'invalid', severity: 'error', place: document.trees[0]?.place, reason, remedy }],
  }
}

async function answer(jobs: readonly Job[], loader: Loader): Promise<Examination[]> {
  const results: Examination[] = []
  for (const job of jobs)
    results.push(
      await examine(job, loader).catch(({ message }) => ({ findings: findingsFor(job, standIn(), message) })),
    )
  await new Promise((sent) => process.send?.(results, sent))
  return results
}

// What a module starts and does not await may well fail without the page.
process.on('unhandledRejection', () => {})

process.once('message', async ({ jobs, project, others = [] }: Request) => {
  const loader = new Loader(project ?? (await findProject()))
  const results = await answer(jobs, loader)
  // Running the whole game takes longer, so it is done only to see whether that adds the names that are missing.
  if (others.length && results.some(({ findings }) => findings.some(isError))) {
    for (const file of others) await loader.load(file)
    await answer(jobs, loader)
  }
  process.exit()
})
