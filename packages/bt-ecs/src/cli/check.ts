import { resolve } from 'node:path'
import { readDocument, suppliedIn } from '../ahead/files.ts'
import { type Job, lintWithLeaves } from '../ahead/with-leaves/index.ts'
import { type Finding, formatFinding, lintTree, type NodeModel } from '../formats/index.ts'
import { toFinding } from '../formats/lint/finding.ts'
import { printName } from '../formats/text/tokens.ts'
import { asLines, type Command } from './command.ts'
import { existing } from './game-code.ts'

interface Flags {
  nodes?: string[]
  leaves?: string
  'no-leaves'?: boolean
  strict?: boolean
}

interface Report {
  readonly file: string
  findings: Finding[]
  /** The names that the game has to supply. */
  leaves: string[]
}

async function checkFiles(files: string[], flags: Flags, models?: NodeModel[]): Promise<Report[]> {
  const given = flags.leaves && existing(flags.leaves)
  const reports = files.map((file): Report => ({ file, findings: [], leaves: [] }))
  const jobs = new Map<Report, Job>()
  for (const report of reports)
    try {
      const document = readDocument(report.file)
      report.leaves = suppliedIn(document)
        .map(({ id }) => id as string)
        .sort()
      const leaves = flags['no-leaves'] ? undefined : (given ?? document.leaves)
      if (leaves) jobs.set(report, { file: resolve(report.file), document, leaves, models, everyTree: true })
      else report.findings = lintTree(document, { models })
    } catch (error) {
      report.findings = [toFinding(error as Error)]
    }
  const findings = await lintWithLeaves({ jobs: [...jobs.values()] })
  for (const [i, report] of [...jobs.keys()].entries()) report.findings = findings[i]
  return reports
}

export const check: Command<Flags> = {
  summary: 'Loads and lints trees.',
  usage: 'FILE... [--leaves MODULE | --no-leaves] [--nodes MODEL.xml] [--strict]',
  help: `Loads and lints .bt, JSON and BehaviorTree.CPP XML files, and lists the leaves that the game has to supply.
A file with a leaves line is checked against that module, which is run.

  --leaves MODULE  The module that exports the leaves, in place of a file's leaves line.
  --no-leaves      Runs no module. Use it for files that you do not trust.
  --nodes FILE     The models of all the game's nodes. Any other node or port is then an error. May be repeated.
  --strict         Warnings fail too.`,
  options: {
    leaves: { type: 'string' },
    'no-leaves': { type: 'boolean' },
    nodes: { type: 'string', multiple: true },
    strict: { type: 'boolean' },
  },
  files: 'many',
  async run(files, flags) {
    const { nodes, strict } = flags
    const reports = await checkFiles(
      files,
      flags,
      nodes?.flatMap((file) => readDocument(file).models),
    )
    const all = reports.flatMap(({ findings }) => findings)
    // Files that include the same file share its findings.
    const lines = (severity: string) => [
      ...new Set(all.filter((each) => each.severity === severity).map(formatFinding)),
    ]
    const [errors, warnings] = [lines('error'), lines('warning')]
    const lists = reports.flatMap(({ file, leaves }) =>
      leaves.length ? [`${file}: the game supplies ${leaves.map(printName).join(', ')}`] : [],
    )
    return {
      text: asLines([...warnings, ...lists]),
      data: { files: reports, errors: errors.length, warnings: warnings.length },
      problems: errors,
      failed: errors.length > 0 || (strict && warnings.length > 0),
    }
  },
}
