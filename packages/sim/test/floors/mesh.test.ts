import { createRandom, Ground, loadMap, Move, Stance, storeMap } from '@bt-ecs/sim'
import { mapFromMesh } from '@bt-ecs/sim/mesh'
import { describe, expect, test } from 'vitest'
import { bundle, exportFrom } from '../../../../bench/harness/bundle.ts'
import { createGame, finish, run, vectors } from '../system/support.ts'

const quad = (a, b, c, d) => [a, b, c, a, c, d].flat()
/** A slab from one x to another, which may rise along the way. */
const slab = (left, right, near, far, low, high = low) =>
  quad([left, low, near], [left, low, far], [right, high, far], [right, high, near])
/** A yard of 40 by 20 m, with a ramp that leads up to a deck over it. */
const BRIDGE = {
  positions: [...slab(-20, 20, 0, 20, -1), ...slab(-15, 0, 8, 11, -1, 3), ...slab(0, 15, 2, 18, 3)],
}
const heightOfRamp = (x) => Math.max(-1, Math.min(3, 3 + (4 * x) / 15))
const bridge = mapFromMesh(BRIDGE)
const gameOn = (map, options = {}) => {
  const game = createGame({ map, space: { up: 'y' }, ...options })
  const at = (eid) => ({ x: game.Position.x[eid], y: game.Position.y[eid], z: game.Position.z[eid] })
  return { ...game, at }
}
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)

describe('a ramp to a deck', () => {
  test.each([1, -1])('is walked at an even pace and on the surface, way %i', (way) => {
    const { crowd, spawn, at } = gameOn(bridge)
    const eid = spawn({ x: -17 * way + (way < 0 ? -5 : 0), y: way > 0 ? -1 : 3, z: 9.5 })
    crowd.moveTo(eid, { x: way > 0 ? 12 : -17, y: way > 0 ? 3 : -1, z: 9.5 })
    run(crowd, 1)
    const floors = new Set()
    const drawn = vectors()
    run(crowd, 19, () => {
      const { x, y, z } = at(eid)
      floors.add(crowd.floorOf(eid))
      expect(Math.abs(y - heightOfRamp(x))).toBeLessThan(0.03)
      expect(Math.abs(z - 9.5)).toBeLessThan(0.4)
      expect(crowd.walking.walkers.vx[crowd.bodies.rowOf(eid)] * way).toBeGreaterThan(1.25)
      crowd.interpolate(drawn, 0.3)
      expect(Math.abs(drawn.y[eid] - heightOfRamp(drawn.x[eid])) + Math.abs(drawn.z[eid] - z)).toBeLessThan(
        0.06,
      )
    })
    expect(floors.size).toBe(2)
  })

  test.each([[[]], [[{ x: -500, y: 0, z: 0 }]]])(
    'carries two crowds past each other, with the focus %j',
    (focus) => {
      const { crowd, spawn, at } = gameOn(bridge)
      crowd.setFocus(focus)
      const eids = Array.from({ length: 120 }, (_, i) => {
        const [from, to] = i % 2 ? [-1, 3] : [3, -1]
        const eid = spawn({ x: (from < 0 ? -19.5 : 4) + (i % 8) / 2, y: from, z: 5 + (i >> 3) * 0.6 })
        crowd.moveTo(eid, { x: 10, y: to, z: 10 }, { within: 4 })
        return eid
      })
      let closest = Infinity
      let [saved, hash] = []
      run(crowd, 120, () => {
        if (crowd.steps === 150) saved = crowd.snapshot()
        if (crowd.steps === 250) hash = crowd.hash()
        if (crowd.steps % 10 !== 0) return
        const [lower, upper] = [0, 1].map((floor) =>
          eids.filter((eid) => crowd.floorOf(eid) === floor).map(at),
        )
        for (const one of lower) for (const other of upper) closest = Math.min(closest, apart(one, other))
      })
      expect(eids.filter((eid) => crowd.moveOf(eid) !== Move.Arrived)).toEqual([])
      expect(crowd.size).toBe(120)
      if (focus.length === 0) expect(closest).toSatisfy((metres) => metres > 0.3 && metres < 0.6)
      crowd.restore(saved)
      run(crowd, 10)
      expect(crowd.hash()).toBe(hash)
    },
  )

  test('is seen and searched across its seam, and not through its deck', () => {
    const { crowd, spawn } = gameOn(bridge)
    const [low, high] = [-14, -1].map((x) => spawn({ x, y: heightOfRamp(x), z: 9.5 }))
    const [under, over] = [-1, 3].map((y) => spawn({ x: 10, y, z: 5 }))
    expect(crowd.floorOf(low)).not.toBe(crowd.floorOf(high))
    expect([crowd.find.sees(low, high), crowd.find.nearest(low, 15)]).toEqual([true, high])
    expect([crowd.find.sees(under, over), crowd.find.near(under, 8)]).toEqual([false, []])
  })

  test('takes a player on the keys and a large body, and is blocked by a wall anywhere along it', () => {
    const { crowd, spawn, at } = gameOn(mapFromMesh(BRIDGE))
    const player = spawn({ x: -17, y: -1, z: 9.5 }, { stance: Stance.Player })
    crowd.moveTo(player, { x: 10, y: 0, z: 9.5 }, { straight: true })
    const brute = spawn({ x: -18.5, y: -1, z: 5 }, { radius: 1 })
    crowd.moveTo(brute, { x: 10, y: 3, z: 5 })
    run(crowd, 40)
    expect([at(player).x, at(player).y, at(brute).y]).toEqual([10, 3, 3])
    for (let x = -13; x < -1; x++) {
      const area = { x, y: heightOfRamp(x), z: 7.5, width: 0.5, height: 4 }
      crowd.apply({ type: 'wall', area })
      crowd.moveTo(brute, { x: -18, y: -1, z: 5 })
      crowd.step()
      expect(crowd.moveOf(brute), `at ${x}`).toBe(Move.Unreachable)
      crowd.apply({ type: 'wall', area, solid: false })
    }
  })

  test('is stored, and loaded without navcat', async () => {
    const hashes = [bridge, loadMap(storeMap(bridge))].map((map) => {
      const { crowd, spawn, at } = gameOn(map)
      const eid = spawn({ x: -17, y: -1, z: 3 })
      crowd.moveTo(eid, { x: 10, y: 3, z: 5 })
      finish(crowd, eid)
      return [crowd.hash(), at(eid)]
    })
    expect(hashes[1]).toEqual(hashes[0])
    expect((await bundle(exportFrom('sim', '*'))).files.filter((file) => file.includes('navcat'))).toEqual([])
  })
})

