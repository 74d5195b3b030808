import * as v from 'valibot'
import { speed } from '../crowd/people.ts'
import { pulseFields } from '../modules/index.ts'
import type { Scenario } from '../scenarios/index.ts'
import {
  between,
  check,
  distance,
  fields,
  listOf,
  MAX_PEOPLE,
  seconds,
  text,
  whole,
} from '../system/checks.ts'
import { within } from '../within.ts'
import { MAX_CELLS_PER_TILE } from './level/cut-cells.ts'
import { parseJson } from './parsed-file.ts'
import { checkText } from './text.ts'

const MAX_CHARACTERS = 10_000_000

const numbers = (length: number, shape: string) =>
  v.pipe(
    v.array(between(-1e6, 1e6), `must be ${shape}`),
    v.length(length, `must hold ${length} numbers, as in ${shape}`),
  )
const atMost = <T extends v.GenericSchema>(most: number, item: T) =>
  v.pipe(listOf(item), v.maxLength(most, `must hold at most ${most}`))
const names = v.optional(v.union([text, listOf(text)], 'must be a name or a list of names'))
const flag = v.optional(v.boolean('must be true or false'))
const pair = numbers(2, '[x, y]')
const { kind: pulseKind, position: _, ...pulseShape } = pulseFields()

const schema = fields({
  version: v.optional(v.literal(1, 'must be 1, the latest that this release reads')),
  map: v.optional(
    v.pipe(
      text,
      v.check((path) => path.trim() !== '', 'must name a file'),
    ),
  ),
  cellSize: v.optional(between(0.01, 100)),
  cellsPerTile: v.optional(whole(1, MAX_CELLS_PER_TILE)),
  wholeTiles: flag,
  blocking: v.optional(
    fields({
      layer: names,
      property: names,
      value: names,
      class: names,
      empty: flag,
      outside: flag,
      shapes: v.optional(
        v.union([v.boolean(), text, listOf(text)], 'must be true, false or names of layers'),
      ),
    }),
  ),
  project: v.optional(text),
  level: names,
  seed: v.optional(whole(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER), 1),
  seconds: v.optional(seconds, 120),
  focus: v.optional(atMost(1000, pair), []),
  groups: listOf(
    fields({
      count: v.optional(whole(0, MAX_PEOPLE), 1),
      area: v.optional(numbers(4, '[x0, y0, x1, y1]')),
      position: v.optional(pair),
      goal: v.optional(pair),
      goalRadius: v.optional(distance),
      speed,
    }),
  ),
  events: v.optional(
    atMost(10_000, fields({ at: v.optional(seconds, 0), pulse: pulseKind, position: pair, ...pulseShape })),
    [],
  ),
})

/** Reads the text of a scenario file. Errors name the field or the line. */
export function readScenario(json: string): Scenario {
  within('scenario', () => checkText(json, MAX_CHARACTERS))
  const { value } = parseJson(json, 'scenario')
  // First, or the `version` of a map or of some other file would be blamed.
  if (value instanceof Object && !Array.isArray(value) && !('groups' in value))
    throw new RangeError('scenario: groups is missing, so this is not a scenario file')
  const { version, ...scenario } = check(schema, value, 'scenario')
  return scenario as unknown as Scenario
}
