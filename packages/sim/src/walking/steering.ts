import { CONTACT } from './contact.ts'
import type { Intent } from './intent.ts'
import { Role } from './lineup.ts'
import type { Neighbours } from './neighbours.ts'
import { speedInCrowd } from './pace.ts'
import { SIGHT } from './strips.ts'
import type { Workspace } from './workspace.ts'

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
/** Seconds that people keep behind the one they follow, who is within this many metres of their line. */
const TIME_GAP = 0.4
const LANE = 0.3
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

/** Picks a walker's heading and speed from the people ahead. */
export function steer(space: Workspace, { ahead, aheadCount }: Neighbours, i: number, intent: Intent): void {
  const { lineup, stepSeconds } = space
  const { x, y, wantX, wantY, goal, remaining } = lineup
  const ownX = x[i]
  const ownY = y[i]
  const ownGoal = goal[i]
  const forwardX = wantX[i]
  const forwardY = wantY[i]
  let turn = 0
  let crowding = 1e-4
  let headway = 100
  for (let n = 0; n < aheadCount; n++) {
    const j = ahead[n]
    const yields = ownGoal >= 0 && goal[j] === ownGoal && remaining[j] > remaining[i]
    if (yields && lineup.role[j] === Role.Walking) continue
    const dx = x[j] - ownX
    const dy = y[j] - ownY
    const along = dx * forwardX + dy * forwardY
    const right = dy * forwardX - dx * forwardY
    const nearness = 1 - (dx * dx + dy * dy) * (1 / (SIGHT * SIGHT))
    const agreement = wantX[j] * forwardX + wantY[j] * forwardY
    const conflict = (1 - agreement) * 0.5
    const sameWay = (agreement + Math.abs(agreement)) * 0.5
    // How far to the right they will be when we get there. Both reckon alike, so they pick matching sides.
    const miss =
      right + (wantY[j] * forwardX - wantX[j] * forwardY) * along - KEEP_RIGHT * conflict * conflict
    const sidestep = (nearness * (SIDESTEP + SIDESTEP_HEAD_ON * conflict) * miss) / (NEAR_MISS + miss * miss)
    turn += nearness * (2 * VEER * (sameWay - agreement) * conflict - sidestep)
    crowding += nearness * (PASSER_BY + (1 - PASSER_BY) * sameWay)
    headway += (along - headway) * (+(Math.abs(right) < LANE) & +(agreement > 0.5) & +(along < headway))
  }
  if (Math.abs(turn) > SHARPEST_TURN) turn = turn > 0 ? SHARPEST_TURN : -SHARPEST_TURN

  const id = lineup.ids[i]
  const { headingX, headingY } = space.walkers
  const share = stepSeconds < TURN_TIME ? stepSeconds * (1 / TURN_TIME) : 1
  const aim = share / Math.sqrt(1 + turn * turn)
  let towardsX = (forwardX - forwardY * turn) * aim
  let towardsY = (forwardY + forwardX * turn) * aim
  // Someone who faces the wrong way turns on the spot.
  const facing = headingX[id] * forwardX + headingY[id] * forwardY
  if (facing > 0 && facing < 2) {
    towardsX += headingX[id] * (1 - share)
    towardsY += headingY[id] * (1 - share)
  }
  const scale = 1 / Math.sqrt(towardsX * towardsX + towardsY * towardsY)
  headingX[id] = towardsX * scale
  headingY[id] = towardsY * scale

  const inCrowd = speedInCrowd(crowding * (intent.touchesWall ? DENSITY_SCALE_AT_WALL : DENSITY_SCALE))
  const allowed = greater(SHUFFLE, lesser(inCrowd, (headway - CONTACT) * (1 / TIME_GAP)))
  // Sliding along a wall is slower than the pace behind it, and must not be taken for a standing start.
  const pace =
    intent.touchesWall && aheadCount === 0
      ? intent.topSpeed
      : lineup.vx[i] * forwardX + lineup.vy[i] * forwardY
  const reachable = greater(0, pace) + ACCELERATION * stepSeconds
  const speed = lesser(allowed, lesser(intent.topSpeed, reachable))
  intent.vx = towardsX * scale * speed
  intent.vy = towardsY * scale * speed
}
