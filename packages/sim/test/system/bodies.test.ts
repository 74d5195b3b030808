import { basicLeaves, createCrowdSystem, crowdOf, Ground, Move, recorderOf, Stance } from '@bt-ecs/sim'
import { addEntity, createWorld, entityExists, query, removeEntity } from 'bitecs'
import { AgentError, action, blackboard, compile, effect, key, memorySequence, Status, wait } from 'bt-ecs'
import { describe, expect, test } from 'vitest'
import { createGame, field, finish, run, vectors, yard } from './support.ts'

describe('a move', () => {
  test("takes the game's entity round a wall, in the game's columns, with no tree", () => {
    const Velocity = vectors()
    const { crowd, spawn, at, distance, world } = createGame({ map: yard(), velocity: Velocity })
    const eid = spawn({ x: 10, y: 2 }, { speed: 2 })
    expect([crowd.moveOf(eid), [...query(world, [crowd.Body])]]).toEqual([Move.None, [eid]])
    crowd.moveTo(eid, { x: 20, y: 2 })
    run(crowd, 3, () => expect(crowd.map.groundAt(at(eid).x, at(eid).y)).toBe(Ground.Open))
    expect(Math.hypot(Velocity.x[eid], Velocity.y[eid])).toBeCloseTo(2, 1)
    expect(crowd.headingOf(eid).y).toBeGreaterThan(0.8)
    finish(crowd, eid)
    expect([crowd.moveOf(eid), distance(eid, { x: 20, y: 2 }) <= 0.5]).toEqual([Move.Arrived, true])
  })

  test('changes its speed in mid-move, and stops when told', () => {
    const { crowd, spawn, at } = createGame()
    const eid = spawn({ x: 1, y: 1 }, { speed: 1 })
    const metresInASecond = () => {
      run(crowd, 2)
      const { x } = at(eid)
      run(crowd, 1)
      return at(eid).x - x
    }
    crowd.moveTo(eid, { x: 39, y: 1 })
    expect(metresInASecond()).toBeCloseTo(1, 1)
    crowd.set(eid, { speed: 3 })
    expect(metresInASecond()).toBeCloseTo(3, 1)
    crowd.moveTo(eid, { x: 39, y: 1 }, { speed: 0.5 })
    expect(metresInASecond()).toBeCloseTo(0.5, 1)
    crowd.moveTo(eid, { x: 39, y: 1 }, { pace: 'hurry' })
    expect(metresInASecond()).toBeCloseTo(4.2, 1)
    crowd.stop(eid)
    expect([metresInASecond(), crowd.moveOf(eid)]).toEqual([0, Move.None])
  })

  test('to a sealed room fails at once, or with partial, from as near as it can get', () => {
    const { crowd, spawn, distance } = createGame({ map: yard() })
    const eid = spawn({ x: 2, y: 2 })
    const goal = { x: 28.5, y: 2.5 }
    crowd.moveTo(eid, goal)
    expect([finish(crowd, eid), crowd.moveOf(eid)]).toEqual([0.1, Move.Unreachable])
    crowd.moveTo(eid, goal, { partial: true })
    finish(crowd, eid)
    expect(crowd.moveOf(eid)).toBe(Move.Unreachable)
    expect(distance(eid, goal)).toBeLessThan(3.3)
  })

  test('can be waited for by a leaf of the game, which sleeps until it ends', () => {
    let ticks = 0
    let arrivals = 0
    const charge = action('charge', {
      waits: true,
      start: (eid, { world }) => crowdOf(world).moveTo(eid, { x: 30, y: 5 }, { speed: 5 }),
      tick(eid, { world }) {
        ticks++
        return crowdOf(world).moveOf(eid) === Move.Going ? Status.Running : Status.Success
      },
      stop: (eid, { world }) => crowdOf(world).stop(eid),
    })
    const { crowd, spawn, world } = createGame()
    const [eid, doomed] = [spawn({ x: 5, y: 5 }), spawn({ x: 5, y: 9 })]
    const brute = compile(
      memorySequence(
        charge,
        effect('arrive', () => arrivals++),
        wait(99),
      ),
    )
    for (const each of [eid, doomed]) crowd.ai.attach(each, brute)
    run(crowd, 1)
    removeEntity(world, doomed)
    run(crowd, 6)
    expect([arrivals, ticks, crowd.size]).toEqual([1, 3, 1])
  })

  test('that goes straight ends when its body is no longer a player', () => {
    const { crowd, spawn, at } = createGame()
    const eid = spawn({ x: 5, y: 5 }, { stance: Stance.Player })
    crowd.moveTo(eid, { x: 10, y: 5 }, { straight: true })
    run(crowd, 1)
    crowd.set(eid, { stance: Stance.Free })
    run(crowd, 10)
    expect([crowd.moveOf(eid), at(eid).x < 8]).toEqual([Move.None, true])
  })

  test.each(['the game', 'a leaf'])(
    'that %s puts in place of a sleeping goTo does not pass for its own',
    (who) => {
      const { crowd, spawn, distance, world } = createGame()
      const eid = spawn({ x: 5, y: 5 })
      const goal = { x: 20, y: 5 }
      const keys = blackboard({ to: key.vector({ initial: goal }) })
      crowd.ai.attach(eid, compile(basicLeaves.goTo, { blackboard: keys }))
      run(crowd, 1)
      const divert = () => crowd.moveTo(eid, { x: 5, y: 35 })
      if (who === 'the game') divert()
      else crowd.ai.attach(addEntity(world), compile(memorySequence(effect('divert', divert), wait(99))))
      run(crowd, 13)
      expect(distance(eid, goal)).toBeLessThan(1)
    },
  )

  test('that a distant leaf aims in every tick does not bring its tree to full rate', () => {
    const { crowd, spawn } = createGame()
    let ticks = 0
    const aim = effect('aim', (eid) => crowd.moveTo(eid, { x: 39, y: 5 + ticks++ / 10 }))
    crowd.setFocus([{ x: 900, y: 0 }])
    crowd.ai.attach(spawn({ x: 1, y: 5 }), compile(aim))
    run(crowd, 16)
    expect(ticks).toBeLessThanOrEqual(12)
  })

  test('of a player goes straight, as far as walls allow', () => {
    const { crowd, spawn, at } = createGame({ map: yard() })
    const [player, other] = [spawn({ x: 10, y: 2 }, { stance: Stance.Player }), spawn({ x: 2, y: 9 })]
    crowd.moveTo(player, { x: 20, y: 2 }, { straight: true, speed: 4 })
    run(crowd, 3)
    expect(at(player).x).toBeCloseTo(14.8, 1)
    expect(() => crowd.moveTo(other, { x: 3, y: 3 }, { straight: true })).toThrow('Stance.Player')
  })

  test('ends for a tree whose body is taken away, and the tree goes on', () => {
    const { crowd, spawn } = createGame()
    const eid = spawn({ x: 1, y: 1 })
    crowd.ai.attach(eid, compile(basicLeaves.goTo.with({ to: { x: 39, y: 39 } })))
    run(crowd, 2)
    crowd.remove(eid)
    crowd.step()
    expect([crowd.has(eid), crowd.ai.statusOf(eid)]).toEqual([false, Status.Failure])
  })

  test('of a wide body takes the gate, and its row forgets that', () => {
    const ground = new Uint8Array(1600).map((_, cell) => {
      const y = Math.floor(cell / 40)
      return cell % 40 === 20 && y !== 5 && y < 34 ? Ground.Wall : Ground.Open
    })
    const { crowd, spawn, world } = createGame({ map: field(40, { ground }) })
    const secondsFor = (traits) => {
      const eid = spawn({ x: 15, y: 5.5 }, traits)
      crowd.moveTo(eid, { x: 25, y: 5.5 })
      const seconds = finish(crowd, eid)
      expect(crowd.moveOf(eid)).toBe(Move.Arrived)
      removeEntity(world, eid)
      return seconds
    }
    expect(secondsFor({ radius: 0.9 })).toBeGreaterThan(40)
    expect(secondsFor({})).toBeLessThan(10)
  })
})