test('a mesh in centimetres, with a ladder to a roof and other roofs dropped', () => {
  const positions = [...slab(0, 10, 0, 10, 0), ...slab(0, 4, 0, 4, 5), ...slab(6, 10, 6, 10, 5)].map(
    (metres) => 100 * metres,
  )
  const ladder = { from: { x: 450, y: 0, z: 200 }, to: { x: 300, y: 500, z: 200 }, seconds: 4 }
  const map = mapFromMesh({ positions }, { unitsPerMetre: 100, links: [ladder], seeds: [] })
  const { crowd, spawn, at } = gameOn(map)
  const eid = spawn({ x: 800, y: 0, z: 800 })
  crowd.moveTo(eid, { x: 100, y: 500, z: 100 })
  finish(crowd, eid)
  expect([crowd.moveOf(eid), at(eid).y]).toEqual([Move.Arrived, 500])
  expect(map.groundAt(8, 8 + map.floors.pitch)).toBe(Ground.Wall)
})

test('random spiral ramps are walked from end to end', () => {
  for (let seed = 1; seed <= Number(process.env.PROPERTY_SCALE ?? 1) * 6; seed++) {
    const random = createRandom(seed)
    const [inner, width, rise, turns] = [
      random.between(0.8, 5),
      random.between(1.5, 4),
      random.between(2.4, 3.5),
      1 + (seed % 4),
    ]
    const on = (radius, turn) => [
      radius * Math.cos(2 * Math.PI * turn),
      rise * turn,
      radius * Math.sin(2 * Math.PI * turn),
    ]
    const positions = Array.from({ length: 48 * turns + 12 }, (_, i) =>
      quad(
        on(inner, i / 48),
        on(inner, (i + 1) / 48),
        on(inner + width, (i + 1) / 48),
        on(inner + width, i / 48),
      ),
    ).flat()
    const { crowd, spawn, at } = gameOn(mapFromMesh({ positions }))
    const pointAt = (turn) =>
      Object.fromEntries(on(inner + width / 2, turn).map((value, axis) => ['xyz'[axis], value]))
    const ends = [pointAt(0.08), pointAt(turns + 0.17)]
    const eids = ends.map((end) => spawn(end))
    if (seed % 3 === 0) crowd.setFocus([{ x: -500, y: 0, z: 0 }])
    for (const [i, eid] of eids.entries()) crowd.moveTo(eid, ends[1 - i])
    for (const [i, eid] of eids.entries()) {
      finish(crowd, eid, 300)
      expect(apart(at(eid), ends[1 - i]), `seed ${seed}`).toBeLessThan(1)
    }
  }
})

test.each([
  [{ positions: [0, 0, 0, 1, NaN, 0, 0, 0, 1] }, /The y of vertex 1 is NaN/],
  [{ positions: [0, 0, 0, 1] }, /an x, a y and a z/],
  [undefined, /an x, a y and a z/],
  [{ positions: [0, 0, 0], indices: [0, 0] }, /three vertices for each triangle/],
  [{ positions: [0, 0, 0], indices: [0, 0, 7] }, /Triangle 0 names vertex 7, of 1/],
  [{ positions: [0, 0, 0, 1, 1, 1, 2, 2, 2] }, /no triangle with any area/],
  [{ positions: slab(0, 1e6, 0, 1e6, 0) }, /1000000 by 1000000 m, over the limit/],
  [{ positions: slab(0, 10, 0, 10, 0, 1000) }, /1000 m high/],
  [
    {
      positions: Array(50)
        .fill(slab(0, 400, 0, 400, 0))
        .flat(),
    },
    /surfaces cover more than the limit/,
  ],
  [
    { positions: Array(20_000).fill([0, 0, 0, 400, 0, 400, 400, 3, 400]).flat() },
    /cross more than the limit/,
  ],
  [
    { positions: Array.from({ length: 70 }, (_, i) => slab(0, 3, 0, 3, 3 * i)).flat() },
    /limit of 63 floors above/,
  ],
  [{ positions: slab(0, 10, 10, 0, 0) }, /wind anticlockwise/],
])('bad mesh %# is refused', (mesh, message) => expect(() => mapFromMesh(mesh)).toThrow(message))

test('bad options are refused', () => {
  expect(() => mapFromMesh(BRIDGE, { cellSize: 0 })).toThrow(/cellSize must be/)
  expect(() => mapFromMesh(BRIDGE, { seeds: [{ x: 0, y: 50, z: 5 }] })).toThrow(
    /seeds\[0\]: there is no ground/,
  )
})
