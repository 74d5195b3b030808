import { hash32 } from '../math/index.ts'
import { CONTACT, OVERLAPPED } from './contact.ts'
import { FASTEST_SHOVE, type Intent } from './intent.ts'
import { Role } from './lineup.ts'
import type { Neighbours } from './neighbours.ts'
import type { Workspace } from './workspace.ts'

/** Metres between centres below which people ease apart, and how fast, in m/s, at contact. */
export const PERSONAL_SPACE = 0.46
const EASE_APART = 0.5
/** The share of that which someone with right of way puts up with. */
const FIRM = 0.2
/** The m/s at which people who meet head on roll off each other to the right. */
const ROLL = 0.5

/** The share of a comer's speed at which people step out of the path of a walker, and of a player. */
const MAKE_WAY = 0.4
const MAKE_WAY_FOR_PLAYER = 1

/** Eases someone away from whoever is too close, and out of the path of those they make way for. */
export function jostle(space: Workspace, { close, closeCount }: Neighbours, i: number, intent: Intent): void {
  const { x, y, vx, vy, wantX, wantY, goal, rank, role, ids } = space.lineup
  const walks = role[i] === Role.Walking
  let shoveX = 0
  let shoveY = 0
  for (let n = 0; n < closeCount; n++) {
    const j = close[n]
    const dx = x[i] - x[j]
    const dy = y[i] - y[j]
    const squared = dx * dx + dy * dy
    const makesWay = role[j] === Role.Player || (!walks && role[j] === Role.Walking)
    if (makesWay && dx * vx[j] + dy * vy[j] > 0) {
      const right = (dy * vx[j] - dx * vy[j]) / Math.sqrt(vx[j] * vx[j] + vy[j] * vy[j])
      const share =
        Math.abs(right) > PERSONAL_SPACE ? 0 : role[j] === Role.Player ? MAKE_WAY_FOR_PLAYER : MAKE_WAY
      shoveX -= vy[j] * (right > 0 ? share : -share)
      shoveY += vx[j] * (right > 0 ? share : -share)
    }
    if (squared >= PERSONAL_SPACE * PERSONAL_SPACE) continue
    if (squared < 1e-8) {
      // On the very same spot, each takes a direction of their own.
      const scatter = hash32(ids[i], (ids[j] + space.steps) | 0)
      shoveX += (scatter >> 16) / 0x8000
      shoveY += ((scatter << 16) >> 16) / 0x8000
      continue
    }
    const distance = Math.sqrt(squared)
    const depth = Math.min(2, (PERSONAL_SPACE - distance) / (PERSONAL_SPACE - CONTACT))
    let push = (EASE_APART * depth) / distance
    if (role[j] !== Role.Walking) intent.touchesStander = true
    else if (walks && distance > OVERLAPPED) {
      const headOn = wantX[i] * wantX[j] + wantY[i] * wantY[j] < -0.3
      if (headOn || goal[j] !== goal[i]) intent.touchesOtherStream = true
      if (headOn) {
        shoveX += (dy * ROLL * depth) / distance
        shoveY -= (dx * ROLL * depth) / distance
      }
      if (rank[j] < intent.bestRank) intent.bestRank = rank[j]
      // Whoever has further to go stops pressing and backs off, which is what breaks an arch at a door.
      const pressing = Math.max(0, -(intent.vx * dx + intent.vy * dy) / squared)
      if (rank[j] < rank[i]) push += Math.min(1, depth) * pressing
      else if (headOn || rank[j] > rank[i]) push *= FIRM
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
