import { createEntityIndex, createWorld, entityExists, query, removeEntity, withVersioning } from 'bitecs'
import { Status } from 'bt-ecs'
import { inspect } from 'bt-ecs/inspect'
import { describe, expect, test, vi } from 'vitest'
import { CLASSIC, compileShape, dice, editShape, randomShape } from '../support/random-tree.ts'
import { interpreted } from '../support/reference.ts'
import { optionsFor, SCALE, seeds, troupe } from '../support/troupe.ts'

vi.setConfig({ testTimeout: 60_000 * SCALE })

function expectAgreement(seed, shape, { traced = false } = {}) {
  const [compiled, reference] = [() => compileShape(shape), (ai) => interpreted(shape, ai)].map((treeFor) => {
    const cast = troupe({ lod: seed % 2 })
    cast.cast(treeFor(cast.ai), 4)
    return cast
  })
  if (traced) inspect(compiled.ai)
  for (let beat = 0; beat < 40; beat++)
    expect(compiled.advance(beat), `seed ${seed}, step ${beat}`).toBe(reference.advance(beat))
  for (const { ai } of [compiled, reference]) ai.dispose()
  expect(compiled.log, `seed ${seed}, detaching`).toEqual(reference.log)
}

describe('generated code agrees with the reference interpreter', () => {
  test('on trees of the classic nodes', () => {
    for (const seed of seeds(150)) expectAgreement(seed, randomShape(seed, 2 + (seed % 30), CLASSIC))
  })
  test('on trees of every kind of node', () => {
    for (const seed of seeds(500)) expectAgreement(seed, randomShape(seed, 2 + (seed % 25)))
  })
  test('on trees large enough to be split into many functions', () => {
    for (const seed of seeds(30)) expectAgreement(seed, randomShape(seed, 300))
  })
  test('while it is being inspected', () => {
    for (const seed of seeds(60)) expectAgreement(seed, randomShape(seed, 2 + (seed % 70)), { traced: true })
  })
})

describe('a run is not disturbed', () => {
  test('by moving to a new world through a snapshot, at any frame', () => {
    for (const seed of seeds(100)) {
      const shapes = [randomShape(seed, 2 + (seed % 40)), randomShape(-seed, 6)]
      const compileAll = () => shapes.map((shape, i) => compileShape(shape, `tree ${i}`))
      const [unbroken, first] = [troupe(optionsFor(seed)), troupe(optionsFor(seed))]
      for (const { ai, add } of [unbroken, first]) {
        const trees = compileAll()
        for (let name = 0; name < 7; name++)
          ai.attach(add(name), trees[name < 5 ? 0 : 1], { squad: name % 2, pinned: name === 3 })
      }
      let moved = first
      for (let beat = 0; beat < 60; beat++) {
        if (beat % 13 === seed % 13) {
          const next = troupe(optionsFor(seed), beat)
          const entities = new Map([...moved.names].map(([eid, name]) => [eid, next.add(name)]))
          next.ai.restore(moved.ai.snapshot(), { trees: compileAll(), entities })
          moved = next
        }
        expect(moved.advance(beat, 0.07), `seed ${seed}, frame ${beat}`).toBe(unbroken.advance(beat, 0.07))
      }
    }
  })

  test('by reloading the same tree, at any frame', () => {
    for (const seed of seeds(80)) {
      const shape = randomShape(seed, 2 + (seed % 40))
      const [unbroken, reloaded] = [troupe(optionsFor(seed)), troupe(optionsFor(seed))]
      const trees = [compileShape(shape), compileShape(shape)]
      unbroken.cast(trees[0], 5)
      reloaded.cast(trees[0], 5)
      for (let beat = 0; beat < 50; beat++) {
        if (beat % 3 === seed % 3) reloaded.ai.reload(...trees.reverse().toReversed())
        expect(reloaded.advance(beat, 0.07), `seed ${seed}, frame ${beat}`).toBe(unbroken.advance(beat, 0.07))
      }
    }
  })

  test('by the timers being set back', () => {
    for (const seed of seeds(60)) {
      const tree = compileShape(randomShape(seed, 2 + (seed % 30)))
      const [early, late] = [0, 2 ** 29 - 15].map((startStep) => {
        const cast = troupe({ startStep })
        cast.world.startStep = startStep
        cast.cast(tree, 3)
        return cast
      })
      for (let beat = 0; beat < 40; beat++)
        expect(late.advance(beat), `seed ${seed}, step ${beat}`).toBe(early.advance(beat))
      expect(late.ai.now).toBeLessThan(2 ** 29)
    }
  })
})

