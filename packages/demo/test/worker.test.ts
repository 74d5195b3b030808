import { readFileSync } from 'node:fs'
import { Ground, HZ, Move, Role } from '@bt-ecs/sim'
import { scenes } from '@bt-ecs/sim/scenes'
import { printTree } from 'bt-ecs/formats'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { headingOf, positionOf } from '../src/protocol/frame.ts'
import { mainFiles } from '../src/ui/files/kinds.ts'
import { buildScene } from '../src/worker/build-scene.ts'
import { openRecording } from '../src/worker/recordings.ts'
import { applyFiles } from '../src/worker/tree-files.ts'
import { open, panel, reopen, run, WISHES } from './session.ts'

const textOf = ({ crowd, edits }, name = 'civilian') => edits.textOf(crowd.trees.get(name))

test('whatever was done, every step that can be rewound to is as it first was, also from a saved file', async () => {
  const offset = fc.integer({ min: -12, max: 12 })
  const deed = fc.record({
    kind: fc.constantFrom('run', 'run', 'run', 'rewind', 'scare', 'wall', 'gate', 'edit', 'look'),
    amount: fc.integer({ min: 1, max: 25 }),
    dx: offset,
    dy: offset,
  })
  const property = fc.asyncProperty(fc.array(deed, { minLength: 8, maxLength: 16 }), async (deeds) => {
    const session = await open()
    const { crowd, stage, edits } = session
    const original = textOf(session)
    const state = (of) => of.crowd.hash() + textOf(of)
    // Each step as it was reached, and the last with the changes that have been made since.
    const states = [state(session)]
    let latest = states[0]
    const expected = (step) => (step === session.recording.to ? latest : states[step])
    for (const { kind, amount, dx, dy } of deeds) {
      const position = { x: stage.centre.x + dx, y: stage.centre.y + dy }
      const wishes = { ...WISHES, lod: false }
      if (kind === 'scare') session.act({ type: 'pulse', kind, position })
      if (kind === 'wall') session.act({ type: 'wall', area: { ...position, width: 3, height: 1 } })
      if (kind === 'gate') session.act({ type: 'door', door: 0, open: dx > 0 })
      if (kind === 'edit') edits.apply(['civilian'], original.replaceAll(/wait \S+/g, `wait ${amount / 10}`))
      if (kind === 'look') session.advance(0, { ...wishes, field: dx > 0 ? 'flow' : 'density' })
      if (kind === 'rewind') session.seek(crowd.steps - amount, wishes)
      if (kind === 'look' || kind === 'rewind') expect(state(session)).toBe(expected(crowd.steps))
      for (let i = 0; kind === 'run' && i < amount; i++) {
        session.advance(1, wishes)
        if (crowd.steps < states.length)
          expect(state(session)).toBe(crowd.steps === states.length - 1 ? latest : states[crowd.steps])
        else states.push(state(session))
      }
      crowd.recorder.checkpointIfDue()
      if (!crowd.isReplaying) latest = state(session)
      states.length = session.recording.to + 1
    }
    const opened = await reopen(session)
    for (const step of [states.length - 1, 0, states.length >> 1]) {
      opened.seek(step, WISHES)
      expect(state(opened)).toBe(expected(step))
    }
  })
  await fc.assert(property, { seed: 6, numRuns: 8 })
})

test('a stored recording of version 1 opens with its map, its inputs and its edit', async () => {
  const session = await openRecording(
    readFileSync(new URL('fixtures/version-1.btrec', import.meta.url)),
    panel,
  )
  const read = (of) => [of.crowd.size, of.crowd.map.groundAt(7.5, 5.5), textOf(of).includes('Everyone sits')]
  expect(session.recording).toMatchObject({ from: 0, to: 20, isFromEarlierRelease: true })
  expect(read(session)).toEqual([3, Ground.Open, false])
  session.seek(20, WISHES)
  expect(read(session)).toEqual([3, Ground.Wall, true])
})

