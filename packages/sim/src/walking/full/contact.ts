import type { Motion } from '../ground/motion.ts'
import * as measures from '../measures.ts'
import type { Body } from './body.ts'

const CONTACT = measures.CONTACT
const OVERLAPPED = measures.OVERLAPPED

/** The last check of a move allows this much more, so that a slide between two people is not stopped dead. */
const GRAZE = 0.015

// Each of two people may use half of the gap between them. However they move, they then cannot overlap.

/** Takes out of a move whatever uses more than that, which leaves a slide past the others. */
export function slidePastOthers({ close, closeCount, girth }: Body, motion: Motion): void {
  for (let n = 0; n < closeCount; n++) {
    const dx = close[n].x - motion.x
    const dy = close[n].y - motion.y
    const distance = Math.sqrt(dx * dx + dy * dy)
    const apart = distance - girth - close[n].girth
    const excess = motion.dx * dx + motion.dy * dy - Math.max(0, apart - CONTACT) * 0.5 * distance
    if (excess <= 0 || apart < OVERLAPPED) continue
    motion.dx -= (dx * excess) / (distance * distance)
    motion.dy -= (dy * excess) / (distance * distance)
  }
}

/** Shortens a move that sliding or a wall has bent towards someone. Returns whether it had to. */
export function stopShortOfOthers({ close, closeCount, girth }: Body, motion: Motion): boolean {
  let share = 1
  for (let n = 0; n < closeCount; n++) {
    const dx = close[n].x - motion.x
    const dy = close[n].y - motion.y
    const distance = Math.sqrt(dx * dx + dy * dy)
    const closing = (motion.dx * dx + motion.dy * dy) * share
    const apart = distance - girth - close[n].girth
    const allowed = Math.max(0, apart - CONTACT + GRAZE) * 0.5 * distance + 1e-9
    if (closing > allowed && apart >= OVERLAPPED) share *= allowed / closing
  }
  motion.dx *= share
  motion.dy *= share
  return share < 1
}
