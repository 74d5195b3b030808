import type { Node } from './definition/node.ts'
import { Population, type SystemState } from './system/agents/population.ts'
import { type CompileOptions, Tree } from './tree.ts'

export { type CompileOptions, Tree }

/** A tree, with the part of the system that runs it. */
export class RunnableTree<W = object> extends Tree<W> {
  createPopulation(id: number, system: SystemState): Population {
    return new Population(id, system)
  }
}

/** Checks a tree and lays it out as a node table. Throws a `TreeError` that gives the path of a faulty node. */
export const compile = <W extends object = object>(root: Node<W>, options: CompileOptions = {}): Tree<W> =>
  new RunnableTree(root, options)
