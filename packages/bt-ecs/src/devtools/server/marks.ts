import type { BehaviorSystem } from '../../behavior-system.ts'
import type { Tree } from '../../compile.ts'
import { phraseOf, within } from '../../inspect/format.ts'
import { type Inspector, labelOf } from '../../inspect/index.ts'
import type { Mark, Report } from '../protocol.ts'
import { FollowedNode, nameTrees } from './addresses.ts'

interface Followed<W> {
  readonly node: FollowedNode<W>
  readonly agent: number | undefined
  /** The agent's, so that the mark does not pass to a later entity with the same id. */
  readonly generation: number
}

/** The panel's breakpoints and its lit node, kept on their nodes and their agents whatever happens to those. */
export class Marks<W extends object> {
  readonly #system: BehaviorSystem<W>
  readonly #inspector: Inspector<W>
  readonly #hit: (eid: number, where: string) => void
  #followed = new Map<number, Followed<W>>()
  #breakpoints: readonly Mark[] = []
  #removals: (() => void)[] = []
  #armed = new Set<Tree<W>>()

  constructor(system: BehaviorSystem<W>, inspector: Inspector<W>, hit: (eid: number, where: string) => void) {
    this.#system = system
    this.#inspector = inspector
    this.#hit = hit
    inspector.onTree((tree) => this.#breakpoints.length && !this.#armed.has(tree) && this.#arm())
  }

  /** Takes these in place of all earlier marks, and says what has become of each. */
  set(
    breakpoints: readonly Mark[],
    highlight: Mark | undefined,
    trees: ReadonlyMap<string, Tree<W>>,
  ): Report['marks'] {
    const begin = (mark: Mark): Followed<W> => ({
      node: new FollowedNode(mark),
      agent: mark.agent,
      generation: mark.agent === undefined ? 0 : this.#system.entities.track(mark.agent),
    })
    const marks = highlight ? [...breakpoints, highlight] : breakpoints
    this.#followed = new Map(marks.map((mark) => [mark.id, this.#followed.get(mark.id) ?? begin(mark)]))
    this.#breakpoints = breakpoints
    this.#arm(trees)
    const stateOf = (followed: Followed<W>) => {
      if (followed.agent !== undefined && !this.#isFor(followed, followed.agent)) return 'gone'
      const { tree, node = -1 } = followed.node.findIn(trees) ?? {}
      return tree ? { path: tree.paths[node], label: labelOf(tree, node) } : 'lost'
    }
    return new Map([...this.#followed].map(([id, followed]) => [id, stateOf(followed)]))
  }

  agentsIn({ id }: Mark, trees: ReadonlyMap<string, Tree<W>>): Int32Array {
    const found = this.#followed.get(id)?.node.findIn(trees)
    return Int32Array.from(found ? this.#inspector.agentsIn(found.tree, found.node) : [])
  }

  dispose(): void {
    this.set([], undefined, new Map())
    this.#inspector.onTree(undefined)
  }

  #isFor({ agent, generation }: Followed<W>, eid: number): boolean {
    return agent === undefined || (eid !== 0 && this.#system.entities.resolve(agent, generation) === eid)
  }

  #arm(trees: ReadonlyMap<string, Tree<W>> = nameTrees(this.#inspector.trees())): void {
    for (const remove of this.#removals) remove()
    this.#armed = new Set(trees.values())
    this.#removals = this.#breakpoints.flatMap(({ id }) => {
      const followed = this.#followed.get(id) as Followed<W>
      const found = followed.node.findIn(trees)
      if (!found) return []
      const { tree, node } = found
      const where =
        phraseOf(tree, node) +
        (tree.table.end[node] > node + 1 && tree.nodes[node].name ? '' : within(tree, node))
      return this.#inspector.onEnter(tree, node, (eid) => this.#isFor(followed, eid) && this.#hit(eid, where))
    })
  }
}
