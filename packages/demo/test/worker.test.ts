import { scenes } from '@bt-ecs/sim/scenes'
import { printTree } from 'bt-ecs/formats'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Playback } from '../src/playback.ts'
import { kindOf } from '../src/shared/file-kinds.ts'
import { headingOf, positionOf } from '../src/shared/frame.ts'
import { KEYS } from '../src/shared/keys.ts'
import { buildScene } from '../src/worker/build-scene.ts'
import { openRecording, saveRecording } from '../src/worker/recordings.ts'
import { Session } from '../src/worker/session.ts'
import { Timeline } from '../src/worker/timeline.ts'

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
    const { crowd, scene, texts } = session
    const original = texts.textOf(crowd.trees.get('civilian'))
    const state = ({ crowd, texts }) => crowd.hash() + texts.textOf(crowd.trees.get('civilian'))
    const states = [state(session)]
    for (const { kind, amount, dx, dy } of deeds) {
      const position = { x: scene.centre.x + dx, y: scene.centre.y + dy }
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
        session.timeline.step()
        if (crowd.steps < states.length) expect(state(session)).toBe(states[crowd.steps])
        states[crowd.steps] = state(session)
      }
      states[crowd.steps] = state(session)
      states.length = session.timeline.range[1] + 1
    }
    const opened = await openRecording(saveRecording(session), port)
    for (const step of [states.length - 1, 0, states.length >> 1]) {
      opened.seek(step, WISHES)
      expect(state(opened)).toBe(states[step])
    }
  })
  await fc.assert(property, { seed: 6, numRuns: 8 })
})

test('the past is bounded, in bytes and in length', () => {
  const { crowd, centre } = scenes.festival.create({ people: 60 })
  const size = crowd.snapshot().length
  for (const limits of [
    { checkpoints: 4, bytes: Infinity },
    { checkpoints: 100, bytes: 8 * size },
  ]) {
    const timeline = new Timeline(crowd, undefined, { every: 5, ...limits })
    for (let i = 0; i < 100; i++) {
      timeline.apply({ type: 'focus', points: [centre] })
      timeline.step()
    }
    const [first, last] = timeline.range
    expect(timeline.bytes).toBeLessThanOrEqual(limits.bytes)
    expect(last - first).toBeLessThan(5 * Math.min(limits.checkpoints, 10))
    expect(timeline.history().entries).toHaveLength(last - first)
    timeline.seek(0, 0)
    expect(crowd.steps).toBe(first)
  }
})

test('a change that is refused keeps the future of a rewound run', async () => {
  const session = await open()
  for (let i = 0; i < 10; i++) session.timeline.step()
  session.seek(4, WISHES)
  expect(() => session.edit({ name: 'civilian', text: 'fly' })).toThrow(/civilian\.bt:1:1/)
  expect(() => session.act({ type: 'door', door: 99, open: false })).toThrow(/99/)
  expect(session.timeline.range).toEqual([0, 10])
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
    expect(kindOf(file)).toBe('tree')
    session.edit(session.texts.read([file]))
    expect(session.crowd.trees.get('guard')).not.toBe(before)
    expect(session.crowd.trees.get('guard').paths).toEqual(before.paths)
  },
)

test.each(Object.keys(scenes))(
  'the trees of %s show in the editor without errors, and apply unchanged',
  async (scene) => {
    const session = new Session(await buildScene({ scene, seed: 1, people: 60 }), port)
    for (const file of session.texts.list()) {
      expect(session.texts.lint(file).filter(({ severity }) => severity === 'error')).toEqual([])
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

test('the clock never asks for more than it can catch up, or twice at once', () => {
  const asked = []
  const advance = (steps) => new Promise(() => asked.push(steps))
  const playback = new Playback(
    { advance, seek: advance },
    () => {},
    () => {},
  )
  for (let frame = 1; frame <= 3; frame++) playback.tick(frame * 60_000, 60_000)
  expect(asked).toEqual([6])
})

/** Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB. */
const EYES = {
  normal: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
  deuteranopia: [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  tritanopia: [1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039],
}
const TO_XYZ = [0.4339, 0.3762, 0.1899, 0.2126, 0.7152, 0.0722, 0.0177, 0.1095, 0.8728]

function labOf(colour, eye) {
  const times = (matrix, rgb) =>
    [0, 3, 6].map((row) =>
      Math.max(
        rgb.reduce((sum, v, i) => sum + v * matrix[row + i], 0),
        0,
      ),
    )
  const linear = [1, 3, 5].map((at) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2)
  const [x, y, z] = times(TO_XYZ, times(eye, linear)).map(Math.cbrt)
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)]
}

test.each(Object.entries(EYES))(
  'the colours of each key stay 20 CIELAB units apart with %s sight',
  (_, eye) => {
    const close = Object.values(KEYS).flatMap((key) =>
      key.flatMap((a, i) =>
        key.slice(0, i).flatMap((b) => {
          const distance = Math.hypot(
            ...labOf(a.colour, eye).map((value, axis) => value - labOf(b.colour, eye)[axis]),
          )
          return distance < 20 ? `${a.label} and ${b.label}: ${distance.toFixed(0)}` : []
        }),
      ),
    )
    expect(close).toEqual([])
  },
)
