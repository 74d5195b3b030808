/** What a cell is made of. Everything from `Wall` up blocks the way. */
export const Ground = { Open: 0, PanicOnly: 1, Wall: 2, ClosedDoor: 3 } as const
export type Ground = (typeof Ground)[keyof typeof Ground]

/** The way that people prefer to cross a cell. North is up the map. */
export const Direction = {
  None: 0,
  East: 1,
  SouthEast: 2,
  South: 3,
  SouthWest: 4,
  West: 5,
  NorthWest: 6,
  North: 7,
  NorthEast: 8,
} as const
export type Direction = (typeof Direction)[keyof typeof Direction]

/** Added to a `Direction`, this bars the way against it. */
export const ONE_WAY = 16

const D = Math.SQRT1_2
/** The unit vector of each `Direction`. */
export const DIRECTION_X = [0, 1, D, 0, -D, -1, -D, 0, D]
export const DIRECTION_Y = [0, 0, D, 1, D, 0, -D, -1, -D]

/** Whether an entry of `map.direction` bars a step from one cell into the next. */
export const isAgainst = (direction: number, across: number, down: number) =>
  (direction & ONE_WAY) !== 0 && across * DIRECTION_X[direction & 15] + down * DIRECTION_Y[direction & 15] < 0
