import { createCellMap, createRandom, Direction, drawCellMap, Move, ONE_WAY, Stance } from '@bt-ecs/sim'
import { readTiledMap } from '@bt-ecs/sim/formats'
import { describe, expect, test } from 'vitest'
import { createGame, field, finish, run } from './support.ts'

/** A river of cost 9 down the middle, with a bridge at the bottom. */
const river = () =>
  drawCellMap(Array.from({ length: 20 }, (_, y) => (y < 18 ? '........9999........' : '.'.repeat(20))))
const kinds = {
  duck: (cost) => (cost === 9 ? 1 : cost),
  cat: (cost) => (cost === 9 ? Infinity : cost),
  fish: (cost) => (cost === 9 ? 1 : Infinity),
}
const isWet = ({ x, y }) => x >= 8 && x < 12 && y < 18

describe('kinds of body', () => {
  const cross = (traits, y) => {
    const { crowd, spawn, at } = createGame({ map: river(), kinds })
    const eid = spawn({ x: 3, y }, traits)
    crowd.moveTo(eid, { x: 17, y })
    let swam = false
    run(crowd, 45, () => (swam ||= isWet(at(eid))))
    expect(crowd.moveOf(eid)).toBe(Move.Arrived)
    return swam
  }

  test('each takes the way that is cheapest for it', () => {
    expect([cross({}, 12), cross({ kind: 'duck' }, 12), cross({ kind: 'duck', radius: 0.9 }, 12)]).toEqual([
      false,
      true,
      true,
    ])
    expect(cross({ kind: 'cat' }, 1)).toBe(false)
  })

  test('barred ground is unreachable, and a change of kind takes a fresh route', () => {
    const { crowd, spawn } = createGame({ map: river(), kinds })
    const fish = spawn({ x: 10, y: 2 }, { kind: 'fish' })
    crowd.moveTo(fish, { x: 17, y: 2 })
    finish(crowd, fish)
    expect(crowd.moveOf(fish)).toBe(Move.Unreachable)
    const bank = crowd.router.areaGoal([{ x: 16, y: 0, width: 4, height: 4 }])
    expect(crowd.moves.canReach(crowd.bodies.rowOf(fish), bank, false)).toBe(false)
    crowd.moveTo(fish, { x: 17, y: 2 })
    crowd.set(fish, { kind: null })
    finish(crowd, fish)
    expect(crowd.moveOf(fish)).toBe(Move.Arrived)
  })

  test('neither a crush nor the keys put anyone on barred ground', () => {
    const { crowd, spawn, at } = createGame({ map: river(), kinds })
    const cats = Array.from({ length: 120 }, (_, i) =>
      spawn({ x: 1 + (i % 12) / 2, y: 8 + i / 14 }, { kind: 'cat' }),
    )
    const player = spawn({ x: 6, y: 1 }, { kind: 'cat', stance: Stance.Player })
    for (const cat of cats) crowd.moveTo(cat, { x: 17, y: 10 }, { within: 3 })
    crowd.moveTo(player, { x: 18, y: 5 }, { straight: true })
    run(crowd, 90, () => expect([...cats, player].map(at).filter(isWet)).toEqual([]))
    expect(cats.filter((cat) => at(cat).x < 12)).toEqual([])
    expect(at(player).y).toBeGreaterThan(4)
  })

  test('a snapshot keeps them, and a reused row does not', () => {
    const { crowd, spawn } = createGame({ map: river(), kinds })
    const duck = spawn({ x: 3, y: 3 }, { kind: 'duck' })
    crowd.moveTo(duck, { x: 17, y: 3 })
    const saved = crowd.snapshot()
    run(crowd, 5)
    const hash = crowd.hash()
    const row = crowd.bodies.rowOf(duck)
    crowd.remove(duck)
    spawn({ x: 3, y: 3 })
    expect(crowd.router.kindOf(row)).toBe(null)
    crowd.restore(saved)
    run(crowd, 5)
    expect([crowd.hash(), crowd.router.kindOf(row)]).toEqual([hash, 'duck'])
    expect(() => createGame({ map: river() }).crowd.restore(saved)).toThrow(/with kinds/)
  })

  test("are asked in the game's units, and errors name the kind", () => {
    const seen = []
    const space = { unitsPerMetre: 10, origin: { x: -100, y: 0 } }
    createGame({ map: field(1), space, kinds: { any: (_, at) => seen.push(at) } })
    expect(seen).toEqual([{ x: -95, y: 5 }])
    expect(() => createGame({ kinds: { ghost: () => 0 } })).toThrow(/"ghost" at 0.5, 0.5 .* not 0/)
    expect(() => createGame({ kinds }).spawn({ x: 1, y: 1 }, { kind: 'dog' })).toThrow(
      /kind .*duck,cat,fish.*"dog"/,
    )
  })
})

