import { readDocument, suppliedIn } from '../ahead/files.ts'
import { type Finding, formatFinding, lintTree, type NodeModel } from '../formats/index.ts'
import { toFinding } from '../formats/lint/finding.ts'
import { printName } from '../formats/text/tokens.ts'
import { asLines, type Command } from './command.ts'

function checkFile(
  file: string,
  models?: NodeModel[],
): { file: string; findings: Finding[]; leaves: string[] } {
  try {
    const document = readDocument(file)
    const leaves = suppliedIn(document).map(({ id }) => id as string)
    return { file, findings: lintTree(document, { models }), leaves: leaves.sort() }
  } catch (error) {
    return { file, findings: [toFinding(error as Error)], leaves: [] }
  }
}

export const check: Command<{ nodes?: string[]; strict?: boolean }> = {
  summary: 'Loads and lints trees.',
  usage: 'FILE... [--nodes MODEL.xml] [--strict]',
  help: `Loads and lints .bt, JSON and BehaviorTree.CPP XML files, and lists the leaves that the game has to supply.

  --nodes FILE  The models of all the game's nodes. Any other node or port is then an error. May be repeated.
  --strict      Warnings fail too.`,
  options: { nodes: { type: 'string', multiple: true }, strict: { type: 'boolean' } },
  files: 'many',
  run(files, { nodes, strict }) {
    const models = nodes?.flatMap((file) => readDocument(file).models)
    const reports = files.map((file) => checkFile(file, models))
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
