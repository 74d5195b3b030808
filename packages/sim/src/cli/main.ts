#!/usr/bin/env node
import { parseArgs } from 'node:util'
import { drawMap, MAP_OPTIONS } from './map.ts'
import { run, type Summary } from './run.ts'

const HELP = `Usage: bt-crowd run SCENARIO.json [--json] [--trajectories FILE] [--tracks SVG] [--density SVG] [--threads N]
       bt-crowd map FILE [--out SVG] [--json] [--strict] [how to read it]

run: Runs a crowd without a display, until time is up or nobody is left.

  --json               Print the result as one JSON document.
  --trajectories FILE  Write "id frame x y" for each person and step, as PedPy reads it.
  --tracks SVG         Draw the ways that people went, for up to 2,000 of them.
  --density SVG        Draw the most people that each square metre held, as a mean over 2 s.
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

The map is a Tiled, LDtk or Moving AI file, and by default a generated town.

map: Draws a map's walls, regions and features as an SVG, and lists what looks wrong on standard error.

  --out SVG            Write the drawing there, and not to standard output.
  --json               Print the map's size, space, features and problems as one JSON document.
  --strict             Exit with 1 if anything looks wrong.

  --layer NAME, --property NAME, --value TEXT, --class NAME
                       What blocks the way, if the file does not make it plain. Each may be repeated.
  --shapes             The collision shapes of tiles block the way.
  --empty, --outside   So do places without a tile, or ground that is open to the map's edge.
  --no-walls           Nothing does.
  --cell-size METRES   The side of a tile. Default 1.
  --cells-per-tile N   From 1 to 16. Default: enough to keep the gaps open.
  --whole-tiles        A shape blocks every tile that it overlaps.
  --project FILE       A .tiled-project file, for the defaults of its classes.
  --level NAME         An LDtk level, or a map of a Tiled world. It may be repeated.`

const RUN_OPTIONS = {
  json: { type: 'boolean' },
  trajectories: { type: 'string' },
  tracks: { type: 'string' },
  density: { type: 'string' },
  threads: { type: 'string' },
} as const
const OPTIONS = { ...RUN_OPTIONS, ...MAP_OPTIONS, help: { type: 'boolean', short: 'h' } } as const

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
  if (command !== 'run' && command !== 'map')
    throw new Error(`${command ? `there is no command "${command}"` : 'give a command'}. Try --help.`)
  if (path === undefined || extra.length > 0)
    throw new Error(`${command} takes one ${command === 'run' ? 'scenario' : 'map'} file. Try --help.`)
  const stray = Object.keys(values).find((name) => !(name in (command === 'run' ? RUN_OPTIONS : MAP_OPTIONS)))
  if (stray) throw new Error(`${command} has no option --${stray}. Try --help.`)
  if (command === 'map') return drawMap(path, values)
  const threads = Number(values.threads ?? 1)
  if (!(Number.isInteger(threads) && threads >= 1 && threads <= 64))
    throw new Error(`--threads must be a whole number from 1 to 64, not "${values.threads}"`)
  const summary = await run(path, values, threads)
  return values.json ? JSON.stringify(summary, null, 2) : describe(summary)
}

try {
  console.log(await main())
} catch (error) {
  console.error(`bt-crowd: ${(error as Error).message}`)
  process.exitCode = 1
}