describe('one-way ground', () => {
  const ROWS = ['...#####...', '...>>>>>...', '...#####...', '...#####...', '...#####...', '...........']

  test('is walked one way, and gone round the other', () => {
    const { crowd, spawn, at } = createGame({ map: drawCellMap(ROWS, { oneWay: true }) })
    const eid = spawn({ x: 1.5, y: 1.5 })
    crowd.moveTo(eid, { x: 9.5, y: 1.5 })
    expect(finish(crowd, eid)).toBeLessThan(7)
    crowd.moveTo(eid, { x: 1.5, y: 1.5 })
    let lowest = 0
    run(crowd, 15, () => (lowest = Math.max(lowest, at(eid).y)))
    expect([crowd.moveOf(eid), lowest > 5]).toEqual([Move.Arrived, true])
  })

  test('stops a player, and leaves no way back', () => {
    const { crowd, spawn, at } = createGame({ map: drawCellMap(ROWS.slice(0, 3), { oneWay: true }) })
    const [walker, player] = [spawn({ x: 10, y: 0.5 }), spawn({ x: 10, y: 1.5 }, { stance: Stance.Player })]
    crowd.moveTo(walker, { x: 1, y: 1.5 })
    crowd.moveTo(player, { x: 1, y: 1.5 }, { straight: true })
    run(crowd, 10)
    expect(crowd.moveOf(walker)).toBe(Move.Unreachable)
    expect(at(player).x).toBeGreaterThanOrEqual(8)
  })

  test('comes from a Tiled property', async () => {
    const properties = [
      { name: 'walkDirection', value: 'west' },
      { name: 'oneWay', value: true },
    ]
    const layers = [{ type: 'tilelayer', name: 'a', width: 2, height: 1, data: [0, 1] }]
    const tilesets = [{ firstgid: 1, tiles: [{ id: 0, properties }] }]
    const text = JSON.stringify({ width: 2, height: 1, tilewidth: 8, tileheight: 8, layers, tilesets })
    expect([...(await readTiledMap(text, { blocking: {} })).map.direction]).toEqual([
      0,
      Direction.West + ONE_WAY,
    ])
  })

  test('on random maps, a move arrives just when a flood of the cells finds a way', () => {
    const SIDE = 12
    const STEPS = [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ]
    const outcomes = new Set()
    for (let seed = 1; seed <= Number(process.env.PROPERTY_SCALE ?? 1) * 150; seed++) {
      const random = createRandom(seed)
      const whole = (below) => Math.floor(random.next() * below)
      const ways = new Int8Array(SIDE * SIDE).fill(-1)
      for (let belt = 0; belt < 14; belt++) {
        const [left, top, across, down, way] = [
          whole(SIDE),
          whole(SIDE),
          1 + whole(6),
          1 + whole(6),
          whole(4),
        ]
        for (let y = top; y < Math.min(SIDE, top + down); y++)
          ways.fill(way, y * SIDE + left, y * SIDE + Math.min(SIDE, left + across))
      }
      const ground = Uint8Array.from(ways, () => (random.next() < 0.15 ? 2 : 0))
      const [from, to] = [whole(ways.length), whole(ways.length)]
      ground[from] = ground[to] = 0
      const reached = new Set([from])
      for (const cell of reached)
        for (const [way, [dx, dy]] of STEPS.entries()) {
          const [x, next, against] = [(cell % SIDE) + dx, cell + dx + dy * SIDE, (way + 2) % 4]
          if (x >= 0 && x < SIDE && ground[next] === 0 && ways[cell] !== against && ways[next] !== against)
            reached.add(next)
        }
      const direction = Array.from(ways, (way) => (way < 0 ? 0 : 1 + 2 * way + ONE_WAY))
      const { crowd, spawn } = createGame({
        map: createCellMap({ width: SIDE, height: SIDE, ground, direction }),
      })
      const centre = (cell) => ({ x: (cell % SIDE) + 0.5, y: Math.floor(cell / SIDE) + 0.5 })
      if (seed % 2 === 0) crowd.setFocus([{ x: -500, y: 0 }])
      const eid = spawn(centre(from))
      crowd.moveTo(eid, centre(to), { within: 0.3 })
      finish(crowd, eid)
      expect(crowd.moveOf(eid), `seed ${seed}`).toBe(reached.has(to) ? Move.Arrived : Move.Unreachable)
      outcomes.add(reached.has(to))
    }
    expect(outcomes.size).toBe(2)
  })
})

test('a large body that is wedged in a corner, between two ways, is blocked', () => {
  const map = drawCellMap([
    '.....#...',
    '.##.....9',
    '#....#...',
    '#.9...#..',
    '.......#9',
    '.#.9.#...',
    '..9#.#...',
  ])
  const { crowd, spawn } = createGame({ map })
  const eid = spawn({ x: 0.5, y: 6.5 }, { radius: 1 })
  crowd.moveTo(eid, { x: 0.5, y: 5.5 })
  finish(crowd, eid, 30)
  expect(crowd.moveOf(eid)).toBe(Move.Blocked)
})