describe('a position that the game writes', () => {
  test('puts the body there, with its move on a fresh route', () => {
    const { crowd, spawn, put } = createGame({ map: yard() })
    const eid = spawn({ x: 10, y: 2 })
    crowd.moveTo(eid, { x: 20, y: 2 })
    run(crowd, 2)
    put(eid, { x: 18, y: 2 })
    expect(finish(crowd, eid)).toBeLessThan(2)
    expect(crowd.moveOf(eid)).toBe(Move.Arrived)
  })

  test.each([Float32Array, Float64Array, Int32Array, Array])(
    'changes nothing if it is the same: %o',
    (Type) => {
      const [plain, rewritten] = [false, true].map((rewrites) => {
        const { crowd, spawn, put, at } = createGame({
          position: vectors(50, Type),
          space: { unitsPerMetre: 16 },
        })
        const eid = spawn({ x: 17, y: 33 })
        crowd.moveTo(eid, { x: 500, y: 400 })
        run(crowd, 5, () => rewrites && put(eid, at(eid)))
        return [crowd.hash(), at(eid).x > 80]
      })
      expect(rewritten).toEqual([plain[0], true])
    },
  )

  test('counts from a leaf or a hook too, however the body is moving', () => {
    const game = createGame({ beforeStep: () => game.crowd.steps === 20 && game.put(eid, { x: 9, y: 30 }) })
    const { crowd, spawn, put, distance } = game
    const eid = spawn({ x: 1, y: 1 })
    crowd.moveTo(eid, { x: 39, y: 1 })
    crowd.ai.attach(
      eid,
      compile(
        memorySequence(
          wait(0.5),
          effect('blink', () => put(eid, { x: 20, y: 20 })),
          wait(99),
        ),
      ),
    )
    run(crowd, 0.8)
    expect(distance(eid, { x: 20, y: 20 })).toBeLessThan(0.5)
    run(crowd, 1.3)
    expect(distance(eid, { x: 9, y: 30 })).toBeLessThan(0.5)
  })

  test.each([
    [{ x: 15.5, y: 2 }, 'cannot stand at (15.5, 2), which is inside a wall'],
    [{ x: -3, y: 2 }, 'outside the map of 30 by 20 m'],
    [{ x: Number.NaN, y: 2 }, 'which is not a position'],
  ])('is put back if nobody can stand there: %j', (point, message) => {
    const errors = []
    for (const onError of [undefined, (error) => errors.push(error)]) {
      const { crowd, spawn, put, at } = createGame({ map: yard(), onError })
      spawn({ x: 1, y: 1 })
      const eid = spawn({ x: 10, y: 2 })
      const hash = crowd.hash()
      put(eid, point)
      if (!onError) {
        expect(() => crowd.step()).toThrow(message)
        expect(crowd.hash()).toBe(hash)
      }
      crowd.step()
      expect([at(eid), crowd.steps]).toEqual([{ x: 10, y: 2 }, 1])
    }
    expect(errors).toEqual([expect.any(AgentError)])
    expect(errors[0].entity).toBe(2)
  })

  test('is followed into columns that the game has replaced', () => {
    const { crowd, spawn, Position, at } = createGame({ position: vectors(4) })
    const eid = spawn({ x: 1, y: 1 })
    crowd.moveTo(eid, { x: 9, y: 1 })
    run(crowd, 1)
    for (const axis of 'xy')
      Position[axis] = Float32Array.from({ length: 64 }, (_, i) => Position[axis][i] ?? 0)
    finish(crowd, eid)
    expect(at(eid).x).toBeGreaterThan(8.4)
    Position.x = new Float32Array(1)
    expect(() => crowd.step()).toThrow('position.x has 1 entries, too few for entity 1')
  })
})

