import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { parseArgs } from 'node:util'
import { BlockingError, type LevelOptions, mapToSvg } from '../formats/index.ts'
import type { MapProblem } from '../map/index.ts'
import { Files } from './files.ts'

const names = { type: 'string', multiple: true } as const

export const MAP_OPTIONS = {
  out: { type: 'string' },
  json: { type: 'boolean' },
  strict: { type: 'boolean' },
  layer: names,
  property: names,
  value: names,
  class: names,
  shapes: { type: 'boolean' },
  empty: { type: 'boolean' },
  outside: { type: 'boolean' },
  'no-walls': { type: 'boolean' },
  'cell-size': { type: 'string' },
  'cells-per-tile': { type: 'string' },
  'whole-tiles': { type: 'boolean' },
  project: { type: 'string' },
  level: names,
} as const

type Values = ReturnType<typeof parseArgs<{ options: typeof MAP_OPTIONS }>>['values']

const MOST_PRINTED = 50

export function describeProblems(problems: readonly MapProblem[]): string {
  const lines = problems
    .slice(0, MOST_PRINTED)
    .map(
      ({ message, at }, i) =>
        `${i + 1}. ${message}${at ? ` (at ${at.x.toFixed(1)}, ${at.y.toFixed(1)})` : ''}`,
    )
  if (problems.length > MOST_PRINTED) lines.push(`And ${problems.length - MOST_PRINTED} more.`)
  return ['What looks wrong in the map:', ...lines].join('\n')
}

function levelOptionsOf(values: Values): LevelOptions {
  const { layer, property, value, shapes, empty, outside, project, level } = values
  const blocking = { layer, property, value, class: values.class, shapes, empty, outside }
  const hasWalls = Object.values(blocking).some(Boolean)
  if (hasWalls && values['no-walls']) throw new Error('--no-walls cannot go with an option that names walls')
  const numberOf = (option: 'cell-size' | 'cells-per-tile') => {
    const text = values[option]
    if (text !== undefined && !(Number(text) > 0))
      throw new Error(`--${option} must be a positive number, not "${text}"`)
    return text === undefined ? undefined : Number(text)
  }
  return {
    blocking: hasWalls || values['no-walls'] ? blocking : undefined,
    cellSize: numberOf('cell-size'),
    cellsPerTile: numberOf('cells-per-tile'),
    wholeTiles: values['whole-tiles'],
    project: project && resolve(project),
    level,
  }
}

/** Draws the map in a file and reports its problems. Returns what goes to standard output. */
export async function drawMap(path: string, values: Values): Promise<string> {
  const files = new Files()
  const level = await files.readLevel(path, path, levelOptionsOf(values)).catch((error) => {
    if (!(error.cause instanceof BlockingError)) throw error
    throw new Error(`${error.message}\nHere, that is --layer NAME, --property NAME, --shapes or --no-walls.`)
  })
  files.claim('out', values.out)
  const { map, space = null } = level
  const problems = level.problems()
  if (values.strict && problems.length > 0) process.exitCode = 1
  if (values.out !== undefined) writeFileSync(values.out, mapToSvg(map, { problems }))
  const { width, height, cellSize, features } = map
  if (values.json) return JSON.stringify({ width, height, cellSize, space, features, problems }, null, 2)
  if (problems.length > 0) console.error(describeProblems(problems))
  if (values.out === undefined) return mapToSvg(map, { problems })
  return `${values.out}: ${width} by ${height} cells of ${cellSize} m`
}
