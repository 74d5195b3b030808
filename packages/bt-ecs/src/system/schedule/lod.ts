import { checkFields, mustBe } from '../../definition/errors.ts'
import { NEVER } from '../../table/table.ts'
import { checkHook, checkNonNegative, checkWhole, refuse } from '../errors.ts'

/** One level of detail. Distances are in the units of the position columns. */
export interface Tier {
  /** Agents up to this far from the nearest focus point are in the tier. The last tier takes the rest too. */
  within?: number
  /** They are ticked once in this many steps. */
  every: number
}

/** A place that LOD measures from, such as a player, in the units of the position columns. */
export interface FocusPoint {
  x: number
  y: number
  z?: number
}

/** How often agents are ticked, by their distance from the focus. */
export interface LodOptions {
  /** Positions, indexed by entity. They are looked up on every step, so a getter can follow growing storage. */
  x?: ArrayLike<number>
  y?: ArrayLike<number>
  /** Makes distances three-dimensional. */
  z?: ArrayLike<number>
  /** Says who has a position. An entity with 0 here, or past the end, has none, and is always near. */
  placed?: ArrayLike<number>
  /** Nearest first. Up to 16, each with an `every` of up to 1,024. */
  tiers: readonly Tier[]
  /** An agent leaves a tier only when it is this much beyond its border, as a share of it. Default 0.1. */
  hysteresis?: number
  /** Has the last word on an agent's tier. It is asked when the agent is due. Without positions, `byDistance` is 0. */
  tier?: (eid: number, byDistance: number) => number
  /** Hears of an agent's first tier, and of each change, before the agents of that step are ticked. */
  onTier?: (eid: number, tier: number) => void
}

function checkLod(lod: LodOptions): void {
  checkFields(lod, ['x', 'y', 'z', 'placed', 'tiers', 'hysteresis', 'tier', 'onTier'], 'lod option', refuse)
  const { tiers, tier, hysteresis = 0 } = lod
  checkHook(tier, 'lod.tier')
  checkHook(lod.onTier, 'lod.onTier')
  const usesDistance = !tier || lod.x !== undefined || lod.y !== undefined
  for (const axis of ['x', 'y', 'z', 'placed'] as const)
    if (
      (axis === 'x' || axis === 'y' ? usesDistance : lod[axis] !== undefined) &&
      !Array.isArray(lod[axis]) &&
      !ArrayBuffer.isView(lod[axis])
    )
      refuse(mustBe(`lod.${axis}`, 'an array of positions', lod[axis]))
  checkNonNegative(hysteresis, 'lod.hysteresis')
  if (!Array.isArray(tiers) || tiers.length < 1 || tiers.length > 16)
    refuse(mustBe('lod.tiers', 'a list of 1 to 16 tiers', tiers))
  let nearer = 0
  for (const [i, each] of (tiers as Tier[]).entries()) {
    checkFields(each, ['within', 'every'], `lod.tiers[${i}] field`, refuse)
    checkWhole(each.every, `lod.tiers[${i}].every`, 1, 1024)
    const { within = i === tiers.length - 1 ? Infinity : undefined } = each
    if (usesDistance && !(typeof within === 'number' && within > nearer))
      refuse(mustBe(`lod.tiers[${i}].within`, `a number above ${nearer}`, within))
    nearer = within ?? 0
  }
}

const NO_POSITIONS = new Float32Array(0)

/** Says which tier an agent belongs in. */
export class Lod {
  readonly periods: readonly number[]
  readonly custom: LodOptions['tier']
  readonly onTier: LodOptions['onTier']
  /** x, y and z of each focus point; `settled` has those of the last step. */
  focus: Float64Array = new Float64Array(0)
  settled: Float64Array = new Float64Array(0)
  /** The two may differ. */
  hasMoved = false
  readonly #options: LodOptions
  /** Squared distances at which an agent enters each tier from beyond, and leaves it again. */
  readonly #enter: Float64Array
  readonly #leave: Float64Array
  #x: ArrayLike<number> = NO_POSITIONS
  #y: ArrayLike<number> = NO_POSITIONS
  #z: ArrayLike<number> | undefined
  #placed: ArrayLike<number> | undefined
  /** How many entities have a position. */
  #positions = 0

