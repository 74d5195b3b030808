#!/usr/bin/env node
import { parseArgs } from 'node:util'
import { run, type Summary } from './run.ts'

const HELP = `Usage: bt-crowd run SCENARIO.json [--json] [--trajectories FILE] [--threads N]

Runs a crowd without a display, until time is up or nobody is left.

  --json               Print the result as one JSON document.
  --trajectories FILE  Write "id frame x y" for each person and step, as PedPy reads it.
  --threads N          Share the walking among N threads, from 1 to 64. The result is the same.
  -h, --help           Print this.

A scenario, in metres from the map's top left corner. Only "groups" is required:

  {
    "map": "station.map", "cellSize": 0.5, "seed": 1, "seconds": 120,
    "focus": [[40, 25]],
    "groups": [
      { "count": 150, "area": [0, 0, 10, 10], "goal": [18, 5], "goalRadius": 1, "speed": 1.34 },
      { "count": 1, "position": [3.25, 7.75], "goal": [60, 40] },
      { "count": 5000 }
    ],
    "events": [{ "at": 30, "pulse": "scare", "position": [5, 5], "radius": 20 }]
  }

The map is a Moving AI or Tiled file, and by default a generated town.`

const OPTIONS = {
  json: { type: 'boolean' },
  trajectories: { type: 'string' },
  threads: { type: 'string', default: '1' },
  help: { type: 'boolean', short: 'h' },
} as const

function describe({
  agents,
  arrived,
  left,
  remaining,
  failedMoves,
  steps,
  seconds,
  hash,
  msPerStep,
}: Summary) {
  return `People:       ${agents} (${arrived} arrived, ${left} left by an exit, ${remaining} remain)
Failed moves: ${failedMoves.unreachable} unreachable, ${failedMoves.blocked} blocked
Time:         ${seconds} s in ${steps} steps
Step, ms:     median ${msPerStep.median}, p99 ${msPerStep.p99}, max ${msPerStep.max}
Hash:         ${hash}`
}

async function main(): Promise<string> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true })
  const [command, path, ...extra] = positionals
  if (values.help) return HELP
  if (command !== 'run')
    throw new Error(`${command ? `there is no command "${command}"` : 'give a command'}. Try --help.`)
  if (path === undefined || extra.length > 0) throw new Error('run takes one scenario file. Try --help.')
  const threads = Number(values.threads)
  if (!(Number.isInteger(threads) && threads >= 1 && threads <= 64))
    throw new Error(`--threads must be a whole number from 1 to 64, not "${values.threads}"`)
  const summary = await run(path, values.trajectories, threads)
  return values.json ? JSON.stringify(summary, null, 2) : describe(summary)
}

try {
  console.log(await main())
} catch (error) {
  console.error(`bt-crowd: ${(error as Error).message}`)
  process.exitCode = 1
}
