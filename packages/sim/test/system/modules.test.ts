import {
  Activity,
  activities,
  basicLeaves,
  companionLeaves,
  companions,
  createCrowd,
  createTrees,
  defineModule,
  entrances,
  exitLeaves,
  exits,
  guardKeys,
  guardLeaves,
  guards,
  leaves,
  Mood,
  Move,
  moodLeaves,
  moods,
  placeLeaves,
  places,
  possession,
  Role,
  readRecording,
  recorderOf,
  Stance,
  withActivities,
  withPulses,
  writeRecording,
} from '@bt-ecs/sim'
import { addEntity, removeEntity } from 'bitecs'
import { blackboard, compile, constant, key, memorySequence, parallel, selector, sequence } from 'bt-ecs'
import { describe, expect, test } from 'vitest'
import { placeOf } from '../crowd/support.ts'
import { createGame, field, run } from './support.ts'

const { goTo, stay } = basicLeaves

const thirst = defineModule({
  name: 'thirst',
  columns: { thirst: Float64Array },
  start: (crowd, columns) => ({
    gone: 0,
    of: (eid) => columns.thirst[crowd.bodies.rowOf(eid)],
    inputs: {
      drink: {
        entities: ['who'],
        apply: ({ who }) => {
          columns.thirst[crowd.bodies.rowFor(who)] = 0
        },
      },
    },
    beforeTrees() {
      for (let row = 1; row < crowd.bodies.limit; row++) if (crowd.walking.has(row)) columns.thirst[row]++
    },
    afterTrees() {},
    onRemove() {
      this.gone++
    },
    save() {
      return this.gone
    },
    load({ data }) {
      this.gone = data
    },
  }),
})

