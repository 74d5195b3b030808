import type { Clearance } from './clearance.ts'
import type { Motion } from './motion.ts'

/** The most cells of a step's face that is slid along, and the most of its other face that count. */
const LONGEST_FACE = 4
const LONGEST_TREAD = 8
/** The share of a move that must lead along the wall. Someone who pushes nearly square at it stays put. */
const LEAST_SHARE = 0.2
/** Metres beyond a shoulder at which a wall is touched. */
const TOUCH = 0.05

/**
 * In cells, a slanted wall is a flight of steps, each of which would stop someone who slides along it. If a move
 * leads into the face of such a step, across one axis, this turns it along the face, and returns true.
 */
export function turnAlongSlant(walls: Clearance, motion: Motion, isAcrossX: boolean): boolean {
  // A body that is wider than a step meets it with a shoulder.
  const shoulder = motion.radius - 2 * TOUCH
  return (
    turnAt(walls, motion, isAcrossX, 0) ||
    turnAt(walls, motion, isAcrossX, shoulder) ||
    turnAt(walls, motion, isAcrossX, -shoulder)
  )
}

/** Feels for the face some metres to one side of the body's centre. */
function turnAt(walls: Clearance, motion: Motion, isAcrossX: boolean, aside: number): boolean {
  const { cells, pitch } = walls
  const into = isAcrossX ? motion.dx : motion.dy
  const reach = Math.sign(into) * (motion.radius + TOUCH)
  const x = motion.x + (isAcrossX ? reach : aside)
  const y = motion.y + (isAcrossX ? aside : reach)
  if (into === 0 || !walls.isOnMap(x, y) || walls.isOpen(x, y)) return false
  const back = (into > 0 ? -1 : 1) * (isAcrossX ? 1 : pitch)
  const along = isAcrossX ? pitch : 1
  let face = walls.cellAt(x, y)
  // In small cells, the shoulder reaches past the first one.
  for (let depth = 0; cells[face + back] === 0 && depth < LONGEST_TREAD; depth++) face += back

  // A step's face ends in the open on one side, and in a corner on the other.
  const forth = countFace(cells, face, along, back, LONGEST_FACE + 1)
  const before = countFace(cells, face - along, -along, back, LONGEST_FACE + 1)
  const opensForth = cells[face + forth * along] !== 0 && cells[face + forth * along + back] !== 0
  const opensBefore =
    cells[face - (before + 1) * along] !== 0 && cells[face - (before + 1) * along + back] !== 0
  const side = opensForth ? 1 : -1
  const corner = opensForth ? face - (before + 1) * along : face + forth * along
  const rise = forth + before
  if (forth === 0 || opensForth === opensBefore || rise > LONGEST_FACE || cells[corner + back] !== 0)
    return false
  const tread = countFace(cells, corner + back, back, side * along, LONGEST_TREAD)
  // Each step of a straight line is one cell long or one cell high.
  if (Math.min(rise, tread) !== 1) return false

  const sideways = (isAcrossX ? motion.dy : motion.dx) * side
  const slide = (Math.abs(into) * tread + sideways * rise) / Math.sqrt(tread * tread + rise * rise)
  if (slide < LEAST_SHARE * Math.sqrt(into * into + sideways * sideways)) return false
  motion.dx = isAcrossX ? 0 : side * slide
  motion.dy = isAcrossX ? side * slide : 0
  return true
}

/** How many cells in a line are wall with open ground in front, up to `most`. */
function countFace(cells: Uint8Array, first: number, step: number, front: number, most: number): number {
  let count = 0
  while (count < most && cells[first + count * step] === 0 && cells[first + count * step + front] > 0) count++
  return count
}
