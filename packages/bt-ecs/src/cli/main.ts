#!/usr/bin/env node
import { runCommand } from './run.ts'

const { stdout, stderr, code } = await runCommand(process.argv.slice(2))
// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? code : 1))
process.stdout.write(stdout)
process.stderr.write(stderr)
process.exitCode = code