describe("a game's own module", () => {
  test('has columns that grow, are cleared and are saved, inputs, and phases of its own', () => {
    const { crowd, spawn, world } = createGame({ modules: [thirst] })
    const module = crowd.module(thirst)
    const [first, second] = [spawn({ x: 1, y: 1 }), spawn({ x: 2, y: 1 })]
    run(crowd, 0.5)
    crowd.apply({ type: 'drink', who: first })
    removeEntity(world, second)
    const others = Array.from({ length: 400 }, (_, i) => spawn({ x: 3 + (i % 30), y: 3 + i / 30 }))
    crowd.step()
    const bytes = crowd.snapshot()
    const state = () => [module.of(first), module.of(others[0]), module.gone, crowd.hash()]
    const before = state()
    expect(before.slice(0, 3)).toEqual([1, 1, 1])
    crowd.remove(first)
    crowd.step()
    crowd.restore(bytes)
    expect(state()).toEqual(before)
    expect(Object.keys(crowd.time())).toEqual([
      'inputs',
      'thirst',
      'trees',
      'thirst, after trees',
      'routes',
      'steering',
      'walking',
    ])
  })

  test('has a scheduled input dropped if its entity has gone, whoever has the id by then', () => {
    const { crowd, spawn, world } = createGame({ modules: [thirst] })
    const [doomed, kept] = [spawn({ x: 1, y: 1 }), spawn({ x: 2, y: 1 })]
    for (const who of [doomed, kept]) crowd.apply({ type: 'schedule', at: 1, input: { type: 'drink', who } })
    removeEntity(world, doomed)
    expect(spawn({ x: 3, y: 3 })).toBe(doomed)
    run(crowd, 2)
    expect([doomed, kept].map(crowd.module(thirst).of)).toEqual([20, 10])
  })

  test('that throws leaves the crowd sound', () => {
    let isCross = true
    const complain = () => {
      if (isCross) throw new Error('no')
    }
    const { crowd, spawn, world } = createGame({
      modules: [
        { name: 'cross', start: () => ({ onAdd: complain, afterTrees: complain, onRemove: complain }) },
      ],
      onError: () => {},
    })
    expect(() => spawn({ x: 1, y: 1 })).toThrow('no')
    expect(() => crowd.step()).toThrow('no')
    expect([crowd.size, crowd.steps, crowd.ai.steps]).toEqual([0, 1, 1])
    isCross = false
    const eid = spawn({ x: 1, y: 1 })
    isCross = true
    removeEntity(world, eid)
    expect(crowd.size).toBe(0)
  })

  test('that throws on a removal does not keep it from the others', () => {
    const heard = []
    const { crowd, spawn, world } = createGame({
      modules: [
        { name: 'cross', start: () => ({ onRemove: () => expect.unreachable('no') }) },
        { name: 'tidy', start: () => ({ onRemove: (eid) => heard.push(eid) }) },
      ],
    })
    const eid = spawn({ x: 1, y: 1 })
    removeEntity(world, eid)
    expect(heard).toEqual([eid])
    expect(() => crowd.step()).toThrow(`Entity ${eid}, in the crowd at removal`)
  })

  test.each(['afterTrees', 'steer'])('that throws in %s leaves the clock and a recording whole', (hook) => {
    let isCross = true
    const start = (crowd) => ({
      [hook]() {
        if (isCross && crowd.steps === 0) throw new Error('no')
      },
    })
    const { crowd, spawn } = createGame({ modules: [{ name: 'cross', start }] })
    spawn({ x: 1, y: 1 })
    const recording = recorderOf(crowd).record()
    expect(() => crowd.step()).toThrow('no')
    isCross = false
    run(crowd, 1)
    expect([crowd.steps, crowd.ai.steps]).toEqual([11, 11])
    recorderOf(crowd).replay(readRecording(writeRecording(recording)))
    expect(crowd.steps).toBe(11)
  })

  test('can add bodies as it starts, which every module hears of', () => {
    const start = (crowd) => {
      crowd.add(addEntity(crowd.world), { position: { x: 1, y: 1 } })
      return {}
    }
    const { crowd } = createGame({ modules: [{ name: 'settlers', start }, guards()] })
    expect(crowd.module(guards()).healthOf(1)).toBe(100)
  })

  test('cannot share its name or an input with another', () => {
    expect(() => createGame({ modules: [thirst, thirst] })).toThrow('two modules are called "thirst"')
    expect(() => createGame({ modules: [thirst, { ...thirst, name: 'drought' }] })).toThrow(
      'the input "drink"',
    )
    expect(() => createGame().crowd.module(thirst)).toThrow('no module "thirst"')
  })

  test('works in the ready-made crowd', () => {
    const crowd = createCrowd({ map: field(), modules: [thirst] })
    const [id] = crowd.spawn()
    run(crowd, 1)
    expect(crowd.module(thirst).of(crowd.people.entity[id])).toBe(10)
  })
})

