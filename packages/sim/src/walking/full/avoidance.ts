import * as measures from '../measures.ts'
import { speedInCrowd } from '../measures.ts'
import type { Workspace } from '../workspace.ts'
import type { Body } from './body.ts'
import type { Intent } from './intent.ts'
import { RING_BITS } from './sweep.ts'

const CONTACT = measures.CONTACT
const SIGHT = measures.SIGHT

const VIEWER_SHIFT = RING_BITS
const SEEN_MASK = (1 << RING_BITS) - 1
const PER_SIGHT_SQUARED = 1 / (SIGHT * SIGHT)
/** How hard people turn from someone in their way, and how much harder if the two are head on. */
const SIDESTEP = 0.09
const SIDESTEP_HEAD_ON = 0.25
/** The square of the miss, in metres, that makes people turn hardest. */
const NEAR_MISS = 0.02
/** Oncoming people seem this many metres further left, and each turns people right a little: lanes form. */
const KEEP_RIGHT = 0.2
const VEER = 0.05
/** The tangent of the sharpest turn from the wanted direction. */
const SHARPEST_TURN = 1.5
/** The share of that turn which is left where streams meet in a narrow gap. */
const TURN_IN_GAP = 0.3
/** Seconds that people keep behind the one they follow. */
const TIME_GAP = 0.4
/** Turns the weighted count of people ahead into people per m². At a wall, they have less ground. */
const DENSITY_SCALE = 0.72
const DENSITY_SCALE_AT_WALL = 1
/** How much someone who goes another way counts in that density. They will soon be gone. */
const PASSER_BY = 0.35
/** Nobody slows below this many m/s until they touch someone. */
const SHUFFLE = 0.3
/** Seconds in which the heading follows what is wanted. */
const TURN_TIME = 0.15
/** In m/s². Slowing down takes no time. */
const ACCELERATION = 4.5

// Math.min and Math.max branch, and here the winner cannot be predicted. These take finite numbers only.
const lesser = (a: number, b: number) => (a + b - Math.abs(a - b)) * 0.5
const greater = (a: number, b: number) => (a + b + Math.abs(a - b)) * 0.5

/** For each sighting, adds the one who is seen to the walker's turn, crowding and headway. */
export function weighSightings(bodies: readonly Body[], sightings: readonly number[], count: number): void {
  for (let at = 0; at < count; at++) {
    const self = bodies[sightings[at] >> VIEWER_SHIFT]
    const other = bodies[sightings[at] & SEEN_MASK]
    const yields = other.goal === self.goal && self.goal >= 0 && other.remaining > self.remaining
    if (yields && other.walks && other.heft <= self.heft) continue
    const { wantX, wantY, headway } = self
    const dx = other.x - self.x
    const dy = other.y - self.y
    let along = dx * wantX + dy * wantY
    let right = dy * wantX - dx * wantY
    let nearness = 1 - (dx * dx + dy * dy) * PER_SIGHT_SQUARED
    let urgency = 1
    if (self.girth !== 0 || other.girth !== 0) {
      // A smaller body is expected to make way. Any other is seen where a person would be as near a miss.
      if (other.heft < self.heft && !other.isFixed && !other.isPlayer) continue
      const girth = self.girth + other.girth
      const distance = Math.sqrt(dx * dx + dy * dy)
      const apart = Math.max(0, distance - girth)
      const width = (CONTACT + girth) / CONTACT
      along *= apart / distance
      right /= width
      nearness = Math.max(0, 1 - apart * apart * PER_SIGHT_SQUARED) * Math.min(1, width)
      urgency = Math.max(1, width)
    }
    const agreement = other.wantX * wantX + other.wantY * wantY
    const conflict = (1 - agreement) * 0.5
    const sameWay = (agreement + Math.abs(agreement)) * 0.5
    // How far to the right they will be when we get there. Both reckon alike, so they pick matching sides.
    const miss =
      right + (other.wantY * wantX - other.wantX * wantY) * along - KEEP_RIGHT * conflict * conflict
    const sidestep = (nearness * (SIDESTEP + SIDESTEP_HEAD_ON * conflict) * miss) / (NEAR_MISS + miss * miss)
    self.turn += nearness * (2 * VEER * (sameWay - agreement) * conflict - sidestep * urgency)
    self.crowding += nearness * (PASSER_BY + (1 - PASSER_BY) * sameWay)
    self.headway +=
      (along - headway) * (+(Math.abs(right) < self.lane) & +(agreement > 0.5) & +(along < headway))
  }
}

/**
 * Where streams meet in a narrow gap, there is no way round the others. Whoever turned from them as in the open
 * would walk into the wall beside the gap, come back and turn away again, for as long as the jam lasts.
 */
export function holdCourseInGap({ squares, squareOf }: Workspace, self: Body): void {
  if (!squares.isBottleneck(squareOf[self.id])) return
  for (let n = 0; n < self.closeCount; n++) {
    const other = self.close[n]
    if (!other.walks || !self.isInOtherStream(other)) continue
    self.turn *= TURN_IN_GAP
    return
  }
}

/** Turns a walker as the people ahead call for, and sets them going as fast as those allow. */
export function chooseVelocity({ stepSeconds }: Workspace, self: Body, intent: Intent): void {
  const { wantX, wantY, headingX, headingY } = self
  const turn = Math.abs(self.turn) > SHARPEST_TURN ? Math.sign(self.turn) * SHARPEST_TURN : self.turn
  const share = stepSeconds < TURN_TIME ? stepSeconds * (1 / TURN_TIME) : 1
  let towardsX = (wantX - wantY * turn) * share
  let towardsY = (wantY + wantX * turn) * share
  // Someone who faces the wrong way turns on the spot.
  const facing = headingX * wantX + headingY * wantY
  if (facing > 0 && facing < 2) {
    const kept = (1 - share) * Math.sqrt(1 + turn * turn)
    towardsX += headingX * kept
    towardsY += headingY * kept
  }
  const squared = towardsX * towardsX + towardsY * towardsY
  // Unlike 1 / sqrt, the root and the division run side by side.
  const scale = Math.sqrt(squared) * (1 / squared)
  self.headingX = towardsX * scale
  self.headingY = towardsY * scale

  const { touchesWall, topSpeed } = intent
  const density = (self.crowding + 1e-4) * (touchesWall ? DENSITY_SCALE_AT_WALL : DENSITY_SCALE)
  const allowed = greater(SHUFFLE, lesser(speedInCrowd(density), (self.headway - CONTACT) * (1 / TIME_GAP)))
  // Sliding along a wall is slower than the pace behind it, and must not be taken for a standing start.
  const pace = touchesWall && self.crowding === 0 ? topSpeed : self.vx * wantX + self.vy * wantY
  const reachable = greater(0, pace) + ACCELERATION * stepSeconds
  const speed = lesser(allowed, lesser(topSpeed, reachable))
  intent.vx = self.headingX * speed
  intent.vy = self.headingY * speed
}
