import { readFileSync } from 'node:fs'
import { Ground } from '@bt-ecs/sim'
import { scenes } from '@bt-ecs/sim/scenes'
import { printTree } from 'bt-ecs/formats'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { headingOf, positionOf } from '../src/protocol/frame.ts'
import { chooseMain } from '../src/ui/files/kinds.ts'
import { buildScene } from '../src/worker/build-scene.ts'
import { openRecording, saveRecording } from '../src/worker/recordings.ts'
import { Session } from '../src/worker/session.ts'

/** No devtools panel listens in these tests. */
const port = { postMessage() {}, addEventListener() {}, removeEventListener() {} }

const WISHES = {
  view: { x: 0, y: 0, width: 150, height: 120 },
  lod: true,
  colouring: 'activity',
  selected: 0,
}
const open = async (people = 60) =>
  new Session(await buildScene({ scene: 'festival', seed: 3, people }), port)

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
    const { crowd, stage, texts } = session
    const original = texts.textOf(crowd.trees.get('civilian'))
    const state = ({ crowd, texts }) => crowd.hash() + texts.textOf(crowd.trees.get('civilian'))
    const states = [state(session)]
    for (const { kind, amount, dx, dy } of deeds) {
      const position = { x: stage.centre.x + dx, y: stage.centre.y + dy }
      const wishes = { ...WISHES, lod: false }
      if (kind === 'scare') session.act({ type: 'pulse', kind, position })
      if (kind === 'wall') session.act({ type: 'wall', area: { ...position, width: 3, height: 1 } })
      if (kind === 'gate') session.act({ type: 'door', door: 0, open: dx > 0 })
      if (kind === 'edit')
        session.edit({ name: 'civilian', text: original.replaceAll(/wait \S+/g, `wait ${amount / 10}`) })
      if (kind === 'look') session.advance(0, { ...wishes, field: dx > 0 ? 'flow' : 'density' })
      if (kind === 'rewind') session.seek(crowd.steps - amount, wishes)
      if (kind === 'look' || kind === 'rewind') expect(state(session)).toBe(states[crowd.steps])
      for (let i = 0; kind === 'run' && i < amount; i++) {
        session.advance(1, wishes)
        if (crowd.steps < states.length) expect(state(session)).toBe(states[crowd.steps])
        states[crowd.steps] = state(session)
      }
      crowd.recorder.checkpointIfDue()
      states[crowd.steps] = state(session)
      states.length = session.recording.to + 1
    }
    const opened = await openRecording(saveRecording(session), port)
    for (const step of [states.length - 1, 0, states.length >> 1]) {
      opened.seek(step, WISHES)
      expect(state(opened)).toBe(states[step])
    }
  })
  await fc.assert(property, { seed: 6, numRuns: 8 })
})

test('a stored recording of version 1 opens with its map, its inputs and its edit', async () => {
  const session = await openRecording(
    readFileSync(new URL('fixtures/version-1.btrec', import.meta.url)),
    port,
  )
  const read = ({ crowd, texts }) => [
    crowd.size,
    crowd.map.groundAt(7.5, 5.5),
    texts.list()[0].text.includes('Everyone sits'),
  ]
  expect(session.recording).toMatchObject({ from: 0, to: 20, isFromEarlierRelease: true })
  expect(read(session)).toEqual([3, Ground.Open, false])
  session.seek(20, WISHES)
  expect(read(session)).toEqual([3, Ground.Wall, true])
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
  expect(() => session.edit({ name: 'civilian', text: 'fly' })).toThrow(/civilian\.bt:1:1/)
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
    expect(chooseMain([file]).kind).toBe('tree')
    session.edit(session.texts.read([file]))
    expect(session.crowd.trees.get('guard')).not.toBe(before)
    expect(session.crowd.trees.get('guard').paths).toEqual(before.paths)
  },
)

test('of a tree and what it includes, the tree is opened, whichever is dropped first', async () => {
  const session = await open()
  const part = { name: 'part.bt', text: 'tree rest\n  stay\n' }
  const whole = { name: 'whole.bt', text: 'include "lib/part.bt"\ntree mine\n  subtree rest\n' }
  expect(chooseMain([part, whole]).main).toBe(whole)
  expect(session.edit(session.texts.read([whole, part]))).toEqual(['civilian'])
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
    const session = new Session(await buildScene({ scene, seed: 1, people: 60 }), port)
    for (const file of session.texts.list()) {
      expect(session.texts.lint(file)).toEqual([])
      session.edit(file)
    }
    expect(session.advance(1, WISHES).step).toBe(1)
  },
)

test('an edit replaces every tree that its text defines, and each is linted', async () => {
  const session = new Session(await buildScene({ scene: 'guard', seed: 1 }), port)
  const file = { name: 'reactive', text: 'main reactive\ntree reactive\n  stay\ntree memory\n  sty\n' }
  const before = [...session.crowd.trees.values()]
  expect(session.texts.lint(file)).toMatchObject([{ severity: 'error', line: 5 }])
  expect(() => session.edit(file)).toThrow(/:5:3/)
  expect([...session.crowd.trees.values()].every((tree, i) => tree === before[i])).toBe(true)
  expect(session.edit({ ...file, text: file.text.replace('sty', 'stay') })).toEqual(['reactive', 'memory'])
  expect(session.crowd.trees.get('memory').paths).toEqual(['stay'])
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
