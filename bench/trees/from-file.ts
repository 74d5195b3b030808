import { addEntity, createWorld } from 'bitecs'
import { compile, createBehaviorSystem, type Tree } from 'bt-ecs'
import { type Format, leavesOf, loadTree, printTree } from 'bt-ecs/formats'
import { allocationOf, type Timing, time } from '../harness/timing.ts'
import { AGENTS, changeWorld, checksum } from './game.ts'
import { randomTree } from './random-trees.ts'
import { soldier } from './soldiers.ts'

export interface Job {
  /** A random tree of this many nodes. Default: the soldier. */
  readonly nodes?: number
  /** The tree is printed in this form and loaded again. Default: it runs as the builders made it. */
  readonly format?: Format
  readonly steps: number
}

export interface Result extends Timing {
  readonly nodes: number
  readonly checksum: string
  readonly allocation: number
}

function treeOf({ nodes, format }: Job): Tree {
  const built = nodes
    ? compile(randomTree(1, nodes))
    : compile(soldier.tree, { blackboard: soldier.blackboard })
  if (!format) return built
  return loadTree(printTree(built, format), { leaves: leavesOf(built), blackboard: built.blackboard })
}

export default function run(job: Job): Result {
  const tree = treeOf(job)
  const ai = createBehaviorSystem(createWorld())
  for (let i = 0; i < AGENTS; i++) ai.attach(addEntity(ai.world), tree)
  const work = { prepare: changeWorld, step: () => ai.step() }
  const timing = time(work, job.steps, job.steps)
  return { ...timing, nodes: tree.nodes.length, checksum: checksum(), allocation: allocationOf(work) }
}
