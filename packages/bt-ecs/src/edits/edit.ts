import { childrenOf, IDLE, type Slot } from '../table/table.ts'
import { groupBy, type Match, matchTrees } from './match.ts'
import { type LaidOut, type Outline, outlineOf } from './outline.ts'

type Column = { [row: number]: number }

type Columns = readonly (Column | null)[]

/** A slot of the new tree, and the column that held it in the old one, or -1. */
interface Transfer {
  readonly slot: Slot
  readonly from: number
}

/** How one agent's state carries over from an old tree to a new one, which may also be the same. */
export class Edit<T extends LaidOut = LaidOut> {
  readonly from: Outline
  readonly to: Outline
  readonly tree: T
  readonly match: Match
  /** From a key's position in the old outline to its index in the new table. */
  readonly keys = new Map<number, number>()
  /** For each old node, the children that have a lane of their own. */
  readonly laneTops: number[][]
  readonly #lasting: Transfer[] = []
  /** By new node: the slots that mean something only while it is running. */
  readonly #whileRunning: Transfer[][]

  constructor(from: Outline, tree: T) {
    this.from = from
    this.to = outlineOf(tree)
    this.tree = tree
    this.match = matchTrees(from, this.to)
    this.laneTops = from.kinds.map((_, node) =>
      childrenOf(from.end, node).filter((child) => from.lane[child] !== from.lane[node]),
    )
    this.#matchKeys()
    this.#whileRunning = tree.nodes.map(() => [])
    const oldColumns = new Map(
      from.slots.map(({ node, name, column }) => [`${this.match.twin[node]} ${name}`, column]),
    )
    for (const slot of tree.table.slots) {
      const transfer = { slot, from: oldColumns.get(`${slot.node} ${slot.name}`) ?? -1 }
      if (!slot.lasting || slot.store === 'claims') this.#whileRunning[slot.node].push(transfer)
      else if (transfer.from >= 0) this.#lasting.push(transfer)
    }
  }

  /** The scratch slots of a new node, each with the column that an old node had for it. */
  scratchFor(old: number, node: number): Transfer[] {
    const columnOf = (name: string) =>
      this.from.slots.find((slot) => slot.node === old && slot.name === name)?.column ?? -1
    return this.#whileRunning[node].flatMap(({ slot }) =>
      slot.store === 'scratch' ? [{ slot, from: columnOf(slot.name) }] : [],
    )
  }

  /** Copies an agent's state, after its cuts, into a fresh row. */
  transfer(source: Columns, position: number, target: readonly Column[], row: number): void {
    for (const transfer of this.#lasting) this.#copy(transfer, source, position, target, row)
    this.#transferLane(0, source, position, target, row)
  }

  /** Keys go by their names and those of the subtrees around them; among uses of one subtree, by its top node. */
  #matchKeys(): void {
    const nameOf = ({ subtree, name }: Outline['keys'][number]) => JSON.stringify([subtree, name])
    const candidates = groupBy(this.to.keys, nameOf)
    for (const [name, olds] of groupBy(this.from.keys.entries(), ([, key]) => nameOf(key))) {
      const free = new Map(candidates.get(name)?.map(({ owner, key }) => [owner, key]))
      const take = (source: number, owner: number) => {
        if (!free.has(owner) || this.keys.has(source)) return
        this.keys.set(source, free.get(owner) as number)
        free.delete(owner)
      }
      for (const [source, { owner }] of olds) take(source, this.match.twin[owner])
      for (const [source] of olds) take(source, free.keys().next().value as number)
    }
  }

  #transferLane(
    top: number,
    source: Columns,
    position: number,
    target: readonly Column[],
    row: number,
  ): void {
    const { from, to, match } = this
    const running = (source[from.lane[top]] as Column)[position]
    if (running <= IDLE) {
      if (match.inPlace[top]) target[to.lane[match.twin[top]]][row] = running
      return
    }
    target[to.lane[match.twin[running]]][row] = match.twin[running]
    for (const child of this.laneTops[running]) this.#transferLane(child, source, position, target, row)
    for (let node = running; node >= top; node = from.parent[node])
      for (const transfer of this.#whileRunning[match.twin[node]] ?? [])
        this.#copy(transfer, source, position, target, row)
  }

  #copy(
    { slot, from }: Transfer,
    source: Columns,
    position: number,
    target: readonly Column[],
    row: number,
  ): void {
    const value = from < 0 ? slot.initial : (source[from] as Column)[position]
    if (slot.store !== 'places' || value === 0) target[slot.column][row] = value
    else {
      const place = this.match.twin[value]
      target[slot.column][row] = this.to.parent[place] === slot.node ? place : 0
    }
  }
}