  constructor(options: LodOptions = { x: NO_POSITIONS, y: NO_POSITIONS, tiers: [{ every: 1 }] }) {
    checkLod(options)
    const { tiers, hysteresis = 0.1 } = options
    const borders = Float64Array.from(tiers, ({ within = Infinity }, i) =>
      i === tiers.length - 1 ? Infinity : within,
    )
    this.#options = options
    this.periods = tiers.map((tier) => tier.every)
    this.custom = options.tier
    this.onTier = options.onTier
    this.#enter = borders.map((border) => border * border)
    this.#leave = this.#enter.map((squared) => squared * (1 + hysteresis) * (1 + hysteresis))
  }

  setFocus(points: readonly FocusPoint[]): void {
    if (!Array.isArray(points)) refuse(mustBe('the focus', 'a list of points', points))
    for (let i = 0; i < points.length; i++) {
      const point = points[i]
      if (!Number.isFinite(point?.x) || !Number.isFinite(point.y) || !Number.isFinite(point.z ?? 0))
        refuse(
          mustBe(`focus point ${i}`, 'a finite x, y and perhaps z', point && [point.x, point.y, point.z]),
        )
    }
    this.hasMoved = true
    if (this.focus.length !== 3 * points.length) this.focus = new Float64Array(3 * points.length)
    for (let i = 0; i < points.length; i++) {
      this.focus[3 * i] = points[i].x
      this.focus[3 * i + 1] = points[i].y
      this.focus[3 * i + 2] = points[i].z ?? 0
    }
  }

  /** Looks the game's columns up again, since it may have replaced them. */
  takeColumns(): void {
    this.#x = this.#options.x ?? NO_POSITIONS
    this.#y = this.#options.y ?? NO_POSITIONS
    this.#z = this.#options.z
    this.#placed = this.#options.placed
  }

  /** Takes the positions and focus for a step. Returns true if the focus jumped, as on a camera cut. */
  beginStep(): boolean {
    const { focus, settled } = this
    this.takeColumns()
    // A plain array grows as it is written, so it need not be long enough before it is read.
    const isUnread = this.#x === NO_POSITIONS || (focus.length === 0 && Array.isArray(this.#x))
    this.#positions = isUnread ? NEVER : Math.min(this.#x.length, this.#y.length, this.#z?.length ?? NEVER)
    if (!this.hasMoved) return false
    this.hasMoved = false
    let jumped = focus.length === 0 && settled.length > 0
    for (let i = 0; i < focus.length && settled.length > 0 && !jumped; i += 3) {
      jumped = true
      for (let j = 0; j < settled.length && jumped; j += 3) {
        const dx = focus[i] - settled[j]
        const dy = focus[i + 1] - settled[j + 1]
        const dz = focus[i + 2] - settled[j + 2]
        jumped = 4 * (dx * dx + dy * dy + dz * dz) > this.#enter[0]
      }
    }
    if (settled.length === focus.length) settled.set(focus)
    else this.settled = focus.slice()
    return jumped
  }

  /** A column that is too short would leave the agent in the last tier for ever, with no sign of why. */
  lacksPosition(index: number): boolean {
    return index >= this.#positions && this.#isPlaced(index)
  }

  #isPlaced(index: number): boolean {
    const placed = this.#placed
    return placed === undefined || (index < placed.length && placed[index] > 0)
  }

  /** The tier of the entity with this index, given the one that it is in. Without a focus, all are near. */
  byDistance(index: number, current: number): number {
    const focus = this.settled
    if (focus.length === 0 || this.#x === NO_POSITIONS || !this.#isPlaced(index)) return 0
    const x = this.#x[index]
    const y = this.#y[index]
    let nearest = Infinity
    for (let i = 0; i < focus.length; i += 3) {
      const dx = x - focus[i]
      const dy = y - focus[i + 1]
      const dz = this.#z === undefined ? 0 : this.#z[index] - focus[i + 2]
      const squared = dx * dx + dy * dy + dz * dz
      if (squared < nearest) nearest = squared
    }
    let tier = current
    while (nearest > this.#leave[tier]) tier++
    while (tier > 0 && nearest <= this.#enter[tier - 1]) tier--
    return tier
  }
}
