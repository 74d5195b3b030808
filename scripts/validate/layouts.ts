import type { Point } from '@bt-ecs/sim'
import type { Rectangle } from './people.ts'

/** A level in whole metres, and the people who cross it. */
export interface Layout {
  readonly floors: Rectangle[]
  /** Whether the measured flow of its doors sets the time, which a crowd that overlaps can beat. */
  readonly isBoundByDoors?: boolean
  readonly groups: { readonly count: number; readonly from: Rectangle; readonly to: Point }[]
}

const WEST: Rectangle = [0, 0, 10, 10]
const EAST: Rectangle = [30, 0, 40, 10]
const bothWays = (count: number) => [
  { count, from: WEST, to: { x: 37, y: 5 } },
  { count, from: EAST, to: { x: 3, y: 5 } },
]

/** Ten bends of single file between the two rooms. */
const BENDS = [0, 1, 2, 3, 4].flatMap((n): Rectangle[] => {
  const x = 10 + 4 * n
  return [
    [x, 2, x + 2, 3],
    [x + 1, 2, x + 2, 8],
    [x + 1, 7, x + 4, 8],
    [x + 3, 2, x + 4, 8],
  ]
})

/** Places where crowds gridlock. */
export const LAYOUTS: Record<string, Layout> = {
  'a corridor of 1 by 20 m, both ways': { floors: [WEST, [10, 5, 30, 6], EAST], groups: bothWays(50) },
  'a winding corridor, both ways': { floors: [WEST, ...BENDS, EAST], groups: bothWays(25) },
  'a dead end, in and out': {
    floors: [WEST, [10, 5, 25, 6]],
    groups: [
      { count: 30, from: WEST, to: { x: 24.5, y: 5.5 } },
      { count: 15, from: [12, 5, 25, 6], to: { x: 3, y: 5 } },
    ],
  },
  'a queue with a second door 8 m on': {
    isBoundByDoors: true,
    floors: [
      [0, 0, 20, 24],
      [20, 10, 21, 11],
      [20, 18, 21, 19],
      [21, 0, 40, 24],
    ],
    groups: [{ count: 200, from: [0, 0, 15, 20], to: { x: 35, y: 10 } }],
  },
}
