import { removeEntity } from 'bitecs'
import * as bt from 'bt-ecs'
import { describe, expect, test } from 'vitest'
import { stage } from '../support/stage.ts'

const { Status } = bt
const oops = () => {
  throw new Error('oops')
}

function setUp() {
  const errors = []
  const scene = stage({ onError: (error) => errors.push(`${error.path}: ${error.cause.message}`) })
  const claim = (name, hooks = {}) =>
    bt.decorator(name, {
      ports: { seat: bt.scratch() },
      tick(_eid, _ctx, { tick }, ports) {
        ports.seat++
        return tick()
      },
      stop: (_eid, _ctx, reason, { seat }) => void scene.log.push(`${name}:${reason}:${seat}`),
      ...hooks,
    })
  const started = (name, hooks?) =>
    claim(name, { start: () => void scene.log.push(`${name}:start`), ...hooks })
  return { ...scene, errors, claim, started }
}

describe("a node of the game's own", () => {
  test('is stopped once, from the inside out, if its first tick throws', () => {
    const { spawn, claim, events, errors, does } = setUp()
    spawn(claim('outer')(claim('inner')(bt.parallel(does('wave'), bt.action('use', oops)))))
    expect(events(1)).toEqual(['wave wave:error inner:error:1 outer:error:1'])
    expect(errors).toEqual(['outer > inner > parallel > use[1]: oops'])
  })

  test('is stopped if it returns no status, and its stop may throw too', () => {
    const { spawn, claim, events, errors, does } = setUp()
    spawn(claim('a', { tick() {} })(does('x')))
    spawn(claim('b', { tick: oops, stop: oops })(does('x')))
    expect(events(1)).toEqual(['a:error:0'])
    expect(errors).toEqual(['a: it returned undefined, not a Status', 'b: oops', 'b: oops'])
  })

  test('sees its latest scratch when a child ends the agent', () => {
    const { spawn, claim, events, world } = setUp()
    const leave = bt.action('leave', (eid, { time }) => {
      if (time > 0.15) removeEntity(world, eid)
      return Status.Running
    })
    spawn(claim('a')(leave))
    expect(events(2)).toEqual(['', 'a:removed:2'])
  })

  test('starts after the loser stops, and ticks its child at once', () => {
    const { spawn, started, events, is, task, does } = setUp()
    const winner = bt.sequence(is('go', 'FS'), bt.parallel(started('a')(does('use', 'RRS'))))
    spawn(bt.selector(winner, task('patrol')))
    expect(events(3)).toEqual([
      'go? patrol:start',
      'go? patrol:preempted a:start use',
      'go? use use:success a:success:2',
    ])
  })

  test('gets a stop for each start, however soon the run ends', () => {
    const { spawn, started, events, is } = setUp()
    for (const child of [is('x', 'F'), bt.action('use', oops)]) spawn(started('a')(child))
    spawn(started('b', { start: oops })(is('x', 'S')))
    expect(events(1)).toEqual(['a:start x? a:failure:1 a:start a:error:1 b:error:0'])
  })

  test('can decline in check, without disturbing what runs', () => {
    const { spawn, started, events, task } = setUp()
    spawn(bt.selector(started('a', { check: () => Status.Failure })(task('use')), task('patrol')))
    expect(events(2)).toEqual(['patrol:start', ''])
  })
})
