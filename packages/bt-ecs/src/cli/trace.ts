import { readText } from '../ahead/files.ts'
import { mustBe, show } from '../definition/errors.ts'
import { type JsonError, readJson, TreeFileError } from '../formats/index.ts'
import { type TracedTick, traceTree } from '../testing/index.ts'
import { asLines, type Command } from './command.ts'

interface Case {
  id?: unknown
  xml?: string
  tree?: string
  scripts?: Record<string, string>
  values?: Record<string, unknown>
  changes?: Record<number, Record<string, unknown>>
  ticks?: unknown
  quirk?: string
}

const MAX_CASES = 10_000
/** In the results of all cases, which are kept until the last has run. */
const MAX_EVENTS = 2_000_000

function readCase(line: string): Case {
  try {
    return { ...(readJson(line).value as Case) }
  } catch (cause) {
    const { reason, remedy = 'a case is one object, all on one line' } = cause as JsonError
    throw new Error(`invalid JSON: ${reason}; ${remedy}`, { cause })
  }
}

/** The lines that are not blank, with their numbers. */
function linesIn(file: string): [number, string][] {
  const lines: [number, string][] = []
  let number = 1
  for (const [piece] of readText(file).matchAll(/\r\n?|\n|[^\r\n]+/g)) {
    if (/^[\r\n]/.test(piece)) number++
    else if (piece.trim() && lines.push([number, piece]) > MAX_CASES)
      throw new Error(`${file}:${number}:1: a file is limited to ${MAX_CASES} cases`)
  }
  if (!lines.length) throw new Error(`${file}: the file holds no case`)
  return lines
}

function runCase({ xml, tree = xml, scripts, values, changes, ticks }: Case, file: string): TracedTick[] {
  if (typeof tree !== 'string') throw new Error(mustBe('"xml" or "tree"', 'the text of a tree file', tree))
  const count = Array.isArray(ticks) && !Object.keys(scripts ?? {}).length ? ticks.length : undefined
  return traceTree(tree, { file, read: readText, scripts, values, changes, ticks: count })
}

/** A fault inside a case's tree has a place within that text, not within the file of cases. */
function explain(error: Error, file: string): string {
  const place = error instanceof TreeFileError ? error.place : undefined
  if (place?.file !== file) return error.message
  return `line ${place.line}, column ${place.column} of its tree: ${(error as TreeFileError).problem}`
}

export const trace: Command<object> = {
  summary: 'Dry-runs trees against scripted leaves.',
  usage: 'CASES.jsonl',
  help: `Runs each case, and prints a line {"id", "ticks": [{"status", "events"}, ...]} for it. A case is one line:

  {"id": "flees", "tree": "sequence\\n  hurt?\\n  flee", "scripts": {"hurt": "SSF", "flee": "RRR"}}

"tree", or "xml", is the text of a file in any format. A script has S, F or R for each tick, and the case runs
for as long as its scripts. "values" sets keys first, and "changes", such as {"2": {"health": 10}}, sets them
before a tick, counting from 0. A case that cannot run gets an "error".`,
  options: {},
  files: 'one',
  run([file]) {
    const problems: string[] = []
    let failed = false
    let events = 0
    const results = linesIn(file).map(([number, line]) => {
      if (events > MAX_EVENTS)
        throw new Error(
          `${file}:${number}:1: a file is limited to ${MAX_EVENTS} ticks and events; split it here`,
        )
      let given: Case = {}
      try {
        given = readCase(line)
        const ticks = runCase(given, file)
        for (const tick of ticks) events += 1 + tick.events.length
        return { id: given.id ?? null, ticks }
      } catch (cause) {
        const error = explain(cause as Error, file)
        problems.push(
          `${file}:${number}:1: ${given.id === undefined ? '' : `case ${show(given.id)}: `}${error}`,
        )
        // To refuse a tree that shows one of BehaviorTree.CPP's bugs is no failure.
        failed ||= !given.quirk
        return { id: given.id ?? null, ticks: [], error }
      }
    })
    return { text: asLines(results.map((result) => JSON.stringify(result))), data: results, problems, failed }
  },
}
