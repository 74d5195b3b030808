// A library of leaves has to be able to write declarations for whatever the builders give it.
import { createCrowd, createRouter, generateTown } from '@bt-ecs/sim'
import * as bt from 'bt-ecs'
import { loadTree, parseTree } from 'bt-ecs/formats'
import { inspect } from 'bt-ecs/inspect'

const { Success } = bt.Status
const ports = { speed: bt.input(bt.key.number()), at: bt.output(bt.key.vector()), spent: bt.scratch() }

export const builders = bt.leavesFor<{ hp: Float32Array }>()
export const { action, condition, effect, composite, decorator } = builders
export const rest = action('rest', () => Success)
export const walk = action('walk', { ports, tick: () => Success })
export const bind = walk.with
export const first = composite('first', { tick: (_eid, _ctx, children) => children.tick(0) })
export const same = decorator('same', { ports, tick: (_eid, _ctx, child) => child.tick(0) })
export const keys = bt.blackboard({ mood: bt.key.enum(['calm']), note: bt.key.opaque<string>() })
export const greeting = bt.constant('hello')
export const errand = bt.subtree('errand', { params: { to: bt.key.vector() } }, rest)
export const nodes = [bt.wait(1), bt.option(1, rest), bt.sequence]
export const tree = bt.compile(rest)
export const ai = bt.createBehaviorSystem({})
export const inspector = inspect(ai)
export const files = [loadTree('succeed'), parseTree('succeed')] as const
export const town = generateTown({ seed: 1, people: 10 })
export const router = createRouter(town.map)
export const crowd = createCrowd()
