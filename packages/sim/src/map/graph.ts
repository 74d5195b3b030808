import { withRoom } from '../math/columns.ts'

export const NO_LINK = -1

/**
 * Nodes joined by edges, which can come and go. A link is an edge crossed one way: `2 * edge` leads into its
 * first node, and `2 * edge + 1` into its second. Numbers are reused, and so depend on past edits. The order of
 * a node's links does not, so a search goes the same way on a map that has been restored.
 */
export class Graph {
  /** Every node and edge is below these. */
  nodeLimit = 0
  edgeLimit = 0
  /** The node that each link leads into. */
  into = new Int32Array(0)
  /** The links out of a node are its `firstLink` and then each `nextLink`, until `NO_LINK`. */
  firstLink = new Int32Array(0)
  nextLink = new Int32Array(0)
  /** By edge: those of a higher rank come first. */
  rank = new Int32Array(0)
  readonly #freeNodes: number[] = []
  readonly #freeEdges: number[] = []

  get edgeCount(): number {
    return this.edgeLimit - this.#freeEdges.length
  }

  /** The nodes that share an edge with one. */
  neighboursOf(node: number): number[] {
    const nodes = []
    for (let link = this.firstLink[node]; link >= 0; link = this.nextLink[link]) nodes.push(this.into[link])
    return nodes
  }

  protected addNode(): number {
    const node = this.#freeNodes.pop() ?? this.nodeLimit++
    this.firstLink = withRoom(this.firstLink, this.nodeLimit)
    this.firstLink[node] = NO_LINK
    return node
  }

  protected removeNode(node: number): void {
    while (this.firstLink[node] >= 0) {
      this.#freeEdges.push(this.firstLink[node] >> 1)
      this.#cut(this.firstLink[node] >> 1)
    }
    this.#freeNodes.push(node)
  }

  /** An edge that `isLast` comes after all that there are. */
  protected addEdge(first: number, second: number, rank: number, isLast = false): number {
    const edge = (isLast ? undefined : this.#freeEdges.pop()) ?? this.edgeLimit++
    this.rank = withRoom(this.rank, this.edgeLimit)
    this.into = withRoom(this.into, 2 * this.edgeLimit)
    this.nextLink = withRoom(this.nextLink, 2 * this.edgeLimit)
    this.rank[edge] = rank
    this.into[2 * edge] = first
    this.into[2 * edge + 1] = second
    for (let link = 2 * edge; link < 2 * edge + 2; link++) {
      const node = this.into[link ^ 1]
      let before = NO_LINK
      let after = this.firstLink[node]
      for (; after >= 0 && this.rank[after >> 1] > rank; after = this.nextLink[after]) before = after
      this.nextLink[link] = after
      this.#chain(node, before, link)
    }
    return edge
  }

  /** Removes the edges from one on, all of which were added as the last. */
  protected truncateEdges(limit: number): void {
    while (this.edgeLimit > limit) this.#cut(--this.edgeLimit)
  }

  #cut(edge: number): void {
    for (let link = 2 * edge; link < 2 * edge + 2; link++) {
      const node = this.into[link ^ 1]
      let before = NO_LINK
      for (let at = this.firstLink[node]; at !== link; at = this.nextLink[at]) before = at
      this.#chain(node, before, this.nextLink[link])
    }
  }

  #chain(node: number, before: number, link: number): void {
    if (before === NO_LINK) this.firstLink[node] = link
    else this.nextLink[before] = link
  }
}