test('one made on a Tiled map whose shapes cut its tiles opens on whole tiles, though an edit uses a key that it dropped', async () => {
  const session = await openRecording(
    readFileSync(new URL('fixtures/version-1-shapes.btrec', import.meta.url)),
    panel,
  )
  const today = await open({ files: session.setup.files, people: 4 })
  expect(today.crowd.map.cellSize).toBeLessThan(1)
  for (const each of [session, await reopen(session)]) {
    const { map } = each.crowd
    expect([map.cellSize, map.ground.filter(Boolean).length]).toEqual([1, 10])
    expect([each.seek(12, WISHES).step, each.crowd.size, textOf(each).includes('blackboard')]).toEqual([
      12,
      5,
      false,
    ])
  }
})

test('a checkpoint is announced a frame ahead, and taken only once the next frame has gone out', async () => {
  const session = await open()
  const { recorder } = session.crowd
  const first = recorder.bytes
  const stalls = Array.from({ length: 31 }, () => session.advance(1, WISHES).stall)
  expect(stalls.flatMap((stall, i) => (stall ? i + 1 : []))).toEqual([30])
  expect(recorder.bytes).toBe(first)
  await expect.poll(() => recorder.bytes).toBeGreaterThan(first)
})

test('a change that is refused keeps the future of a rewound run', async () => {
  const session = await open()
  for (let i = 0; i < 10; i++) session.crowd.step()
  session.seek(4, WISHES)
  expect(() => session.edits.apply(['civilian'], 'fly')).toThrow(/townsfolk\.bt:1:1/)
  expect(() => session.act({ type: 'door', door: 99, open: false })).toThrow(/99/)
  expect(session.recording).toMatchObject({ from: 0, to: 10 })
})

test.each(['bt', 'json', 'xml'])(
  'a dropped .%s tree is known as one, and replaces the tree of its name',
  async (format) => {
    const session = await open()
    const before = session.crowd.trees.get('guard')
    const file = {
      name: `Mine.${format.toUpperCase()}`,
      text: `\uFEFF${printTree(before, format).replaceAll('\n', '\r\n')}`,
    }
    expect(mainFiles([file], 'tree')).toEqual([file])
    applyFiles(session, [file])
    expect(session.crowd.trees.get('guard')).not.toBe(before)
    expect(session.crowd.trees.get('guard').paths).toEqual(before.paths)
  },
)

test('of a tree and what it includes, the tree is opened, whichever is dropped first', async () => {
  const session = await open()
  const part = { name: 'part.bt', text: 'tree rest\n  stay\n' }
  const whole = { name: 'whole.bt', text: 'include "lib/part.bt"\ntree mine\n  subtree rest\n' }
  expect(mainFiles([part, whole], 'tree')).toEqual([whole])
  expect(applyFiles(session, [whole, part])).toEqual({ names: ['civilian'], used: ['whole.bt', 'part.bt'] })
  const faulty = { ...part, text: 'tree rest\n\n\n  sty\n' }
  expect(() => applyFiles(session, [whole, faulty])).toThrow('lib/part.bt:4:3')
})

test('a scene keeps only the dropped files that it needs', async () => {
  const files = [
    { name: 'run.json', text: '{"map": "Yard.MAP", "groups": [{"count": 1}]}' },
    { name: 'notes.txt', text: 'Not for a recording that is passed on.' },
    { name: 'yard.map', text: 'type octile\nheight 2\nwidth 2\nmap\n..\n..\n' },
  ]
  const { setup } = await buildScene({ scene: 'scenario', seed: 1, files })
  expect(setup.files).toEqual([files[0], files[2]])
})

test.each(Object.keys(scenes))(
  'the trees of %s show in the editor without findings, and apply unchanged',
  async (scene) => {
    const session = await open({ scene })
    for (const [name, tree] of session.crowd.trees) {
      const { findings, places } = session.edits.describe(tree, 0)
      expect([findings, places.length], name).toEqual([[], tree.nodes.length])
      session.edits.apply([name], textOf(session, name))
    }
    expect(session.editedTrees()).toEqual([])
    expect(session.advance(1, WISHES).step).toBe(1)
  },
)