describe('a stock module works alone', () => {
  test("moods, with the game's numbers, pulses and activities", () => {
    const struck = []
    const pulses = { moan: { seconds: 3, priority: 5, strike: (eid) => struck.push(eid) } }
    const modules = [moods({ pulses, scaredAt: 0.1, alertAt: 0.05, decay: 0.5 }), activities()]
    const { crowd, spawn } = createGame({ modules })
    const own = withActivities('Cower')
    const cower = sequence(
      moodLeaves.isDisturbed,
      withPulses('moan').isUnder.with({ pulse: 'moan' }),
      own.stay.with({ as: 'Cower' }),
    )
    const [near, far] = [spawn({ x: 1, y: 1 }), spawn({ x: 30, y: 30 })]
    for (const eid of [near, far]) crowd.ai.attach(eid, compile(selector(cower, stay)))
    crowd.apply({ type: 'pulse', kind: 'moan', position: { x: 0, y: 0 } })
    crowd.apply({ type: 'pulse', kind: 'alert', position: { x: 30, y: 30 } })
    crowd.step()
    const [feelings, doings] = modules.map((module) => crowd.module(module))
    expect([doings.of(near), doings.of(far), feelings.moodOf(far)]).toEqual([
      own.Activity.Cower,
      Activity.Idle,
      Mood.Scared,
    ])
    run(crowd, 9)
    expect([struck, feelings.moodOf(far)]).toEqual([[near, near, near], Mood.Calm])
    expect(() => crowd.apply({ type: 'pulse', kind: 'groan', position: { x: 0, y: 0 } })).toThrow(
      'scare, prone, moan',
    )
    expect(() => moods({ decay: 2 })).toThrow('moods: decay must be a number from 0 to 1')
  })

  test('moods, whose pulse strikes once even if that throws', () => {
    const struck = []
    const strike = (eid) => {
      struck.push(eid)
      throw new Error('no')
    }
    const { crowd, spawn } = createGame({ modules: [moods({ pulses: { zap: { strike } } })] })
    const all = [spawn({ x: 5, y: 5 }), spawn({ x: 6, y: 5 })]
    crowd.apply({ type: 'pulse', kind: 'zap', position: { x: 5, y: 5 } })
    expect(() => run(crowd, 1)).toThrow('at pulse zap')
    run(crowd, 1)
    expect(struck.sort()).toEqual(all)
  })

  test('entrances, which can be saved after making a newcomer has thrown', () => {
    const enter = () => expect.unreachable('no')
    const spawns = [{ name: 'gate', x: 5, y: 5, width: 2, height: 2 }]
    const { crowd } = createGame({
      map: field(20, { features: { spawns } }),
      modules: [entrances({ enter })],
    })
    crowd.apply({ type: 'admit', perSecond: 50, upTo: 9 })
    expect(() => crowd.step()).toThrow('no')
    expect(() => crowd.restore(crowd.snapshot())).not.toThrow()
  })

  test('places', () => {
    const map = field(40, { features: { places: [placeOf('bench', 20, 20, 0.6, 2)] } })
    const { crowd, spawn, distance } = createGame({ map, modules: [places()] })
    const visit = parallel(
      placeLeaves.reserve.with({ kind: constant('bench') }),
      memorySequence(placeLeaves.goToSpot, stay),
    )
    const sitter = compile(visit, { blackboard: blackboard({ look: key.vector() }) })
    const all = [1, 2, 3].map((x) => spawn({ x, y: 15 }))
    for (const eid of all) crowd.ai.attach(eid, sitter)
    run(crowd, 25)
    expect(all.map((eid) => distance(eid, { x: 20, y: 20 }) < 1)).toEqual([true, true, false])
    expect(all.map((eid) => crowd.module(places()).placeOf(eid)?.kind)).toEqual(['bench', 'bench', undefined])
  })

  test('companions', () => {
    const { crowd, spawn, distance, at, world } = createGame({ modules: [companions()] })
    const [leader, ...rest] = [1, 2, 3, 4, 5].map((x) => spawn({ x, y: 2 }))
    const follower = compile(companionLeaves.follow)
    for (const entity of rest.slice(0, 3)) {
      crowd.apply({ type: 'accompany', entity, leader })
      crowd.ai.attach(entity, follower)
    }
    expect(() => crowd.apply({ type: 'accompany', entity: rest[3], leader })).toThrow('3 companions already')
    crowd.moveTo(leader, { x: 30, y: 30 })
    run(crowd, 25)
    expect(rest.map((eid) => distance(eid, at(leader)) < 2)).toEqual([true, true, true, false])
    removeEntity(world, leader)
    spawn({ x: 9, y: 9 })
    expect(crowd.module(companions()).leaderOf(rest[0])).toBe(0)
  })

  test("exits, and entrances that make the game's own entities", () => {
    const door = { name: 'door', y: 0, width: 2, height: 4 }
    const map = field(20, { features: { spawns: [{ ...door, x: 0 }], exits: [{ ...door, x: 18 }] } })
    const visitor = compile(memorySequence(exitLeaves.goToExit, exitLeaves.leave))
    const enter = (points) => {
      for (const point of points) crowd.ai.attach(spawn(point), visitor)
    }
    const { crowd, spawn } = createGame({
      map,
      space: { unitsPerMetre: 16 },
      modules: [exits(), entrances({ enter })],
    })
    crowd.apply({ type: 'admit', perSecond: 1, upTo: 5 })
    run(crowd, 60, () => expect(crowd.size).toBeLessThanOrEqual(5))
    expect(crowd.module(exits()).tally.left).toBeGreaterThan(10)
  })

  test('exits, where one that is walled in counts as unreachable', () => {
    const map = field(20, { features: { exits: [{ name: 'door', x: 18, y: 0, width: 2, height: 4 }] } })
    map.setWall({ x: 17, y: 0, width: 3, height: 5 }, true)
    const { crowd, spawn } = createGame({ map, modules: [exits()] })
    crowd.ai.attach(spawn({ x: 1, y: 1 }), compile(exitLeaves.goToExit))
    crowd.step()
    expect(crowd.moves.failed.unreachable).toBe(1)
  })

  test("guards, on the stock tree, with the game's health and teams", () => {
    const [hp, side] = [new Float32Array(9), new Uint8Array(9)]
    const { crowd, spawn, distance, at } = createGame({
      modules: [guards({ health: hp, team: () => side, fullHealth: 200 })],
    })
    const [guard, friend, foe] = [5, 7, 15].map((x) => spawn({ x, y: 5 }))
    hp.fill(150)
    side.set([0, 1, 1, 2])
    crowd.ai.attach(guard, createTrees().guard)
    crowd.ai.attach(friend, compile(guardLeaves.heal))
    run(crowd, 11)
    expect([crowd.ai.get(guard, guardKeys.target), distance(guard, at(foe)) < 1.6, hp[friend]]).toEqual([
      foe,
      true,
      200,
    ])
    hp[foe] = 0
    run(crowd, 1)
    expect(crowd.ai.get(guard, guardKeys.target)).toBe(0)
  })

  test('and a leaf says which one it lacks', () => {
    const { crowd, spawn } = createGame()
    crowd.ai.attach(spawn({ x: 1, y: 1 }), compile(moodLeaves.isDisturbed))
    expect(() => crowd.step()).toThrow('this crowd has no module "moods"')
  })
})

