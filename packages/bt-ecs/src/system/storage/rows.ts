import { initialOf } from '../../definition/keys.ts'
import { IDLE, IndexedBy, type NodeTable } from '../../table/table.ts'
import type { Tree } from '../../tree.ts'
import { BoundColumns, boundColumns } from './bound-columns.ts'
import type { TreeComponent } from './components.ts'
import type { Entities } from './entities.ts'
import { grown, IntList, roomFor } from './int-list.ts'
import { type Column, createKeyColumns, grownColumn, readKey, writeKey } from './key-columns.ts'
import type { SharedKey, SharedKeys } from './shared-keys.ts'
import { Sleepers } from './sleepers.ts'

export const RowFlag = {
  Woken: 1,
  Pinned: 2,
  /** It is in `urgent`. */
  Listed: 4,
  /** It is in a queue of the budget's. */
  Queued: 8,
  /** Its entity was removed, rather than only detached. */
  Removed: 16,
} as const

/** Finds the rows of any agent of a system. */
export interface AgentLookup {
  readonly active: readonly Rows[]
  populationOf(eid: number): Rows | undefined
  rowOf(eid: number): number
}

/** The state of one tree's agents in one world: a row for each, which it keeps until it leaves. */
export class Rows {
  readonly entities: Entities
  component = {} as TreeComponent
  tree!: Tree<never>
  table!: NodeTable
  /** The columns that the table lists. Others hold on to this array, so it is changed in place. */
  readonly columns: Column[] = []
  /** How many agents there are. */
  size = 0
  /** Every agent's row is below this. */
  used = 0

  /** 0 in a row that has no agent. */
  entity = new Int32Array(0)
  /** Column 0: the root lane's running index. */
  running: Column = new Int16Array(0)
  lastTick = new Int32Array(0)
  random = new Int32Array(0)
  squad = new Uint16Array(0)
  flags = new Uint8Array(0)
  /** Which of `buckets` the row is in, and where. */
  bucket = new Uint16Array(0)
  place = new Int32Array(0)

  /** The rows of each phase of each tier, and last those that have yet to be given one. */
  buckets: IntList[] = []
  /** The rows that are woken or pinned. */
  readonly urgent = new IntList()
  /** The rows to tick in the current step, and how many of them have been. */
  readonly due = new IntList()
  ticked = 0
  readonly sleepers = new Sleepers(this)
  /** The latest step in which something changed that sleepers watch from outside: for anyone, for all, by squad. */
  lastSharedChange = 0
  #changedForAll = 0
  #changedBySquad = new Int32Array(0)
  /** By key: the squad or world key that it is. */
  sharedKeys: (SharedKey | undefined)[] = []

  /** Present if some key is bound to a column of the game's. */
  bound: BoundColumns | undefined = undefined

  /** The columns of the running indices. */
  lanes: number[] = []
  readonly #shared: SharedKeys
  readonly #free = new IntList()
  /** Rows that were given up while a list could still lead to them. */
  readonly #leaving = new IntList()
  #ownColumns: number[] = []
  /** The agent keys that do not begin as zeros. */
  #presetKeys: number[] = []

  constructor(entities: Entities, shared: SharedKeys) {
    this.entities = entities
    this.#shared = shared
  }