test('an edit replaces every tree that has its text, and each is linted', async () => {
  const { crowd, edits } = await open({ scene: 'guard' })
  const text = 'main reactive\ntree reactive\n  stay\ntree memory\n  sty\n'
  const before = [...crowd.trees.values()]
  const edit = (text) => edits.edit(crowd.trees.get('reactive'), { 'one-guard.bt': text })
  expect(edit(text)).toMatchObject([{ severity: 'error', place: { line: 5 } }])
  expect([...crowd.trees.values()].every((tree, i) => tree === before[i])).toBe(true)
  expect(edit(text.replace('sty', 'fancies? kind="bnech"'))).toMatchObject([
    { remedy: 'did you mean "bench"?' },
  ])
  expect(crowd.trees.get('memory').paths).toEqual(['fancies'])
})

test('a key that an edit adds can change its type or go, and whatever is saved opens, forced results too', async () => {
  const session = await open()
  const { crowd, edits } = session
  const withKey = (type, value) => `blackboard\n  naps: ${type}\nsequence\n  set naps = ${value}\n  stay\n`
  for (const text of [withKey('number', 'naps + 1'), withKey('boolean', 'true'), textOf(session)]) {
    edits.apply(['civilian'], text)
    run(session, 3)
  }
  expect(() => edits.apply(['civilian'], 'set naps = 1')).toThrow('unknown key "naps"')
  edits.allowForcing(crowd.trees.get('civilian'))
  const disturbed = crowd.trees.get('civilian').paths.find((path) => path.includes('isDisturbed'))
  for (const eid of crowd.ai.agents())
    if (crowd.ai.treeOf(eid).name === 'civilian')
      crowd.ai.set(eid, 'forcedResults', { [disturbed]: 'success' })
  run(session, 10)
  const opened = await reopen(session)
  opened.seek(19, WISHES)
  expect([opened.crowd.steps, opened.crowd.hash()]).toEqual([19, crowd.hash()])
})

test.each([0, 5])('a change at step %i goes when another is made there', async (step) => {
  const session = await open()
  const position = session.stage.centre
  run(session, step)
  session.act({ type: 'pulse', kind: 'scare', position, radius: 500 })
  run(session, 4)
  expect(session.crowd.people.mood.some(Boolean)).toBe(true)
  expect(session.seek(step, WISHES).pulses).toEqual([])
  session.act({ type: 'pulse', kind: 'attract', position: { x: 1, y: 1 } })
  run(session, 4)
  expect(session.crowd.people.mood.some(Boolean)).toBe(false)
})

test('a tree that throws stops the run with its frame, and time can be crossed where it did', async () => {
  const session = await open()
  const original = textOf(session)
  run(session, 2)
  session.edits.apply(['civilian'], 'set margin = margin / margin')
  expect(session.advance(5, WISHES)).toMatchObject({
    step: 3,
    isStopped: true,
    problem: expect.stringContaining('NaN'),
  })
  session.edits.apply(['civilian'], original)
  run(session, 5)
  const hash = session.crowd.hash()
  expect([0, 3, 1, 8].map((step) => session.seek(step, WISHES).step)).toEqual([0, 3, 1, 8])
  expect(session.crowd.hash()).toBe(hash)
})

test('the curve of an evacuation is the count at each step, after a jump and from a file, without the player', async () => {
  const session = await open({ scene: 'evacuation', people: 40 })
  session.act({ type: 'walk', to: session.stage.centre, speed: 0 })
  const counted = [[0, 0]]
  for (let step = 1; step <= 200; step++)
    counted.push([session.advance(1, WISHES).step, 41 - session.crowd.size])
  expect(counted[200][1]).toBeGreaterThan(3)
  session.seek(0, WISHES)
  for (const each of [session, await reopen(session)])
    expect(each.seek(200, WISHES)).toMatchObject({ curve: counted, readout: { total: 40 } })
})