describe('possession', () => {
  const shared = { rage: key.number(), prey: key.entity() }
  const tree = (name, more = {}) => compile(stay, { name, blackboard: blackboard({ ...shared, ...more }) })
  const trees = {
    plain: tree('plain', { mode: key.number() }),
    rich: tree('rich', { mode: key.boolean() }),
    zombie: tree('zombie'),
  }

  test.each([true, false])('lets the game remove someone as possession turns %s', (when) => {
    const onChange = (eid, isPossessed) => isPossessed === when && removeEntity(world, eid)
    const { crowd, spawn, world } = createGame({
      trees,
      modules: [possession({ trees: { plain: 'rich' }, onChange })],
    })
    const entity = spawn({ x: 5, y: 5 })
    crowd.ai.attach(entity, trees.plain)
    crowd.apply({ type: 'possess', entity })
    if (!when) crowd.apply({ type: 'release', entity })
    expect(crowd.size).toBe(0)
    const next = spawn({ x: 5, y: 5 })
    crowd.setFocus([{ x: 900, y: 0 }])
    run(crowd, 2)
    expect(crowd.bodies.columns.tier[crowd.bodies.rowOf(next)]).toBe(2)
  })

  test('swaps only an offered tree, keeps the keys that both have, and undoes no change of the game', () => {
    const { crowd, spawn, put } = createGame({ trees, modules: [possession({ trees: { plain: 'rich' } })] })
    const player = spawn({ x: 5, y: 5 }, { stance: Stance.Player })
    const all = [spawn({ x: 6, y: 5 }), spawn({ x: 5, y: 6 }), spawn({ x: 4, y: 5 })]
    for (const [i, eid] of all.entries())
      crowd.ai.attach(eid, i < 2 ? trees.plain : trees.zombie, { squad: 3 })
    crowd.ai.set(all[0], 'rage', 7)
    crowd.ai.set(all[0], 'prey', player)
    const names = () => all.map((eid) => crowd.ai.treeOf(eid).name)
    run(crowd, 1)
    expect(names()).toEqual(['rich', 'rich', 'zombie'])
    crowd.ai.set(all[0], 'rage', crowd.ai.get(all[0], 'rage') + 1)
    crowd.ai.attach(all[1], trees.zombie)
    put(player, { x: 35, y: 35 })
    run(crowd, 1)
    expect(names()).toEqual(['plain', 'zombie', 'zombie'])
    expect([crowd.ai.get(all[0], 'rage'), crowd.ai.get(all[0], 'prey'), crowd.ai.squadOf(all[0])]).toEqual([
      8,
      player,
      3,
    ])
  })

  test("leaves the game's own pin in place", () => {
    const { crowd, spawn } = createGame({ trees, modules: [possession({ trees: { plain: 'rich' } })] })
    const all = [spawn({ x: 6, y: 5 }), spawn({ x: 5, y: 6 })]
    for (const [i, entity] of all.entries()) {
      crowd.ai.attach(entity, trees.plain, { pinned: i === 0 })
      for (const type of ['possess', 'release']) crowd.apply({ type, entity })
    }
    expect(all.map((eid) => crowd.ai.isPinned(eid))).toEqual([true, false])
  })

  test.each([
    ['zombie', { zombie: trees.zombie }],
    ['civilian', { civilian: tree('civilian') }],
  ])(
    "in the ready-made crowd gives a %s of the game's full detail, and leaves its tree alone",
    (name, own) => {
      const crowd = createCrowd({ map: field(), trees: own })
      const [id] = crowd.spawn({ tree: name, position: { x: 6, y: 5 } })
      crowd.spawn({ role: 'player', position: { x: 5, y: 5 } })
      crowd.setFocus([{ x: 900, y: 0 }])
      run(crowd, 1)
      const { people } = crowd
      expect([crowd.ai.treeOf(people.entity[id]), people.role[id], people.tier[id]]).toEqual([
        own[name],
        Role.Npc,
        0,
      ])
    },
  )
})