describe('level of detail', () => {
  test('reaches bodies with no tree, which are drawn gliding, and spares agents with no body', () => {
    const { crowd, spawn, world, at } = createGame({ map: field(300), position: vectors(4) })
    const far = spawn({ x: 250, y: 250 })
    let ticks = 0
    const turret = compile(effect('scan', () => ticks++))
    for (let i = 0; i < 10; i++) crowd.ai.attach(addEntity(world), turret)
    crowd.setFocus([{ x: 0, y: 0 }])
    crowd.moveTo(far, { x: 250, y: 150 })
    run(crowd, 3)
    const drawn = vectors(4)
    const [stored, shown] = [new Set(), []]
    run(crowd, 3.2, () => {
      stored.add(at(far).y)
      crowd.interpolate(drawn, 1)
      shown.push(drawn.y[far])
    })
    expect(stored.size).toBeLessThanOrEqual(3)
    for (let i = 1; i < shown.length; i++) expect(shown[i - 1] - shown[i]).toBeCloseTo(0.134, 2)
    expect(ticks).toBe(620)
    expect(() => crowd.interpolate(vectors(1))).toThrow('into.x has 1 entries, too few for entity 1')
  })
})

describe('bad input names its cause, and changes nothing', () => {
  const cases = {
    'entity 2 cannot stand at (15.5, 3), which is inside a wall': (game) => game.spawn({ x: 15.5, y: 3 }),
    'entity 2 cannot stand at (31, 3), which is outside the map': (game) => game.spawn({ x: 31, y: 3 }),
    'entity 2 cannot stand at (NaN, 3)': (game) => game.spawn({ x: Number.NaN, y: 3 }),
    'position.x has 5 entries, too few for entity 5': ({ crowd, world }) =>
      crowd.add([1, 2, 3, 4].map(() => addEntity(world))[3]),
    'velocity.x has 3 entries, too few for entity 3': ({ crowd, world }) =>
      crowd.add([1, 2].map(() => addEntity(world))[1]),
    'cannot add 77: the world has no such entity': ({ crowd }) => crowd.add(77),
    'entity 1 has a body already': ({ crowd }) => crowd.add(1),
    'entity 2: radius must be a number from 0.1 to 2, not 5': (game) =>
      game.spawn({ x: 3, y: 3 }, { radius: 5 }),
    'entity 1: sped is not one of the fields': ({ crowd }) => crowd.set(1, { speed: 2, sped: 2 }),
    'entity 1 cannot stand at (15.5, 3)': ({ crowd }) =>
      crowd.set(1, { speed: 2, position: { x: 15.5, y: 3 } }),
    'entity 9 has no body': ({ crowd }) => crowd.moveTo(9, { x: 1, y: 1 }),
    'entity undefined has no body': ({ crowd }) => crowd.set(undefined, {}),
    'the goal of entity 1: y must be a number': ({ crowd }) => crowd.moveTo(1, { x: 1, y: Number.NaN }),
    'the goal of entity 1: x must be a number': ({ crowd }) => crowd.moveTo(1, { x: '1', y: 1 }),
    'the goal of entity 1: x must be a number from': ({ crowd }) => crowd.moveTo(1, { x: 1e300, y: 1 }),
    'the move of entity 1 must be an object': ({ crowd }) => crowd.moveTo(1, { x: 1, y: 1 }, 5),
    'interpolate needs columns of its own': ({ crowd }) => crowd.interpolate(crowd.position),
    'or from readRecording for bytes': ({ crowd }) => recorderOf(crowd).replay(new Uint8Array(9)),
    'the goal of entity 1 is missing': ({ crowd }) => crowd.moveTo(1),
    'the move of entity 1: within must be': ({ crowd }) => crowd.moveTo(1, { x: 1, y: 1 }, { within: -1 }),
    'the move of entity 1: speed must be': ({ crowd }) => crowd.moveTo(1, { x: 1, y: 1 }, { speed: 11 }),
    'the move of entity 1: whithin is not one': ({ crowd }) =>
      crowd.moveTo(1, { x: 1, y: 1 }, { whithin: 1 }),
    'the point that entity 1 faces: x must be': ({ crowd }) => crowd.face(1, { x: Number.NaN, y: 1 }),
    'input: type must be one of focus, door, addDoor': ({ crowd }) => crowd.apply({ type: 'pulse' }),
  }
  test.each(Object.entries(cases))('%s', (message, misuse) => {
    for (const isRecorded of [false, true]) {
      const game = createGame({ map: yard(), position: vectors(5), velocity: vectors(3) })
      game.spawn({ x: 1, y: 1 })
      const recording = isRecorded ? recorderOf(game.crowd).record() : { inputs: [] }
      const hash = game.crowd.hash()
      expect(() => misuse(game)).toThrow(message)
      expect([game.crowd.hash(), game.crowd.size, recording.inputs]).toEqual([hash, 1, []])
    }
  })

  const shared = vectors(1)
  test.each([
    [{ map: undefined }, 'createCrowdSystem: map is missing'],
    [{ position: undefined }, 'createCrowdSystem: position is missing'],
    [{ position: { x: [] } }, 'position.y must be an array'],
    [{ position: { x: [], y: [] }, space: { up: 'y' } }, 'position.z must be an array'],
    [{ space: { unitsPerMetre: 0 } }, 'space.unitsPerMetre must be a number'],
    [{ hz: 12.5 }, 'hz must be a whole number'],
    [{ modules: [() => ({})] }, 'modules[0] must be an object'],
    [{ modules: [{ name: 'trees', start: () => ({}) }] }, 'no module can be called "trees"'],
    [{ modules: [{ name: 'a', columns: { b: Array }, start: () => ({}) }] }, 'columns.b must be a type of'],
    [{ position: shared, velocity: shared }, 'position and velocity cannot be the same'],
    [{ routes: null }, 'routes must be an object'],
    [{ tiers: [{ every: 0 }] }, 'tiers[0].every'],
    [{ sight: { range: -1 } }, 'sight range'],
  ])('the options %j', (options, message) => {
    const world = createWorld()
    const sound = { map: field(), position: vectors() }
    expect(() => createCrowdSystem(world, { ...sound, ...options })).toThrow(message)
    expect(createCrowdSystem(world, sound).size).toBe(0)
  })
})

test("disposing leaves the game's entities, without their bodies", () => {
  const { crowd, spawn, world } = createGame()
  const eid = spawn({ x: 1, y: 1 })
  crowd.dispose()
  expect([entityExists(world, eid), query(world, [crowd.Body]).length]).toEqual([true, 0])
  expect(() => crowd.add(eid)).toThrow('disposed')
  expect(() => crowdOf(world)).toThrow('this world has no crowd')
})
