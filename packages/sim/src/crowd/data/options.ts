import type { Tier, Tree } from 'bt-ecs'
import * as v from 'valibot'
import type { CellMap } from '../../map/index.ts'
import type { RouterOptions } from '../../routes/index.ts'
import type { SensesOptions } from '../../senses/index.ts'
import { between, check, fields, MAX_PEOPLE, whole } from './checks.ts'

/** How many civilians are promoted to the `npc` tree, and from how near a player. */
export interface PossessionOptions {
  /** The most people who are possessed at once. Default 16. */
  readonly pool?: number
  /** Civilians within this many metres of a player are promoted, and demoted at 3 times that. Default 2.5. */
  readonly within?: number
}

/** What `createCrowd` takes. */
export interface CrowdOptions<W extends object = object> {
  /** The game's own bitECS world, which can hold one crowd. Default: a new one. */
  readonly world?: W
  /** The crowd opens, closes and draws in this very map. Default: the generated town. */
  readonly map?: CellMap
  /** A whole number. Default 1. */
  readonly seed?: number
  /** People to make room for at the start. Storage grows anyway, but that takes time and leaves holes. Default 0. */
  readonly capacity?: number
  /** Trees by name, beside or in place of `civilian`, `npc` and `guard`. Crowds can share them. */
  readonly trees?: Readonly<Record<string, Tree<W>>>
  /** How often people think and move. Default: every step within 40 m, every 4th within 120, else every 16th. */
  readonly tiers?: readonly Tier[]
  /** Who is promoted to the `npc` tree near a player. */
  readonly possession?: PossessionOptions
  /** What guards see. Default: 18 m, in a cone of 110 degrees. */
  readonly sight?: SensesOptions
  /** The router's work budget and memory bound. */
  readonly routes?: RouterOptions
  /** How many threads share the walking, the caller's included: 1 to 64. Results are the same. Default 1. */
  readonly threads?: number
}

const TIERS: readonly Tier[] = [{ within: 40, every: 1 }, { within: 120, every: 4 }, { every: 16 }]

const checkedElsewhere = v.optional(v.unknown())
const having = (field: string, message: string) =>
  v.optional(v.custom((value) => typeof value === 'object' && value !== null && field in value, message))

const schema = fields({
  world: checkedElsewhere,
  map: having('ground', 'must be a CellMap'),
  seed: v.optional(whole(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER), 1),
  capacity: v.optional(whole(0, MAX_PEOPLE), 0),
  trees: v.optional(
    v.record(v.string(), having('table', 'must be the result of compile'), 'must be an object'),
  ),
  tiers: checkedElsewhere,
  possession: v.optional(
    fields({ pool: v.optional(whole(0, 10_000), 16), within: v.optional(between(0, 100), 2.5) }),
    {},
  ),
  sight: v.optional(fields({ range: checkedElsewhere, angle: checkedElsewhere })),
  routes: checkedElsewhere,
  threads: v.optional(whole(1, 64)),
})

/** Checks the options, and fills in the defaults that cost nothing to make. */
export function readOptions<W extends object>(options: CrowdOptions<W>) {
  const { seed, capacity, possession } = check(schema, options, 'createCrowd')
  return { ...options, seed, capacity, possession, tiers: options.tiers ?? TIERS }
}

export type Settings = ReturnType<typeof readOptions<object>> &
  Required<Pick<CrowdOptions, 'world' | 'map' | 'trees'>>
