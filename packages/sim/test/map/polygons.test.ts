import { checkMap, drawCellMap, Ground, mapFromPolygons } from '@bt-ecs/sim'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { box, picture, points } from '../formats/levels.ts'

const square = (from, to) => points(from, from, to, from, to, to, from, to)
const ring = { outline: square(0, 3), holes: [square(1, 2)] }

describe('a map from polygons', () => {
  test('takes holes in ground and in walls', () => {
    expect(picture(mapFromPolygons({ ground: [ring], cellSize: 1 }))).toBe('.../.#./...')
    expect(picture(mapFromPolygons({ walls: [ring], cellSize: 1 }))).toBe('###/#.#/###')
  })

  test("keeps the game's coordinates", () => {
    const features = { exits: [box(-20, 0, 10, 20, { name: 'out' })] }
    const { map, space } = mapFromPolygons({ ground: [square(-20, 20)], features, unitsPerMetre: 10 })
    expect([map.width, space]).toEqual([16, { unitsPerMetre: 10, origin: { x: -20, y: -20 } }])
    expect(map.features.exits).toEqual([box(0, 2, 1, 2, { name: 'out' })])
  })

  test('joins ground that shares an edge, and is parted by the thinnest hole', () => {
    const halves = [points(0, 0, 3, 0, 3, 3), points(0, 0, 0, 3, 3, 3)]
    expect(picture(mapFromPolygons({ ground: halves }))).not.toContain('#')
    const { map } = mapFromPolygons({
      ground: [{ ...ring, holes: [points(1.5, 1, 1.51, 1, 1.51, 2, 1.5, 2)] }],
    })
    expect([map.lineOfSight(1, 1.5, 2, 1.5), map.lineOfSight(1, 0.5, 2, 0.5)]).toEqual([false, true])
  })

  test('never lets a step between two open cells cross a wall, and walls only cells near one', () => {
    const coordinate = fc.integer({ min: -8, max: 88 }).map((eighths) => eighths / 8)
    const corners = fc.array(fc.record({ x: coordinate, y: coordinate }), { minLength: 3, maxLength: 3 })
    const side = (a, b, p) => Math.sign((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x))
    const cross = (a, b, p, q) => side(a, b, p) * side(a, b, q) < 0 && side(p, q, a) * side(p, q, b) < 0
    fc.assert(
      fc.property(corners, fc.boolean(), ([a, b, c], isLine) => {
        const shape = isLine ? { lines: [[a, b, c, a]] } : { walls: [[a, b, c]] }
        const { map } = mapFromPolygons({ ground: [square(0, 10)], cellSize: 1, ...shape })
        const edges = [
          [a, b],
          [b, c],
          [c, a],
        ]
        const isOpen = ({ x, y }) => map.groundAt(x, y) === Ground.Open
        for (let cell = 0; cell < 100; cell++) {
          const p = { x: (cell % 10) + 0.5, y: Math.floor(cell / 10) + 0.5 }
          for (const q of points(p.x + 1, p.y, p.x, p.y + 1))
            if (isOpen(p) && isOpen(q)) expect(edges.some(([from, to]) => cross(from, to, p, q))).toBe(false)
          const sides = points(-1, -1, 1, -1, 1, 1, -1, 1).map(({ x, y }) => ({ x: p.x + x, y: p.y + y }))
          const turn = side(a, b, c)
          if (turn !== 0 && edges.some(([from, to]) => sides.every((each) => side(from, to, each) === -turn)))
            expect(isOpen(p)).toBe(true)
        }
      }),
      { seed: 1, numRuns: 500 },
    )
  })

  const zigzag = Array.from({ length: 20_000 }, (_, i) => ({ x: i / 10_000, y: (i % 2) * 4000 }))
  test.each([
    [{}, 'A map needs ground'],
    [{ walls: [square(0, 1), points(0, 0, 1, 1)] }, 'walls[1]: it needs 3 points or more'],
    [
      { ground: [{ ...ring, holes: [points(1, 1, 2, NaN, 2, 2)] }] },
      'ground[0]: holes[0]: point 1 needs an x and a y',
    ],
    [{ ground: [square(0, 1e6)] }, 'over the limit'],
    [{ ground: [ring], cellSize: 0 }, 'cellSize must be'],
    [{ walls: [zigzag] }, 'limit of 30000000 rows and columns'],
  ])('refuses bad input %#', (options, message) => expect(() => mapFromPolygons(options)).toThrow(message))
})

describe('checkMap', () => {
  const messages = (rows, features = {}) =>
    checkMap(drawCellMap(rows, { features })).map(({ message }) => message)

  test('finds nothing wrong with a way through a closed door', () =>
    expect(messages(['S..X..E'])).toEqual([]))

  test('reports features in walls, with their place', () => {
    const place = {
      name: 'well',
      kind: 'spot',
      x: 3.5,
      y: 0.5,
      facing: { x: 1, y: 0 },
      radius: 0.5,
      capacity: 1,
    }
    const features = {
      exits: [box(3, 0, 1, 1, { name: 'gate' })],
      places: [place],
      patrols: [{ name: 'beat', points: points(0.5, 0.5, 3.5, 0.5), loop: false }],
    }
    expect(checkMap(drawCellMap(['...#'], { features }))).toEqual(
      ['exit "gate"', 'place "well"', 'patrol "beat", at point 1,'].map((what) => ({
        kind: 'feature',
        message: `The ${what} is inside a wall.`,
        at: { x: 3.5, y: 0.5 },
      })),
    )
  })

  test('reports what is cut off', () => {
    expect(messages(['S....#...E'])).toEqual([
      'The exit "exit 1" is cut off from every spawn and from the largest part of the map.',
      'The spawn "spawn 1" has no way to an exit.',
      '4 m² of ground is cut off from the largest part of the map.',
    ])
    expect(messages(['...', '#D#', '###'])).toEqual([
      'The door "door 1" has open ground on fewer than two sides.',
    ])
    expect(messages(['##'])).toEqual(['The map has no open ground.'])
  })
})
