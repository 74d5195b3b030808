import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'

/** What a new user has: Node with npm, git, and the tools that the launchers of packages call. */
const PROGRAMS = ['npm', 'npx', 'git', 'sh', 'sed', 'dirname', 'readlink', 'uname']
/** Only what says where the home folder is, and how to reach the registry. */
const KEPT = /^(HOME|TMPDIR|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(HTTPS?|NO)_PROXY)$/i

/** Runs a command in a folder, and gives its standard output. If it fails, the error has all its output. */
export type Run = (cwd: string, ...command: string[]) => Promise<string>

/** A program of the machine's, and not of a project's. */
export const findProgram = (name: string): string | undefined =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .map((folder) => join(folder, name))
    .find(existsSync)

export const runWith =
  (env: NodeJS.ProcessEnv): Run =>
  (cwd, command, ...args) =>
    promisify(execFile)(command, args, { cwd, env, timeout: 600_000 }).then(
      ({ stdout }) => stdout,
      ({ message, stdout }) => Promise.reject(new Error(`In ${cwd}: ${message}${stdout}`)),
    )

/** An environment whose PATH is one new folder, so that nothing of the checkout's or the machine's can help. */
export function cleanEnvironment(folder: string, node = process.execPath): NodeJS.ProcessEnv {
  mkdirSync(folder)
  symlinkSync(node, join(folder, 'node'))
  for (const name of PROGRAMS) {
    const path = findProgram(name)
    if (!path) throw new Error(`There is no ${name} on PATH.`)
    symlinkSync(path, join(folder, name))
  }
  const kept = Object.entries(process.env).filter(([name]) => KEPT.test(name))
  return { ...Object.fromEntries(kept), PATH: folder }
}
