import type { SystemOptions, Tier, Tree } from 'bt-ecs'
import * as v from 'valibot'
import type { CellMap, Floors } from '../map/index.ts'
import type { Kinds, RouterOptions } from '../routes/index.ts'
import type { SensesOptions } from '../senses/index.ts'
import type { ColumnTypes } from './bodies/columns.ts'
import { checkColumns, type VectorColumns } from './bodies/positions.ts'
import {
  anything,
  between,
  check,
  fields,
  having,
  hook,
  listOf,
  MAX_PEOPLE,
  oneOf,
  part,
  point,
  text,
  whole,
} from './checks.ts'
import type { ModuleFor } from './module.ts'
import { type GamePoint, Space, type SpaceOptions } from './space.ts'

/** What every crowd takes. Lengths and speeds are in the game's units, and the defaults are scaled to them. */
export interface CommonOptions<W extends object = object>
  extends Pick<
    SystemOptions,
    'maxSteps' | 'budget' | 'slice' | 'signals' | 'onError' | 'beforeStep' | 'afterStep'
  > {
  /** The crowd opens, closes and draws in this very map. */
  readonly map?: CellMap
  /** The game's position component. The crowd writes it, and takes in what the game writes. */
  readonly position?: VectorColumns
  /** A component that the crowd writes each body's velocity to. */
  readonly velocity?: VectorColumns
  /** Steps in a second: a whole number from 5 to 100. Default 10. */
  readonly hz?: number
  /** A whole number. Default 1. */
  readonly seed?: number
  /** Bodies to make room for at the start. Storage grows anyway, but that takes time and leaves holes. Default 0. */
  readonly capacity?: number
  /** Trees by name, for restores, replays and modules to find. Crowds can share them. */
  readonly trees?: Readonly<Record<string, Tree<W>>>
  /** How often bodies think and move. Default: every step within 40 m, every 4th within 120, else every 16th. */
  readonly tiers?: readonly Tier[]
  /** What a body sees. Default: 18 m, in a cone of 110 degrees. */
  readonly sight?: SensesOptions
  /** Kinds of body, for whom ground has other costs or is barred. Default: none. */
  readonly kinds?: Kinds<GamePoint>
  /** The router's work budget and memory bound. */
  readonly routes?: RouterOptions
  /** How many threads share the walking, the caller's included: 1 to 64. Results are the same. Default 1. */
  readonly threads?: number
}

export interface GivenOptions extends CommonOptions {
  readonly map: CellMap
  readonly space?: SpaceOptions
  /** Migrates a snapshot of format 1, which only the ready-made crowd could take. */
  readonly fromVersion1?: (data: unknown, parts: never) => unknown
}

/** What a map with floors brings to a crowd. */
export interface CrowdFloors extends Floors {
  createSpace(options?: SpaceOptions): Space
  readonly module: ModuleFor<never, ColumnTypes, object>
}

export const floorsOf = ({ floors }: CellMap) => floors as CrowdFloors | undefined

/** A crowd's steps in a second, by default. */
export const HZ = 10
/** Metres from the focus at which the default tiers of detail end. */
export const TIER_BORDERS = [40, 120] as const

const checkedElsewhere = v.optional(anything)
const component = having('x', 'must be a component with the columns x and y')
const columnType = v.custom(
  (value) => typeof value === 'function' && 'BYTES_PER_ELEMENT' in value,
  'must be a type of typed array, such as Float32Array',
)
const tree = having('table', 'must be the result of compile')
const module = part({
  name: text,
  start: hook.wrapped,
  columns: v.optional(v.record(text, columnType, 'must be an object')),
})

/** The schema of each of the common options. */
export const commonOptions = {
  map: v.optional(having('ground', 'must be a CellMap')),
  position: v.optional(component),
  velocity: v.optional(component),
  modules: v.optional(listOf(module)),
  hz: v.optional(whole(5, 100)),
  seed: v.optional(whole(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)),
  capacity: v.optional(whole(0, MAX_PEOPLE)),
  trees: v.optional(v.record(text, tree, 'must be an object')),
  tiers: checkedElsewhere,
  sight: v.optional(fields({ range: checkedElsewhere, angle: checkedElsewhere })),
  kinds: v.optional(v.record(text, hook.wrapped, 'must be an object')),
  routes: v.optional(part({})),
  threads: v.optional(whole(1, 64)),
  maxSteps: checkedElsewhere,
  budget: checkedElsewhere,
  slice: checkedElsewhere,
  signals: checkedElsewhere,
  onError: hook,
  beforeStep: hook,
  afterStep: hook,
}

const schema = fields({
  ...commonOptions,
  map: commonOptions.map.wrapped,
  position: component,
  space: v.optional(
    fields({
      unitsPerMetre: v.optional(between(1e-6, 1e6)),
      origin: v.optional(point),
      up: v.optional(oneOf('y', 'z')),
    }),
  ),
})

export function checkOptions(options: unknown): void {
  check(schema, options, 'createCrowdSystem')
}

/** The schema of each option of `restore`. */
export const restoreOptions = {
  entities: v.optional(having('get', 'must be a Map')),
  trees: v.optional(listOf(tree)),
}

/** Fills in the defaults, and brings into metres what the map's side needs. */
export function readOptions(options: GivenOptions) {
  const { hz = HZ, seed = 1, capacity = 0, sight = {}, routes = {} } = options
  const space = floorsOf(options.map)?.createSpace(options.space) ?? new Space(options.space)
  for (const name of ['position', 'velocity'] as const)
    if (options[name]) checkColumns(options[name], name, space)
  if (options.position && options.position.x === options.velocity?.x)
    throw new RangeError('position and velocity cannot be the same columns')
  const tiers = options.tiers ?? [
    { within: space.units(TIER_BORDERS[0]), every: 1 },
    { within: space.units(TIER_BORDERS[1]), every: 4 },
    { every: 16 },
  ]
  const lengths = (['clearance', 'spread'] as const).flatMap((name) =>
    routes[name] === undefined ? [] : [[name, space.metres(routes[name])]],
  )
  const kinds = Object.entries(options.kinds ?? {}).map(([name, costOf]) => [
    name,
    (cost: number, at: GamePoint) => costOf(cost, space.toGame(at)),
  ])
  return {
    ...options,
    kinds: Object.fromEntries(kinds) as Kinds,
    hz,
    seed,
    capacity,
    space,
    tiers,
    sight: { ...sight, range: sight.range === undefined ? undefined : space.metres(sight.range) },
    routes: { ...routes, ...Object.fromEntries(lengths) } as RouterOptions,
  }
}

export type Settings = ReturnType<typeof readOptions>
