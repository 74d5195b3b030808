import type { Node } from './definition/node.ts'
import { type Commons, Population } from './system/agents/population.ts'
import { type CompileOptions, Tree } from './tree.ts'

export { type CompileOptions, Tree }

/** A tree, with the part of the system that runs it. */
export class RunnableTree<W = object> extends Tree<W> {
  createPopulation(id: number, commons: Commons): Population {
    return new Population(id, commons)
  }
}

/** Checks a tree and lays it out as a node table. Throws a `TreeError` that gives the path of a faulty node. */
export const compile = <W extends object = object>(root: Node<W>, options: CompileOptions = {}): Tree<W> =>
  new RunnableTree(root, options)