  /** Forgets every agent. */
  clear(): void {
    this.invalidateDue()
    this.clearSharedChanges()
    this.size = this.used = this.ticked = 0
    for (const list of this.#lists()) list.length = 0
    this.entity.fill(0)
    for (const column of this.#ownColumns) (this.columns[column] as Int32Array).fill(0)
  }

  /** Forgets every agent, and takes on the columns of `tree`, whose shared keys have been declared. */
  reset(tree: Tree<never>): void {
    const { table } = tree
    const { columns } = this
    this.tree = tree
    this.table = table
    this.clear()

    columns.length = 0
    for (const store of table.columns)
      columns.push(
        new (store === 'running' ? Int16Array : store === 'scratch' ? Float64Array : Int32Array)(0),
      )
    const foreign = new Set<number>()
    for (const { spec, column, indexedBy } of table.keys)
      for (const [part, own] of createKeyColumns(spec).entries()) {
        columns[column + part] = own
        if (indexedBy !== IndexedBy.Row) foreign.add(column + part)
      }
    this.#ownColumns = [...columns.keys()].filter((column) => !foreign.has(column))
    this.bound = table.keys.some(({ spec }) => spec.column) ? new BoundColumns(this) : undefined
    this.#presetKeys = table.keys.flatMap(({ spec, indexedBy }, key) =>
      indexedBy === IndexedBy.Row && (spec.type === 'opaque' || spec.initial !== undefined || spec.create)
        ? [key]
        : [],
    )
    this.lanes = this.#ownColumns.filter((column) => table.columns[column] === 'running')
    this.grow(this.entity.length)
    this.link()
  }

  /** Points at the current columns of the keys that are kept elsewhere. */
  link(): void {
    this.sharedKeys = this.table.keys.map(({ name, spec, column, isWatched }) => {
      const shared = this.#shared.find(name, spec)
      const columns = spec.column ? boundColumns(name, spec, this.entities.world) : shared?.columns
      if (columns) this.columns.splice(column, columns.length, ...columns)
      if (isWatched && shared?.watchers.includes(this) === false) shared.watchers.push(this)
      return shared
    })
  }

  /** Makes room for this many more agents at once. */
  reserve(count: number): void {
    const needed = this.used + count - this.#free.length
    if (needed > this.entity.length) this.grow(Math.max(needed, roomFor(this.entity.length)))
  }

  /** Gives an entity a row with nothing left in it. */
  add(eid: number): number {
    const isReused = this.#free.length > 0
    const row = isReused ? this.#free.items[--this.#free.length] : this.used++
    if (row === this.entity.length) this.grow(roomFor(row))
    this.size++
    this.entity[row] = eid
    this.flags[row] = 0
    const { columns, table } = this
    if (isReused) this.#wipe(row)
    this.bound?.cover(eid)
    for (const lane of this.lanes) columns[lane][row] = IDLE
    try {
      for (const key of this.#presetKeys) this.write(key, row, initialOf(table.keys[key].spec))
    } catch (error) {
      // The game's `create` has thrown.
      this.remove(row, false)
      throw error
    }
    return row
  }

  remove(row: number, isBusy: boolean): void {
    this.size--
    this.entity[row] = 0
    const mustWait = isBusy || this.flags[row] & RowFlag.Listed
    ;(mustWait ? this.#leaving : this.#free).push(row)
    // An opaque value must not be kept alive by a row that nobody has.
    for (const key of this.#presetKeys) {
      const { spec, column } = this.table.keys[key]
      if (spec.type === 'opaque') this.columns[column][row] = 0
    }
  }

  /** Frees the rows that were given up. No list may lead to them any more. */
  recycle(): void {
    this.#free.append(this.#leaving)
    this.#leaving.length = 0
  }

  /** Takes those who have left out of the due list, which a snapshot does too. */
  compactDue(): void {
    const { due, entity, ticked } = this
    if (this.#leaving.length === 0) return
    this.invalidateDue()
    let kept = 0
    for (let i = 0; i < due.length; i++) {
      if (entity[due.items[i]] !== 0) due.items[kept++] = due.items[i]
      else if (i < ticked) this.ticked--
    }
    due.length = kept
  }

  /** For when the last agent has left: a large crowd gives its memory back. */
  retire(): void {
    this.clear()
    if (this.entity.length <= 1024) return
    for (const list of this.#lists()) list.clear()
    this.grow(0)
  }

  /** Has the agent walk its tree in the next step. */
  wake(row: number): void {
    this.flags[row] |= RowFlag.Woken
    this.list(row)
  }

  /** Has the agent walk its tree whenever it is next due, which may be later in this step. */
  endSleep(row: number): void {
    if (this.table.alarm < 0) return
    this.columns[this.table.alarm][row] = 0
    this.sleepers.activate(this.place[row])
  }

  /** For before the due list is changed, or read as if nobody slept. */
  invalidateDue(): void {
    this.sleepers.activateAll()
    this.sleepers.isDueKept = false
  }

  /** Ends the sleep of a squad, or of everyone. It only notes the step, so many changes cost no more than one. */
  noteSharedChange(now: number, squad = -1): void {
    if (squad >= this.#changedBySquad.length)
      this.#changedBySquad = grown(this.#changedBySquad, roomFor(squad))
    if (squad < 0) this.#changedForAll = now
    else this.#changedBySquad[squad] = now
    this.lastSharedChange = now
    this.sleepers.activateAll()
  }

  /** Whether the agent's sleep was ended in that way, in the step `since` or after it. */
  hasSharedChange(row: number, since: number): boolean {
    if (this.lastSharedChange < since) return false
    const squad = this.squad[row]
    return (
      this.#changedForAll >= since ||
      (squad < this.#changedBySquad.length && this.#changedBySquad[squad] >= since)
    )
  }

  clearSharedChanges(): void {
    this.lastSharedChange = this.#changedForAll = 0
    this.#changedBySquad.fill(0)
  }

  list(row: number): void {
    if (!(this.flags[row] & RowFlag.Listed)) this.urgent.push(row)
    this.flags[row] |= RowFlag.Listed
  }

  /** Lists the agents that were only flagged as woken. Like `inOrder`, it goes by the buckets. */
  listWoken(): void {
    for (let bucket = 0; bucket < this.buckets.length; bucket++) {
      const { items, length } = this.buckets[bucket]
      for (let i = 0; i < length; i++) if (this.flags[items[i]] & RowFlag.Woken) this.list(items[i])
    }
  }

  /** Every agent's row. Restoring changes the numbers of rows but not this order, so whatever can be seen follows it. */
  inOrder(): Int32Array {
    const rows = new Int32Array(this.size)
    let count = 0
    for (const bucket of this.buckets) {
      rows.set(bucket.view(), count)
      count += bucket.length
    }
    return rows
  }

  /** Every agent, in that order. */
  agentsInOrder(): Int32Array {
    return this.inOrder().map((row) => this.entity[row])
  }

  read(key: number, row: number): unknown {
    const { spec, column } = this.table.keys[key]
    return readKey(spec, this.columns, column, this.indexOf(key, row), this.entities)
  }

  write(key: number, row: number, value: unknown): boolean {
    const { spec, column } = this.table.keys[key]
    return writeKey(spec, this.columns, column, this.indexOf(key, row), value, this.entities)
  }

  /** Where in its columns a key is for this agent. */
  indexOf(key: number, row: number): number {
    const by = this.table.keys[key].indexedBy
    if (by === IndexedBy.Row) return row
    if (by === IndexedBy.Squad) return this.squad[row]
    return by === IndexedBy.Entity ? this.entity[row] & this.entities.mask : 0
  }

  /** A column that nobody has written to takes no memory, so it is left that way. */
  #wipe(row: number): void {
    for (let i = 0; i < this.#ownColumns.length; i++) {
      const column = this.columns[this.#ownColumns[i]]
      if (!Object.is(column[row], 0)) column[row] = 0
    }
  }

  #lists(): IntList[] {
    return [...this.buckets, this.urgent, this.due, this.#free, this.#leaving]
  }

  protected grow(capacity: number): void {
    this.entity = grown(this.entity, capacity)
    this.lastTick = grown(this.lastTick, capacity)
    this.random = grown(this.random, capacity)
    this.squad = grown(this.squad, capacity)
    this.flags = grown(this.flags, capacity)
    this.bucket = grown(this.bucket, capacity)
    this.place = grown(this.place, capacity)
    const { columns, table } = this
    for (const column of this.#ownColumns) columns[column] = grownColumn(columns[column], capacity)
    this.running = columns[0]
    const of = (store: string) => columns.filter((_, column) => table.columns[column] === store)
    Object.assign(this.component, {
      entity: this.entity,
      running: of('running'),
      timers: of('timers'),
      cooldowns: of('cooldowns'),
      counters: of('counters'),
    })
  }
}
