import { parseArgs } from 'node:util'
import { unknown } from '../formats/document/errors.ts'
import { check } from './check.ts'
import { asLines, type Command, type Outcome } from './command.ts'
import { compile } from './compile.ts'
import { convert } from './convert.ts'
import { lsp } from './lsp.ts'
import { profile } from './profile.ts'
import { trace } from './trace.ts'
import { types } from './types.ts'

const COMMANDS = new Map<string, Command>(
  Object.entries({ check, convert, trace, compile, types, profile, lsp }),
)

const COMMON = { json: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } } as const

const FILES = {
  none: [0, 0, 'no file'],
  one: [1, 1, 'one file'],
  many: [1, Infinity, 'one or more files'],
} as const

const HELP = `Usage: bt-ecs COMMAND [FILE...] [OPTIONS]

${asLines([...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(9)}${summary}`))}
Each command has --help, and --json for its result as one JSON document.
`

async function dispatch([name, ...args]: readonly string[]): Promise<Outcome> {
  if (name === '--help' || name === '-h' || name === 'help') return { text: HELP, data: { help: HELP } }
  if (name === undefined) throw new Error(HELP.trimEnd())
  const command = COMMANDS.get(name)
  if (!command) throw new Error(`bt-ecs: ${unknown('command', name, COMMANDS.keys())}`)
  const usage = `Usage: bt-ecs ${name} ${command.usage}`
  const { values, positionals } = parseArgs({
    args,
    options: { ...command.options, ...COMMON },
    allowPositionals: true,
  })
  const help = `${usage}\n\n${command.help}\n`
  if (values.help) return { text: help, data: { help } }
  const [fewest, most, words] = FILES[command.files]
  if (positionals.length < fewest || positionals.length > most)
    throw new Error(`bt-ecs ${name} takes ${words}.\n${usage}`)
  return command.run(positionals, values as never)
}

/** Runs the command line, and gives what to print and the exit code. */
export async function runCommand(
  args: readonly string[],
): Promise<{ stdout: string; stderr: string; code: number }> {
  const {
    text,
    data,
    problems = [],
    failed,
  } = await dispatch(args).catch(
    ({ message }: Error): Outcome => ({
      text: '',
      data: { error: message },
      problems: [message],
      failed: true,
    }),
  )
  const stdout = args.includes('--json') ? `${JSON.stringify(data, undefined, 2)}\n` : text
  return { stdout, stderr: asLines(problems), code: failed ? 1 : 0 }
}
