import type { Vector } from 'bt-ecs'

/** `#` is a wall, `@` the way in and out, and `*` a gem. Lengths are tiles, from the top left corner. */
const ROWS = [
  '############################',
  '#.......#..........#.......#',
  '#.*.....#..........#.....*.#',
  '#..........##..##..........#',
  '#..##......##..##......##..#',
  '#.......#..........#.......#',
  '#.......#..........#.......#',
  '####..###....*.....###..####',
  '#.......#..........#.......#',
  '#.......#..##..##..#.......#',
  '#..##......##..##......##..#',
  '#..##..................##..#',
  '#.......#..........#.....*.#',
  '#.@.....#..........#.......#',
  '############################',
]

export const WIDTH = ROWS[0].length
export const HEIGHT = ROWS.length
const TILES = ROWS.join('')

const tileAt = (x: number, y: number) => Math.floor(y) * WIDTH + Math.floor(x)
const centreOf = (tile: number): Vector => ({ x: (tile % WIDTH) + 0.5, y: Math.floor(tile / WIDTH) + 0.5 })
const at = (column: number, row: number) => centreOf(tileAt(column, row))

export const placesOf = (sign: string) =>
  [...TILES].flatMap((each, tile) => (each === sign ? [centreOf(tile)] : []))
export const [DOOR] = placesOf('@')
export const GUARDS = [
  { squad: 0, post: at(1, 5), beatEnd: at(7, 2) },
  { squad: 0, post: at(9, 1), beatEnd: at(18, 1) },
  { squad: 0, post: at(10, 12), beatEnd: at(10, 5) },
  { squad: 1, post: at(17, 5), beatEnd: at(17, 13) },
  { squad: 1, post: at(26, 5), beatEnd: at(21, 1) },
  { squad: 1, post: at(21, 13), beatEnd: at(26, 8) },
]

export const isWall = (x: number, y: number) => TILES[tileAt(x, y)] === '#'

/** How far a ray in a unit direction gets before it meets a wall. */
export function reach(x: number, y: number, dx: number, dy: number, most: number): number {
  let length = 0
  while (length < most && !isWall(x + dx * length, y + dy * length)) length += 0.05
  return Math.min(length, most)
}

const ways = new Map<number, Vector[]>()

/** For each tile, the centre of the next one on the way to `goal`: a breadth-first search. */
function waysTo(goal: number): Vector[] {
  const next: Vector[] = []
  const queue = [goal]
  for (const tile of queue)
    for (const neighbour of [tile - 1, tile + 1, tile - WIDTH, tile + WIDTH])
      if (TILES[neighbour] !== '#' && neighbour !== goal && !next[neighbour]) {
        next[neighbour] = centreOf(tile)
        queue.push(neighbour)
      }
  ways.set(goal, next)
  return next
}

/** The point to head for on the way from `x`, `y` to `place`. */
export function waypoint(x: number, y: number, place: Vector): Vector {
  const goal = tileAt(place.x, place.y)
  return (ways.get(goal) ?? waysTo(goal))[tileAt(x, y)] ?? place
}
