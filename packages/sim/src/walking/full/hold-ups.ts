import { hash32 } from '../../math/index.ts'
import type { Motion } from '../ground/motion.ts'
import * as measures from '../measures.ts'
import type { Workspace } from '../workspace.ts'
import type { Body } from './body.ts'
import type { Intent } from './intent.ts'

const BODY_RADIUS = measures.BODY_RADIUS
const FASTEST_SHOVE = measures.FASTEST_SHOVE
const HELD_UP = measures.HELD_UP

/** Metres by which a borrowed rank is worse than the lender's. */
const BORROWING_COST = 1.5
/** Below this many m/s in any direction, someone is locked in place. */
const LOCKED = 0.02
/** Mean seconds before a detour, when locked in a jam and when stopped by someone who stands. */
const PATIENCE_IN_JAM = 3
const PATIENCE_WITH_STANDER = 0.5
/** A detour is a step to one side and a little back, for this many seconds at this many m/s. */
const DETOUR_SECONDS = 1.2
const DETOUR_SPEED = 0.5
/** Seconds counted while turning sideways, and the most that count. */
const TURN_SECONDS = 0.3
const SQUEEZE_SECONDS = 2.5
/** Each second held up counts as this many, so that someone who passes a file of people stays turned. */
const READINESS = 5
/** Seconds of being locked, or of right of way being no use, before pushing past; and seconds that takes. */
const PATIENCE_BEFORE_PUSHING = 30
const PUSH_PAST_SECONDS = 1
/** From this many m/s forward, right of way is of some use. */
const CREEPING = 0.1
/** Within this many metres of their goal, nobody pushes past. */
const NEARLY_THERE = 0.5

/**
 * Four remedies for a walker who touches others and gets nowhere. Borrowed rank spreads outward from the
 * person with right of way, so that a whole jam backs off from them. People who meet in single file turn
 * sideways and squeeze by. Detours at random times shake loose what is still locked. If all that fails for
 * half a minute, someone pushes past.
 */
export function noticeHoldUp(space: Workspace, self: Body, motion: Motion, intent: Intent): void {
  const { walkers, steps, stepSeconds } = space
  const { bestRank, touchesStander, topSpeed } = intent
  const { id, remaining } = self
  const progress = (motion.dx * self.wantX + motion.dy * self.wantY) / stepSeconds
  if (progress >= HELD_UP || progress > topSpeed / 2) {
    if (self.isHeldUp) walkers.waited[id] = Math.max(0, walkers.waited[id] - 2)
    return
  }
  space.unhindered[id] = 0
  walkers.borrowedRank[id] = bestRank + BORROWING_COST
  if ((intent.touchesOtherStream || touchesStander) && self.room < BODY_RADIUS + self.girth)
    walkers.squeeze[id] = Math.min(walkers.squeeze[id] + READINESS, SQUEEZE_SECONDS / stepSeconds)
  const locked = Math.abs(motion.dx) + Math.abs(motion.dy) < LOCKED * stepSeconds
  const mayPush = intent.touchesOtherStream && !touchesStander && remaining > NEARLY_THERE
  if (self.ownRank >= bestRank) walkers.waited[id] = mayPush && locked ? walkers.waited[id] + 1 : 0
  else if (progress >= CREEPING) walkers.waited[id] = Math.max(0, walkers.waited[id] - 1)
  else if (mayPush) walkers.waited[id]++
  // Large bodies gain little by turning sideways, so they push sooner.
  if (walkers.waited[id] * stepSeconds * (1 + Math.max(0, self.heft)) > PATIENCE_BEFORE_PUSHING) {
    beginPushingPast(space, id, self.heft)
    return
  }
  if (walkers.detour[id] !== 0 || progress > 0.1 * Math.min(1, topSpeed)) return
  if (!touchesStander && !locked) return
  const chance = hash32(id, steps)
  const patience = touchesStander ? PATIENCE_WITH_STANDER : PATIENCE_IN_JAM
  if ((chance >>> 16) / 0x10000 > stepSeconds / patience) return
  walkers.detour[id] = (chance & 1 ? 1 : -1) * Math.round(DETOUR_SECONDS / stepSeconds)
}

/** Gives back any borrowed rank, and notes when the other remedies have worn off too. */
export function recover({ walkers, unhindered }: Workspace, { id }: Body): void {
  walkers.borrowedRank[id] = Infinity
  if ((walkers.waited[id] | walkers.squeeze[id] | walkers.detour[id]) === 0) unhindered[id] = 1
}

/** Large bodies have further to go to get by. */
export function beginPushingPast(
  { walkers, stepSeconds }: Pick<Workspace, 'walkers' | 'stepSeconds'>,
  id: number,
  heft: number,
): void {
  walkers.waited[id] = -Math.round(((1 + Math.max(0, heft)) * PUSH_PAST_SECONDS) / stepSeconds)
  walkers.detour[id] = 0
}

/** For someone whose `waited` is below 0: nobody else counts. */
export function pushPast({ walkers }: Workspace, self: Body, intent: Intent): void {
  walkers.waited[self.id]++
  self.forgetOthers()
  intent.topSpeed = Math.min(intent.topSpeed, FASTEST_SHOVE)
}

/** For someone whose `squeeze` is above 0. */
export function turnSideways({ walkers, stepSeconds }: Workspace, { id }: Body, motion: Motion): void {
  motion.turnSideways(--walkers.squeeze[id], Math.round(TURN_SECONDS / stepSeconds))
}

/** Takes one step of a detour. */
export function stepAside({ walkers }: Workspace, self: Body, intent: Intent): void {
  const { id } = self
  const side = walkers.detour[id] > 0 ? 1 : -1
  const speed = Math.min(intent.topSpeed, DETOUR_SPEED)
  walkers.detour[id] -= side
  intent.vx = (-side * self.wantY * 0.92 - self.wantX * 0.38) * speed
  intent.vy = (side * self.wantX * 0.92 - self.wantY * 0.38) * speed
}
