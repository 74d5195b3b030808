import { dirname, resolve } from 'node:path'
import { readDocument } from '../ahead/files.ts'
import { writeTypes } from '../ahead/types.ts'
import type { Command } from './command.ts'
import { existing } from './game-code.ts'

export const types: Command<{ leaves?: string; check?: boolean }> = {
  summary: 'Writes the types of keys and signals.',
  usage: 'FILE... [--leaves MODULE] [--check]',
  help: `Writes guard.d.bt.ts beside each guard.bt. With "allowArbitraryExtensions" in tsconfig.json, importing the
file then has TypeScript check the keys and signals that ai.get, ai.set and ai.send are given. No module is run.

  --leaves MODULE  The module that exports the leaves, if a file has no leaves line.
  --check          Write nothing, and fail unless every declaration is up to date.`,
  options: { leaves: { type: 'string' }, check: { type: 'boolean' } },
  files: 'many',
  run(files, { leaves, check }) {
    const results = files.map((file) => {
      const document = readDocument(file)
      const own = document.leaves?.startsWith('.') ? resolve(dirname(file), document.leaves) : document.leaves
      return writeTypes(file, document, own ?? (leaves && existing(leaves)), check)
    })
    const stale = check ? results.filter(({ wasCurrent }) => !wasCurrent) : []
    const problems = stale.map(({ out }) => `${out}: out of date; run this command without --check`)
    return { text: '', data: { files: results }, problems, failed: stale.length > 0 }
  },
}