test('the ready-made leaves are those of the modules', () => {
  expect(leaves).toMatchObject({
    goTo,
    ...moodLeaves,
    ...placeLeaves,
    ...companionLeaves,
    ...exitLeaves,
    ...guardLeaves,
  })
})

test.each(['adds', 'removes'])(
  'a module that %s bodies while it steers leaves no move behind in a free row',
  (what) => {
    // Stalls are looked into only every few steps.
    for (let at = 900; at < 910; at++) {
      const steer = () => {
        if (crowd.steps !== at) return
        if (what === 'removes') removeEntity(world, walker)
        else for (let i = 0; i < 600; i++) spawn({ x: 1 + (i % 25), y: 9 + Math.floor(i / 25) })
      }
      const { crowd, world, spawn } = createGame({
        map: field(200),
        modules: [{ name: 'meddler', start: () => ({ steer }) }],
      })
      crowd.moves.follow(crowd.bodies.rowOf(spawn({ x: 2, y: 2 })))
      const walker = spawn({ x: 4, y: 4 })
      crowd.moveTo(walker, { x: 199, y: 4 })
      run(crowd, 92)
      const nobody = 1999
      expect([crowd.moveOf(spawn({ x: 50, y: 50 })), crowd.moveOf(nobody)]).toEqual([Move.None, Move.None])
    }
  },
)
