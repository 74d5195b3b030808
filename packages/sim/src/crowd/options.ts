import * as v from 'valibot'
import type {
  CompanionOptions,
  ExitOptions,
  MoodOptions,
  PlaceOptions,
  PossessionOptions,
} from '../modules/index.ts'
import { type CommonOptions, type CrowdSystemOptions, checks, commonOptions } from '../system/index.ts'

/** What `createCrowd` takes. By default the map is the generated town, and the crowd keeps the positions. */
export interface CrowdOptions<W extends object = object> extends CommonOptions<W> {
  /** The game's own bitECS world, which can hold one crowd. Default: a new one. */
  readonly world?: W
  /** Trees by name, beside or in place of `civilian`, `npc` and `guard`. Crowds can share them. */
  readonly trees?: CommonOptions<W>['trees']
  /** The game's own modules, which come after the stock ones. */
  readonly modules?: CrowdSystemOptions<W>['modules']
  /** By default `npc` stands in for `civilian`, unless the game has replaced only `civilian`. */
  readonly possession?: Pick<PossessionOptions, 'pool' | 'within' | 'trees'>
  readonly moods?: Omit<MoodOptions, 'isGuard'>
  readonly places?: PlaceOptions
  readonly companions?: CompanionOptions
  readonly exits?: ExitOptions
}

export function checkOptions(options: unknown): void {
  const ofModule = v.optional(checks.part({}))
  const modules = {
    possession: ofModule,
    moods: ofModule,
    places: ofModule,
    companions: ofModule,
    exits: ofModule,
  }
  checks.check(
    checks.fields({ world: v.optional(v.unknown()), ...commonOptions, ...modules }),
    options,
    'createCrowd',
  )
}
