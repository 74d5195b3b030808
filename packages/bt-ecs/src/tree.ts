import { Compiled, DEFAULT_NAME } from './compiled.ts'
import { checkFields, type Fail, mustBe, TreeError } from './definition/errors.ts'
import type { Schema } from './definition/keys.ts'
import type { AnyNode, Node } from './definition/node.ts'
import { Edit } from './edits/edit.ts'
import { leavesOf } from './edits/match.ts'
import { type Outline, outlineOf } from './edits/outline.ts'
import { buildTable } from './table/build.ts'
import type { NodeTable } from './table/table.ts'
import { generateSource } from './tick/generate.ts'
import { identityOf } from './tick/identity.ts'
import type { TickFactory, TickProgram } from './tick/runtime.ts'

/** What `compile` takes beside the root. */
export interface CompileOptions {
  /** Shown in errors. A snapshot finds an edited tree by this name. Default `'tree'`. */
  name?: string
  /** The keys that the tree's nodes may use. */
  blackboard?: Schema
  /** Tick functions built ahead of time, for pages that forbid `eval`. */
  prebuilt?: Readonly<Record<string, TickFactory>>
}

/** A compiled tree. It holds no agent's state, so any number of agents and worlds can share it. */
export abstract class Tree<W = object> extends Compiled {
  readonly name: string
  /** The definition that it was compiled from. */
  readonly root: Node<W>
  readonly blackboard: Schema
  readonly table: NodeTable
  /** For each row of the table, the node that it came from. */
  readonly nodes: readonly AnyNode[]
  /** For each row of the table, the way to it from the root. */
  readonly paths: readonly string[]
  /** Told of each system that takes the tree on. The Vite plugin uses it to find the agents to reload. @internal */
  onUse: ((system: object) => void) | undefined
  #outline: Outline | undefined
  readonly #prebuilt: CompileOptions['prebuilt']
  readonly #programs: TickProgram[] = []

  constructor(root: Node<W>, options: CompileOptions) {
    super()
    const fail: Fail = (problem) => {
      throw new TreeError('compile', problem)
    }
    checkFields(options, ['name', 'blackboard', 'prebuilt'], 'option', fail)
    const { name = DEFAULT_NAME, blackboard = {}, prebuilt } = options
    if (typeof name !== 'string') fail(mustBe('name', 'text', name))
    if (typeof blackboard !== 'object' || !blackboard)
      fail(mustBe('blackboard', 'an object of keys', blackboard))
    const { table, nodes, paths } = buildTable(root, blackboard)
    this.name = name
    this.root = root
    this.blackboard = blackboard
    this.table = table
    this.nodes = nodes
    this.paths = paths
    this.#prebuilt = prebuilt
  }

  /** The agents of this tree in one system. It comes from here so that a crowd with no trees does not ship it. @internal */
  abstract createPopulation(id: number, system: never): object

  /** The generated functions, made when they are first needed. @internal */
  program(traced: boolean): TickProgram {
    this.#programs[+traced] ??= this.#factory(traced)(this.table.values)
    return this.#programs[+traced]
  }

  /** What a snapshot keeps of the tree, to find its nodes again in an edited one. @internal */
  outline(): Outline {
    this.#outline ??= outlineOf(this)
    return this.#outline
  }

  /** How the state of an earlier tree carries over into this one. @internal */
  editFrom(earlier: Outline): Edit<this> {
    return new Edit(earlier, this)
  }

  /** Whether an earlier tree without a name could have been this one. @internal */
  sharesLeafWith(earlier: Outline): boolean {
    const leaves = leavesOf(earlier, 0)
    return [...leavesOf(this.outline(), 0)].some((leaf) => leaves.has(leaf))
  }

  #factory(traced: boolean): TickFactory {
    const prebuilt = this.#prebuilt?.[identityOf(this.table, traced)]
    if (prebuilt) return prebuilt
    const source = generateSource(this.table, traced)
    try {
      // Engines share what they learn about equal sources, which would mix up trees of one shape.
      return new Function(
        'values',
        `${source}\n// ${Math.random()}\n//# sourceURL=bt-ecs/tree-of-${this.nodes.length}-nodes.js`,
      ) as TickFactory
    } catch (cause) {
      if (!(cause instanceof EvalError)) throw cause
      const remedy = 'build it ahead of time with "bt-ecs compile", or the Vite plugin\'s option "prebuilt"'
      throw new Error(`This page forbids eval, so tree "${this.name}" cannot be compiled here: ${remedy}.`, {
        cause,
      })
    }
  }
}
