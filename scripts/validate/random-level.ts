import {
  type Area,
  type CellMap,
  createCellMap,
  type Door,
  Ground,
  type Point,
  type Random,
} from '@bt-ecs/sim'

/** Metres along a level's side. */
const SIDE = 30

export const pick = <T>(random: Random, choices: readonly T[]) =>
  choices[Math.floor(random.next() * choices.length)]
const whole = (random: Random, least: number, most: number) => Math.floor(random.between(least, most + 1))

/** Rooms or a maze of corridors, with openings that may have doors, and some blocks strewn about. */
export function randomLevel(random: Random): CellMap {
  const cellSize = pick(random, [0.25, 0.5, 1])
  const pitch = pick(random, [2, 3, 5, 6, 10, 15, SIDE])
  const walls: Area[] = []
  const doors: Door[] = []
  for (let line = pitch; line < SIDE; line += pitch) {
    for (let from = 0; from < SIDE; from += pitch) {
      for (const isUpright of [true, false]) {
        const piece = (start: number, length: number) =>
          isUpright
            ? { x: line, y: start, width: 1, height: length }
            : { x: start, y: line, width: length, height: 1 }
        const width = random.next() < 0.3 ? 0 : whole(random, 1, Math.min(4, pitch - 1))
        const start = from + whole(random, 1, pitch - width)
        walls.push(piece(from, start - from), piece(start + width, from + pitch - start - width))
        if (width > 0 && random.next() < 0.1)
          doors.push({ name: `${doors.length}`, ...piece(start, width), open: true })
      }
    }
  }
  for (let blocks = pitch < 5 ? 0 : whole(random, 0, 40); blocks > 0; blocks--)
    walls.push({
      x: random.between(0, SIDE),
      y: random.between(0, SIDE),
      width: random.between(0.1, 2),
      height: random.between(0.1, 2),
    })
  const map = createCellMap({
    width: SIDE / cellSize,
    height: SIDE / cellSize,
    cellSize,
    features: { doors },
  })
  for (const wall of walls) if (wall.width > 0 && wall.height > 0) map.setWall(wall, true)
  return map
}

/**
 * Points at which a body fits with room to spare, all of which it can walk between. It floods the places of a
 * square that holds the body, and shares no code with the router.
 */
export function connectedPoints(map: CellMap, radius: number, random: Random): Point[] {
  const { width, height, cellSize, ground } = map
  const across = Math.ceil((2 * radius) / cellSize)
  const fits = (corner: number) => {
    if (corner < 0 || (corner % width) + across > width || Math.floor(corner / width) + across > height)
      return false
    for (let cell = 0; cell < across * across; cell++)
      if (ground[corner + Math.floor(cell / across) * width + (cell % across)] >= Ground.Wall) return false
    return true
  }
  const seeds = [...ground.keys()].filter(fits)
  const reached = new Set(seeds.length > 0 ? [pick(random, seeds)] : [])
  for (const corner of reached) {
    const column = corner % width
    const beside = [
      corner - width,
      corner + width,
      column > 0 ? corner - 1 : -1,
      column < width - 1 ? corner + 1 : -1,
    ]
    for (const next of beside) if (!reached.has(next) && fits(next)) reached.add(next)
  }
  return [...reached].map((corner) => ({
    x: ((corner % width) + across / 2) * cellSize,
    y: (Math.floor(corner / width) + across / 2) * cellSize,
  }))
}
