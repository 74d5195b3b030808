import { type CellMap, drawCellMap, type Place } from '@bt-ecs/sim'

const ROWS = [
  'SS..................#...................',
  'SS..................#..................E',
  '....................D..................E',
  '....................D...................',
  '....................#...................',
  '....................#...................',
  '....................,...................',
  '....................#...................',
  ...Array<string>(14).fill('.'.repeat(40)),
  'E.....................................SS',
  'E.....................................SS',
]

const place = (kind: string, x: number, y: number, radius: number, capacity: number): Place => ({
  name: kind,
  kind,
  x,
  y,
  radius,
  capacity,
  facing: { x: 0, y: -1 },
})

/** A small map with one of everything that people can hold, pass or patrol. */
export function createFairground(): CellMap {
  const places = [
    place('bench', 8, 5, 1, 3),
    place('stall', 30, 4, 1.5, 6),
    place('stage', 10, 17, 3, 12),
    place('spot', 30, 18, 1, 2),
  ]
  const points = [
    { x: 4, y: 11 },
    { x: 36, y: 11 },
  ]
  return drawCellMap(ROWS, { features: { places, patrols: [{ name: 'beat', points, loop: false }] } })
}
