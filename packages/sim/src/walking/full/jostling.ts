import { hash32 } from '../../math/index.ts'
import * as measures from '../measures.ts'
import type { Workspace } from '../workspace.ts'
import type { Body } from './body.ts'
import type { Intent } from './intent.ts'

const CONTACT = measures.CONTACT
const FASTEST_SHOVE = measures.FASTEST_SHOVE
const OVERLAPPED = measures.OVERLAPPED
const PERSONAL_SPACE = measures.PERSONAL_SPACE

/** The m/s at which people in contact ease apart. */
const EASE_APART = 0.5
/** The share of that which someone with right of way puts up with. */
const FIRM = 0.2
/** The share that a body puts up with from a smaller one. */
const UNMOVED = 0.1
/** The m/s at which people who meet head on roll off each other to the right. */
const ROLL = 0.5

/** The share of a comer's speed at which people step out of the path of a walker, and of a player or a larger body. */
const MAKE_WAY = 0.4
const MAKE_WAY_FOR_PLAYER = 1

/** Eases someone away from whoever is too close, and out of the path of those they make way for. */
export function jostle(space: Workspace, self: Body, intent: Intent): void {
  const { close, closeCount, walks } = self
  let shoveX = 0
  let shoveY = 0
  for (let n = 0; n < closeCount; n++) {
    const other = close[n]
    const dx = self.x - other.x
    const dy = self.y - other.y
    const squared = dx * dx + dy * dy
    const girth = self.girth + other.girth
    const personalSpace = PERSONAL_SPACE + girth
    const isLarger = other.walks && other.heft > self.heft
    const isOutranked = other.isPlayer || isLarger
    const makesWay = isOutranked || (!walks && other.walks && other.heft === self.heft)
    // A larger body is given the room that it wants, even while it is held up.
    const comingX = isLarger ? other.wantX * other.topSpeed : other.vx
    const comingY = isLarger ? other.wantY * other.topSpeed : other.vy
    if (makesWay && dx * comingX + dy * comingY > 0) {
      const right = (dy * comingX - dx * comingY) / Math.sqrt(comingX * comingX + comingY * comingY)
      const share = Math.abs(right) > personalSpace ? 0 : isOutranked ? MAKE_WAY_FOR_PLAYER : MAKE_WAY
      if (isLarger && share > 0) turnOutOfPath(other, right, intent)
      shoveX -= comingY * (right > 0 ? share : -share)
      shoveY += comingX * (right > 0 ? share : -share)
    }
    if (squared >= personalSpace * personalSpace) continue
    if (squared < 1e-8) {
      // On the very same spot, each takes a direction of their own.
      const scatter = hash32(self.id, (other.id + space.steps) | 0)
      shoveX += (scatter >> 16) / 0x8000
      shoveY += ((scatter << 16) >> 16) / 0x8000
      continue
    }
    const distance = Math.sqrt(squared)
    const depth = Math.min(2, (personalSpace - distance) / (PERSONAL_SPACE - CONTACT))
    let push = (EASE_APART * depth) / distance
    if (other.heft < self.heft && !other.isPlayer && !other.isFixed) push *= UNMOVED
    if (!other.walks) intent.touchesStander = true
    else if (walks && distance > OVERLAPPED + girth) {
      const headOn = self.isHeadOnWith(other)
      if (self.isInOtherStream(other)) intent.touchesOtherStream = true
      if (headOn && other.heft >= self.heft) {
        shoveX += (dy * ROLL * depth) / distance
        shoveY -= (dx * ROLL * depth) / distance
      }
      if (other.rank < intent.bestRank) intent.bestRank = other.rank
      // Whoever has further to go stops pressing and backs off, which is what breaks an arch at a door.
      const pressing = Math.max(0, -(intent.vx * dx + intent.vy * dy) / squared)
      if (other.rank < self.rank || other.heft > self.heft) push += Math.min(1, depth) * pressing
      else if (headOn || other.rank > self.rank) push *= FIRM
    }
    shoveX += dx * push
    shoveY += dy * push
  }
  if (shoveX === 0 && shoveY === 0) return
  const share = Math.min(1, FASTEST_SHOVE / Math.sqrt(shoveX * shoveX + shoveY * shoveY))
  intent.vx += shoveX * share
  intent.vy += shoveY * share
  intent.limitSpeed()
}

/** Spends on getting to the side whatever speed leads towards a larger walker. */
function turnOutOfPath({ wantX, wantY }: Body, right: number, intent: Intent): void {
  const against = Math.max(0, -(intent.vx * wantX + intent.vy * wantY))
  const side = right > 0 ? 1 : -1
  intent.vx += (wantX - side * wantY) * against
  intent.vy += (wantY + side * wantX) * against
}