test("the arena's mean life is that of the lives that have ended, however long the dead wait", async () => {
  const session = await open({ scene: 'arena', people: 20 })
  const { crowd } = session
  session.edits.apply(['reactive', 'memory'], textOf(session, 'reactive').replace('wait 4', 'wait 12'))
  session.act({ type: 'walk', to: session.stage.centre, speed: 0 })
  const born = new Map()
  const lives = []
  for (let step = 1; step <= 500; step++) {
    crowd.step()
    for (const [id, team] of crowd.people.team.entries()) {
      const since = born.get(id) ?? 0
      if (team !== 2 || crowd.people.health[id] > 0 === since >= 0) continue
      if (since >= 0) lives.push((step - since) / HZ)
      born.set(id, since < 0 ? step : -1)
    }
  }
  const { readout, colourCounts } = session.advance(0, { ...WISHES, colouring: 'team' })
  expect(lives.length).toBeGreaterThan(5)
  expect(readout['memory seconds per life']).toBeCloseTo(lives.reduce((a, b) => a + b) / lives.length, 6)
  expect(colourCounts).toEqual([10, 10])
})

test('the player walks as near to a closed pen as can be, and what cannot be done is said plainly', async () => {
  const rows = ['..........', '......@@@@', '......@..@', '......@@@@', '..........']
  const files = [{ name: 'pen.map', text: `type octile\nheight 5\nwidth 10\nmap\n${rows.join('\n')}\n` }]
  const session = await open({ scene: 'evacuation', files, people: 1 })
  for (const to of [
    { x: 0.5, y: 2.5 },
    { x: 7.5, y: 2.5 },
  ])
    session.act({ type: 'walk', to, speed: 3, route: true })
  run(session, 45)
  const frame = session.advance(0, WISHES)
  const { x, y } = positionOf(frame, frame.player)
  expect([frame.playersMove, Math.hypot(x - 7.5, y - 2.5) < 2.6]).toEqual([Move.Unreachable, true])
  await expect(open({ files, people: 5000 })).rejects.toThrow('This map has no room for 5,000 people.')

  const town = await open()
  const { entity, role } = town.crowd.people
  const civilians = [...entity].filter((eid, id) => eid && role[id] === Role.Civilian)
  expect(() => {
    for (const entity of civilians) town.act({ type: 'togglePossession', entity })
  }).toThrow('Only 16 people can be possessed at once.')
})

test('tiers follow the view during a pause, and the player while they walk', async () => {
  const session = await open({ people: 1000 })
  const near = (view, isWalking = false) =>
    session.advance(0, { ...WISHES, view, isWalking, colouring: 'tier' }).colourCounts[0]
  const [here, away] = [0, 300].map((dx) => ({
    ...session.stage.centre,
    x: session.stage.centre.x + dx,
    width: 0,
    height: 0,
  }))
  const count = near(here)
  expect([count > 100, near(away), near(away, true)]).toEqual([true, 1, count])
})

test('a frame has everyone where they are, facing as they do', async () => {
  const session = await open()
  const frame = session.advance(10, { ...WISHES, lod: false })
  const { people, idLimit } = session.crowd
  expect(frame.colourCounts.reduce((sum, count) => sum + count)).toBe(session.crowd.size)
  for (let id = 1; id < idLimit; id++) {
    const heading = headingOf(frame, people.entity[id], 1)
    const { x, y } = positionOf(frame, people.entity[id])
    expect(
      Math.hypot(Math.cos(heading) - people.headingX[id], Math.sin(heading) - people.headingY[id]),
    ).toBeLessThan(0.025)
    if (people.tier[id] === 0) expect(Math.hypot(x - people.x[id], y - people.y[id])).toBeLessThan(0.01)
  }
})
