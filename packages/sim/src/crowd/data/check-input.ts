import * as v from 'valibot'
import {
  between,
  check,
  coordinate,
  distance,
  fields,
  flag,
  listOf,
  MAX_PEOPLE,
  oneOf,
  seconds,
  text,
  whole,
} from './checks.ts'
import type { Input } from './inputs.ts'

// Points and areas may be any of the game's objects that have these fields.
export const point = v.object({ x: coordinate, y: coordinate }, 'must have an x and a y')
const side = between(0, 2e6)
const area = v.object({ ...point.entries, width: side, height: side }, 'must have x, y, width and height')
const team = v.optional(whole(0, 255))
const share = v.optional(between(0, 1))

export const id = whole(1, MAX_PEOPLE)
export const admission = { perSecond: between(0, 10_000), upTo: whole(0, MAX_PEOPLE) }
export const speed = v.optional(between(0.1, 10))
export const pulseKind = oneOf('attract', 'avoid', 'alert', 'scare', 'prone')
export const pulseShape = {
  radius: v.optional(distance),
  angle: v.optional(between(0, 360)),
  direction: v.optional(between(-360, 360)),
  seconds: v.optional(seconds),
}

const input = <T extends v.ObjectEntries>(entries: T) => fields({ type: text, ...entries })

const SCHEMAS = {
  spawn: input({
    count: v.optional(whole(0, MAX_PEOPLE)),
    position: v.optional(point),
    area: v.optional(area),
    role: v.optional(oneOf('civilian', 'guard', 'player')),
    tree: v.optional(text),
    speed,
    nerve: share,
    goal: v.optional(point),
    goalRadius: v.optional(distance),
    together: share,
    team,
    squad: v.optional(whole(0, 65_535)),
  }),
  remove: input({ ids: listOf(id) }),
  pulse: input({ kind: pulseKind, position: point, ...pulseShape }),
  focus: input({ points: listOf(point) }),
  move: input({ id, to: point, speed, route: v.optional(flag) }),
  door: input({ door: v.union([text, v.number()], 'must be a name or an index'), open: flag }),
  wall: input({ area, solid: v.optional(flag) }),
  possess: input({ id }),
  release: input({ id }),
  set: input({
    id,
    position: v.optional(point),
    health: v.optional(between(0, 100)),
    team,
    tree: v.optional(text),
  }),
  admit: input(admission),
  schedule: input({ at: seconds, input: v.unknown() }),
}

const typed = v.object({ type: oneOf(...(Object.keys(SCHEMAS) as Input['type'][])) }, 'must be an object')

/** A checked copy of an input, which shares nothing with the caller's. */
export function checkInput(value: unknown): Input {
  const { type } = check(typed, value, 'input')
  const copy = check(SCHEMAS[type], value, type) as Input
  if (copy.type !== 'schedule') return copy
  if ((copy.input as Input)?.type === 'schedule') throw new RangeError('schedule: input is itself a schedule')
  return { ...copy, input: checkInput(copy.input) as typeof copy.input }
}
