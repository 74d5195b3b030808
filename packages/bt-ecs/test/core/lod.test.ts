import { removeEntity } from 'bitecs'
import * as bt from 'bt-ecs'
import { describe, expect, test } from 'vitest'
import { stage } from '../support/stage.ts'

const TIERS = [
  { within: 40, every: 1 },
  { within: 120, every: 4 },
  { within: Infinity, every: 10 },
]

/** Agents along the x axis that log their ticks, with the focus at the origin. */
function field(positions, { lod = {}, ...options } = {}) {
  const x = [0, ...positions]
  const y = x.map(() => 0)
  const scene = stage({ ...options, lod: { x, y, tiers: TIERS, ...lod } })
  const dts = []
  const tree = bt.compile(bt.effect('log', (eid, ctx) => void (scene.log.push(eid) && dts.push(ctx.dt))))
  for (const _ of positions) scene.spawn(tree)
  scene.ai.setFocus([{ x: 0, y: 0 }])
  const ticks = (steps) => scene.after(steps, () => scene.log.splice(0))
  const counts = (steps) => {
    const all = ticks(steps).flat()
    return positions.map((_, i) => all.filter((eid) => eid === i + 1).length)
  }
  return { ...scene, x, dts, ticks, counts }
}

describe('tiers', () => {
  test('distant agents are ticked less often, with a longer dt', () => {
    const { ai, counts, dts } = field([40, 100, 500])
    expect(counts(40)).toEqual([40, 10, 4])
    expect([1, 2, 3].map((eid) => ai.tierOf(eid))).toEqual([0, 1, 2])
    expect(new Set(dts.slice(-20))).toEqual(new Set([0.1, 0.4, 1]))
  })

  test('the nearest focus counts, and with none everyone is near', () => {
    const { ai, counts } = field([0, 500, 1000])
    ai.setFocus([
      { x: 0, y: 0 },
      { x: 1000, y: 30 },
    ])
    expect(counts(20)).toEqual([20, 2, 20])
    ai.setFocus([])
    expect(counts(20)).toEqual([20, 20, 20])
  })

  test('onTier hears each first tier and each change, and its errors name the agent', () => {
    const heard = []
    const onTier = (eid, tier) => heard.push(`${eid}:${tier}`) === 6 && ai.tierOf(99)
    const { ai, x, ticks } = field([10, 100, 500], { lod: { onTier } })
    ticks(30)
    expect(heard.splice(0, 3, '', '', '')).toEqual(['1:0', '2:1', '3:2'])
    x[1] = 500
    ai.pin(2)
    ticks(30)
    expect(heard.slice(3).sort()).toEqual(['1:2', '2:0'])
    ai.pin(3)
    expect(() => ai.step()).toThrow(/Entity 3, in tree at lod.onTier: .* is not an agent/)
    expect([ai.size, ai.tierOf(3)]).toEqual([3, 0])
  })

  test('onTier may remove and attach agents, and is not told of one that is gone', () => {
    const heard = []
    const onTier = (eid, tier) => {
      if (heard.push(`${eid}:${tier}`) > 1) return
      removeEntity(world, 2)
      ai.attach(3, ai.treeOf(1))
    }
    const { ai, world, ticks } = field([10, 10, 10, 10], { lod: { onTier } })
    expect(ticks(2).map((step) => step.sort())).toEqual([
      [1, 4],
      [1, 3, 4],
    ])
    expect(heard).toEqual(['1:0', '4:0', '3:0'])
  })

  test('height counts in three dimensions', () => {
    expect(field([0, 0], { lod: { z: [0, 10, 500] } }).counts(20)).toEqual([20, 2])
  })

  test('an agent on a border does not flicker', () => {
    const { ai, x, ticks } = field([39])
    const tierAt = (position) => {
      x[1] = position
      ticks(4)
      return ai.tierOf(1)
    }
    expect([39, 43, 45, 41, 39].map(tierAt)).toEqual([0, 0, 1, 1, 0])
  })

  test('a camera cut promotes those who are suddenly near at once', () => {
    const { ai, ticks } = field(Array(30).fill(1000))
    ticks(3)
    ai.setFocus([{ x: 1000, y: 0 }])
    expect(ticks(1)[0]).toHaveLength(30)
  })

  test('a function can overrule distance, and pinning overrules both', () => {
    const { ai, counts } = field([0, 500, 500], {
      lod: { tier: (eid, byDistance) => (eid === 1 ? 1 : byDistance) },
    })
    ai.pin(3)
    expect(counts(20)).toEqual([5, 2, 20])
    ai.pin(3, false)
    counts(1)
    expect(counts(20)).toEqual([5, 2, 2])
  })

  test('a tier function that gives nonsense is an error, and the step goes on', () => {
    const { ai, log } = field([0], { lod: { tier: () => 7 } })
    expect(() => ai.step()).toThrow('lod.tier: the tier must be a whole number from 0 to 2, not 7')
    expect(log).toEqual([1])
  })

  test('a position that is NaN counts as far, and such a focus is refused', () => {
    const { ai, counts } = field([Number.NaN])
    expect(() => ai.setFocus([{ x: Number.NaN, y: 0 }])).toThrow('focus point 0')
    expect(counts(20)).toEqual([2])
  })

  test('position columns that are too short are an error', () => {
    expect(() => field([0, 0], { lod: { x: new Float32Array(2) } }).ticks(1)).toThrow(
      'Entity 2, in tree at lod: the position columns are too short',
    )
  })

  test('waking ticks an agent once, on the next step', () => {
    const { ai, ticks } = field(Array(20).fill(500))
    for (let step = 0; step < 12; step++) {
      ai.wake(7)
      ai.wake(7)
      expect(ticks(1)[0].filter((eid) => eid === 7)).toEqual([7])
    }
  })

  test('a wait ends at the first tick at or after its time', () => {
    const { ai, spawn, after } = stage({ lod: { tier: () => 0, tiers: [{ every: 16 }] } })
    const times = []
    const note = bt.effect('note', (_, ctx) => void times.push(Math.round(ctx.time * 10)))
    spawn(bt.memorySequence(note, bt.wait(3), note))
    after(40, () => ai.time)
    expect(times).toEqual([1, 33])
  })
})

