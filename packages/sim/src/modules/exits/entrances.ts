import * as v from 'valibot'
import type { Point } from '../../map/index.ts'
import {
  type CrowdModule,
  type CrowdSystem,
  checks,
  type GamePoint,
  MAX_PEOPLE,
  type ModuleHooks,
  type SavedModule,
} from '../../system/index.ts'
import { isVacant } from '../basics/index.ts'

/** What `entrances` takes. */
export interface EntranceOptions {
  /** Makes a newcomer at each point. They come alone, or two together. */
  readonly enter: (points: readonly GamePoint[], crowd: CrowdSystem) => void
  /** The chance that two come together. Default 0.4. */
  readonly together?: number
}

/** Lets newcomers in at the map's spawns. While it does, the stock civilians also go home now and then. */
export interface AdmitInput {
  readonly type: 'admit'
  /** The most who enter in a second. 0 ends the coming and going. */
  readonly perSecond: number
  /** Nobody enters while the crowd is this large. */
  readonly upTo: number
}

/** Metres between two who enter together. */
const SIDE_BY_SIDE = 0.6
const admissionFields = () => ({ perSecond: checks.between(0, 10_000), upTo: checks.whole(0, MAX_PEOPLE) })

/** Lets newcomers in. Whoever finds the place full, or their spot taken, stays away. */
export class Entrances implements ModuleHooks {
  admission = { perSecond: 0, upTo: 0, owed: 0 }
  readonly inputs = {
    admit: {
      check: checks.input(admissionFields()),
      apply: ({ perSecond, upTo }: AdmitInput) => {
        this.admission = { perSecond, upTo, owed: 0 }
      },
    },
  }
  readonly #crowd: CrowdSystem
  readonly #options: Required<EntranceOptions>

  constructor(crowd: CrowdSystem, options: Required<EntranceOptions>) {
    this.#crowd = crowd
    this.#options = options
  }

  beforeTrees(): void {
    const { admission } = this
    const crowd = this.#crowd
    if (crowd.map.features.spawns.length === 0 || crowd.size >= admission.upTo) return
    let owed = admission.owed + admission.perSecond / crowd.ai.hz
    // Should `enter` throw, the rest stay away.
    admission.owed = 0
    for (; owed >= 1; owed--) {
      const room = admission.upTo - crowd.size
      if (room <= 0) owed = 1
      else if (this.#admitParty(room) > 1) owed--
    }
    admission.owed = owed
  }

  save(): Entrances['admission'] {
    return this.admission
  }

  check({ data }: SavedModule): void {
    checks.check(checks.fields({ ...admissionFields(), owed: checks.between(-1, 1) }), data, 'admission')
  }

  load({ data }: SavedModule): void {
    this.admission = data as Entrances['admission']
  }

  /** Returns how many came in. */
  #admitParty(room: number): number {
    const crowd = this.#crowd
    const { random, space } = crowd
    const { spawns } = crowd.map.features
    const area = spawns[Math.floor(random.next() * spawns.length)]
    const x = Math.fround(area.x + random.next() * area.width)
    const y = Math.fround(area.y + random.next() * area.height)
    const beside = Math.fround(x + SIDE_BY_SIDE)
    const points: Point[] = isVacant(crowd, x, y) ? [{ x, y }] : []
    if (room > 1 && random.next() < this.#options.together && isVacant(crowd, beside, y))
      points.push({ x: beside, y })
    if (points.length > 0)
      this.#options.enter(
        points.map((point) => space.toGame(point)),
        crowd,
      )
    return points.length
  }
}

/** The module of coming in at the map's spawns. It takes the input `admit`. */
export function entrances(options: EntranceOptions): CrowdModule<Entrances> {
  const schema = checks.fields({
    enter: checks.hook.wrapped,
    together: v.optional(checks.between(0, 1), 0.4),
  })
  const { together } = checks.check(schema, options, 'entrances')
  return {
    name: 'entrances',
    settings: { together },
    start: (crowd) => new Entrances(crowd, { enter: options.enter, together }),
  }
}
