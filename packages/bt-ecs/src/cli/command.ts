import type { ParseArgsConfig } from 'node:util'

/** What a command found. The caller prints `data` for `--json`, and otherwise `text`. */
export interface Outcome {
  readonly text: string
  readonly data: unknown
  /** For standard error, each a line. */
  readonly problems?: readonly string[]
  readonly failed?: boolean
}

export interface Command<Flags = never> {
  /** One line, for the list of commands. */
  readonly summary: string
  readonly usage: string
  /** What follows the usage line in `--help`. */
  readonly help: string
  readonly options: ParseArgsConfig['options']
  readonly files: 'none' | 'one' | 'many'
  run(files: string[], flags: Flags): Outcome | Promise<Outcome>
}

export const asLines = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('')
