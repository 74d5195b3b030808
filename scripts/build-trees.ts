import { readdirSync } from 'node:fs'
import { runCommand } from '../packages/bt-ecs/src/cli/run.ts'

const STOCK = ['townsfolk.bt', 'guard.bt']

// Turns the sim's tree files into modules, which load without a file system. With --check, it only compares.
for (const file of readdirSync('packages/sim/trees')) {
  const out = `packages/sim/src/${STOCK.includes(file) ? 'behaviors' : 'scenes'}/generated/${file}.ts`
  const args = ['compile', `packages/sim/trees/${file}`, '--document', '--out', out, ...process.argv.slice(2)]
  const { stderr, code } = await runCommand(args)
  process.stderr.write(stderr)
  process.exitCode ||= code
}
