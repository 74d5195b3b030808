import { addEntity, createWorld } from 'bitecs'
import { compile, createBehaviorSystem, interruptOn, memorySelector, type Tree } from 'bt-ecs'
import { inspect } from 'bt-ecs/inspect'
import { allocationOf, type Timing, time } from '../harness/timing.ts'
import { AGENTS, changeWorld } from './game.ts'
import { randomTree } from './random-trees.ts'
import { soldier } from './soldiers.ts'
import { task } from './workload.ts'

/** A crowd whose steps are timed. By default it runs the soldier. */
export interface Scene {
  readonly agents: number
  readonly steps: number
  /** Random trees of this many nodes, and how many different ones take turns among the agents. */
  readonly nodes?: number
  readonly trees?: number
  /** With LOD: everyone is near, or so far that a tenth are due. */
  readonly lod?: 'near' | 'far'
  /** The tree listens for an alarm. `sounded` times the steps in which everyone hears it. */
  readonly alarm?: 'silent' | 'sounded'
}

export interface SceneResult extends Timing {
  readonly allocation: number
  readonly visitsPerTick: number
}

function treesOf({ nodes, trees = 1, alarm }: Scene): Tree[] {
  // Many trees are compared with one by giving each a shape of its own, of the same size.
  if (nodes) return Array.from({ length: trees }, (_, i) => compile(randomTree(i + 1, nodes)))
  return [compile(alarm ? memorySelector(interruptOn('alarm', soldier.tree), task(99, 3)) : soldier.tree)]
}

function lodOf({ lod }: Scene) {
  const x = Float32Array.from({ length: AGENTS + 1 }, (_, eid) => (lod === 'near' ? 0 : 500) + (eid % 30))
  return { x, y: new Float32Array(AGENTS + 1), tiers: [{ within: 40, every: 1 }, { every: 10 }] }
}

export default function run(scene: Scene): SceneResult {
  const world = createWorld()
  const ai = createBehaviorSystem(world, { lod: scene.lod && lodOf(scene) })
  const trees = treesOf(scene)
  for (let i = 0; i < AGENTS; i++) ai.attach(addEntity(world), trees[i % trees.length])
  ai.setFocus([{ x: 0, y: 0 }])

  function calmDownThenSoundAlarm(): void {
    for (let i = 0; i < 50; i++) ai.step()
    changeWorld()
    ai.broadcast('alarm')
  }
  const timing = time(
    { prepare: scene.alarm === 'sounded' ? calmDownThenSoundAlarm : changeWorld, step: () => ai.step() },
    scene.steps,
    scene.steps,
  )
  const allocation = allocationOf({ prepare: changeWorld, step: () => ai.step() }, 11)
  const inspector = inspect(ai)
  ai.step()
  const visits = trees
    .flatMap((tree) => [...inspector.countsOf(tree).visits])
    .reduce((sum, count) => sum + count)
  return { ...timing, allocation, visitsPerTick: visits / ai.due }
}