describe('load', () => {
  test('10,000 agents spawned at once are spread evenly, and each ticked once in its period', () => {
    const steps = field(Array(10_000).fill(500)).ticks(10)
    expect(steps.map((step) => step.length)).toEqual(Array(10).fill(1000))
    expect(new Set(steps.flat()).size).toBe(10_000)
  })

  test('it evens out again after lopsided removals, and nobody waits longer meanwhile', () => {
    const { world, ticks, dts } = field(Array(1000).fill(500))
    for (const eid of ticks(10).slice(0, 8).flat()) removeEntity(world, eid)
    ticks(20)
    expect(ticks(10).map((step) => step.length)).toEqual(Array(10).fill(20))
    expect(Math.max(...dts)).toBe(1)
  })

  test('a step reads the positions of the due agents only', () => {
    let reads = 0
    const x = new Proxy(Array(1001).fill(500), {
      get: (target, index) => (index === 'length' || ++reads) && target[index],
    })
    const { ticks } = field(Array(1000).fill(500), { lod: { x } })
    ticks(1)
    reads = 0
    ticks(1)
    expect(reads).toBe(100)
  })

  test('a budget serves the nearest first', () => {
    const { counts } = field([...Array(8).fill(0), ...Array(40).fill(100)], { budget: 12 })
    const served = counts(100)
    expect(served.slice(0, 8)).toEqual(Array(8).fill(100))
    expect(served.slice(8)).toEqual(Array(40).fill(10))
  })

  test('pinning or waking a queued agent holds nobody else up', () => {
    const { ai, counts } = field([...Array(50).fill(0), ...Array(50).fill(100)], { budget: 20 })
    counts(50)
    ai.pin(70)
    expect(Math.min(...counts(200))).toBeGreaterThan(5)
  })

  test('a budget holds, and starves nobody when the nearest alone exceed it', () => {
    const { ai, ticks, dts } = field(
      [...Array(100).fill(0), ...Array(20).fill(100), ...Array(20).fill(500)],
      { budget: 20 },
    )
    const steps = ticks(200)
    expect(new Set(steps.map((step) => step.length))).toEqual(new Set([20]))
    expect(new Set(steps.slice(-60).flat()).size).toBe(140)
    expect(Math.max(...dts)).toBeLessThan(6)
    ai.wake(140)
    expect(ticks(1)[0]).toContain(140)
  })
})