test('restoring into an edited tree has the effect of reloading it', () => {
  for (const seed of seeds(150)) {
    const shape = randomShape(seed, 4 + (seed % 30))
    const [before, after] = [shape, editShape(shape, seed + 5000)].map((each) => compileShape(each, 'edited'))
    const [reloaded, restored] = [troupe(), troupe()]
    reloaded.cast(before, 4)
    for (let name = 0; name < 4; name++) restored.add(name)
    for (let beat = 0; beat < 3 + (seed % 10); beat++) reloaded.advance(beat)
    restored.ai.restore(reloaded.ai.snapshot(), { trees: [after] })
    reloaded.ai.reload(before, after)
    reloaded.log.length = restored.log.length = 0
    for (let beat = 20; beat < 40; beat++)
      expect(restored.advance(beat), `seed ${seed}, step ${beat}`).toBe(reloaded.advance(beat))
  }
})

test('every run ends once, while leaves throw, remove, detach and spawn, and trees are edited', () => {
  let ended = 0
  for (const seed of seeds(250)) {
    const { below, pick } = dice(seed)
    const errors = []
    // bitECS loses track of versioned ids that are reused and then swapped, so those worlds remove nobody.
    const isVersioned = seed % 10 === 0
    const options = { lod: seed % 2, budget: seed % 7 ? Infinity : 4, onError: (error) => errors.push(error) }
    const { world, ai, add, names } = troupe(
      options,
      0,
      isVersioned ? createWorld(createEntityIndex(withVersioning)) : createWorld(),
    )
    let shape = randomShape(seed, 4 + (seed % 60))
    let tree = compileShape(shape)
    let born = 0
    let thrown = 0
    const open = new Map()
    const problems = []
    const spawn = () => ai.attach(add(born++), tree, { squad: born % 2 })
    const living = () => [...query(world, [ai.Agent])]

    function mischief(eid) {
      const victim = below(2) ? eid : (pick(living()) ?? eid)
      const move = below(120)
      if (move === 0 && !isVersioned) removeEntity(world, victim)
      if (move === 1 && entityExists(world, victim)) ai.detach(victim)
      if (move === 2 && ai.has(victim)) ai.attach(victim, tree)
      if (move === 3 && born < 60) spawn()
      if (move === 4) throw new Error(`mischief ${++thrown}`)
    }

    world.report = (eid, id, what, result) => {
      const run = `${names.get(eid)} ${id}`
      const tally = (change) => open.set(run, (open.get(run) ?? 0) + change)
      const isStop = what.startsWith('stop')
      if (!isStop && what !== 'leave' && !ai.has(eid)) problems.push(`${run}: ${what} after it left`)
      if (isStop) ended++
      if (isStop && tally(-1).get(run) < 0) problems.push(`${run}: ${what} without a start`)
      if (what.startsWith('start') || what === 'enter') tally(1)
      mischief(eid)
      // A node of the user's own that finishes in its first tick has cleaned up by itself.
      if (what === 'leave') tally(-1)
      if (what.startsWith('run-stop 1 ') && result === Status.Running) tally(1)
    }

    for (let step = 0; step < 40; step++) {
      while (ai.size < 4) spawn()
      ai.step()
      if (below(8) === 0) {
        const old = tree
        shape = editShape(shape, seed * 100 + step)
        tree = compileShape(shape)
        ai.reload(old, tree)
      }
      expect(living().length, `seed ${seed}`).toBe(ai.size)
    }
    while (ai.size) ai.detach(living()[0])
    expect([...problems, ...[...open].filter(([, count]) => count !== 0)], `seed ${seed}`).toEqual([])
    expect(errors.map(({ cause }) => cause.message).sort(), `seed ${seed}`).toEqual(
      Array.from({ length: thrown }, (_, i) => `mischief ${i + 1}`).sort(),
    )
  }
  expect(ended).toBeGreaterThan(2000)
})
