import type { Command } from './command.ts'
import { existing } from './game-code.ts'

export const lsp: Command<{ leaves?: string; 'no-leaves'?: boolean }> = {
  summary: 'Serves a code editor with findings, completion, hover and definitions.',
  usage: '[--leaves MODULE | --no-leaves]',
  help: `Speaks the Language Server Protocol on standard input and output, for .bt files. A file is checked against the
module of its leaves line, which is run as it is by check.

  --leaves MODULE  The module that exports the leaves, for files that have no leaves line.
  --no-leaves      Runs no module. Use it in a folder that you do not trust.`,
  // Editors add the last two.
  options: {
    leaves: { type: 'string' },
    'no-leaves': { type: 'boolean' },
    stdio: { type: 'boolean' },
    clientProcessId: { type: 'string' },
  },
  files: 'none',
  async run(_, flags) {
    const leaves = flags.leaves && existing(flags.leaves)
    // The other commands do not wait for its libraries to load.
    const { serve } = await import('../lsp/server.ts')
    serve({ leaves, runsLeaves: !flags['no-leaves'] })
    // The protocol ends the process.
    return new Promise(() => {})
  },
}
