import { mustBe } from '../../definition/errors.ts'
import { AgentError, type ErrorQueue } from '../errors.ts'
import type { AgentComponent } from '../storage/components.ts'
import { IntList } from '../storage/int-list.ts'
import { type AgentLookup, RowFlag, type Rows } from '../storage/rows.ts'
import { Buckets } from './buckets.ts'
import type { Budget } from './budget.ts'
import type { Lod } from './lod.ts'

const URGENT = RowFlag.Woken | RowFlag.Pinned

/** Agents attached together share a bucket in runs of up to this many, so their data is read in order. */
const LONGEST_RUN = 1024
/** More changes of tier than this in a step are a great spawn or a camera cut, and their list is not kept. */
const MOST_CHANGES = 2 ** 17

/** Decides who is ticked in a step, at a cost that follows their number rather than everyone's. */
export class Schedule {
  readonly lod: Lod
  readonly buckets: Buckets
  readonly budget: Budget | undefined
  /** Every agent is due in every step. */
  readonly #isAllDue: boolean
  readonly #agents: AgentComponent
  readonly #entityMask: number
  readonly #errors: ErrorQueue
  /** For each tier, while arrivals are placed: how many are left, the current run's bucket and its rest. */
  readonly #waiting: Int32Array
  readonly #runBucket: Int32Array
  readonly #runLeft: Int32Array
  readonly #copy = new IntList()
  /** The entities whose tier `lod.onTier` has yet to hear of. */
  readonly #changed = new IntList()
  /** The entities that were found to have no position in this step. */
  readonly #unplaced = new Set<number>()

  constructor(
    lod: Lod,
    budget: Budget | undefined,
    agents: AgentComponent,
    entityMask: number,
    errors: ErrorQueue,
  ) {
    this.lod = lod
    this.buckets = new Buckets(lod.periods)
    this.budget = budget
    this.#isAllDue = !budget && this.buckets.arrivals === 1
    this.#agents = agents
    this.#entityMask = entityMask
    this.#errors = errors
    this.#waiting = new Int32Array(lod.periods.length)
    this.#runBucket = this.#waiting.slice()
    this.#runLeft = this.#waiting.slice()
  }

  /** Fills every population's due list. */
  plan(populations: readonly Rows[], step: number, now: number): void {
    const { buckets } = this
    const count = populations.length
    const hasTiers = buckets.periods.length > 1
    buckets.turnTo(step)
    if (this.#unplaced.size > 0) this.#unplaced.clear()
    if (this.lod.beginStep() && hasTiers) for (let i = 0; i < count; i++) this.#promoteAll(populations[i])
    if (buckets.load[buckets.arrivals] > 0) for (let i = 0; i < count; i++) this.#admit(populations[i])

    let urgent = 0
    for (let i = 0; i < count; i++) urgent += this.#collect(populations[i])
    this.budget?.serve(step, now, urgent)
    for (let i = 0; i < count; i++) settleUrgent(populations[i])
    if (this.#isAllDue) for (let i = 0; i < count; i++) populations[i].sleepers.plan(now)

    // Without a focus, everyone was made near when they arrived or when it was taken away.
    const mayChange = hasTiers && (this.lod.settled.length > 0 || this.lod.custom !== undefined)
    if (mayChange) for (let i = 0; i < count; i++) this.#review(populations[i])
    for (let tier = 0; tier < buckets.periods.length; tier++) this.#even(populations, tier)
  }

  /** Calls `lod.onTier`. It waits until the plan is made, so that the game may do there whatever it does in a leaf. */
  reportTiers(lookup: AgentLookup): void {
    const { buckets } = this
    const { items, length } = this.#changed
    this.#changed.clear(MOST_CHANGES)
    for (let i = 0; i < length; i++) {
      const agents = lookup.populationOf(items[i])
      if (!agents) continue
      const bucket = agents.bucket[lookup.rowOf(items[i])]
      try {
        if (bucket !== buckets.arrivals) this.lod.onTier?.(items[i], buckets.tierOf[bucket])
      } catch (error) {
        this.#errors.add(new AgentError(items[i], agents.tree.name, 'lod.onTier', error))
      }
    }
  }

  put(agents: Rows, row: number, bucket: number): void {
    this.buckets.insert(agents, row, bucket)
    this.#agents.tier[agents.entity[row] & this.#entityMask] =
      bucket === this.buckets.arrivals ? 0 : this.buckets.tierOf[bucket]
  }

  remove(agents: Rows, row: number): void {
    this.buckets.remove(agents, row)
    this.budget?.withdraw(agents, row)
  }

  /** Moves an agent to the emptiest bucket of a tier, which may be the one that it is in. */
  #move(agents: Rows, row: number, tier: number): void {
    const bucket = this.buckets.lightest(tier)
    const isChange = tier !== this.buckets.tierOf[agents.bucket[row]]
    this.buckets.remove(agents, row)
    this.put(agents, row, bucket)
    if (isChange) this.#noteChange(agents.entity[row])
  }

  #tierFor(agents: Rows, row: number, current: number): number {
    if (agents.flags[row] & RowFlag.Pinned) return 0
    const eid = agents.entity[row]
    if (this.lod.lacksPosition(eid & this.#entityMask)) this.#reportNoPosition(agents, eid)
    const byDistance = this.lod.byDistance(eid & this.#entityMask, current)
    return this.lod.custom ? this.#askGame(agents, eid, byDistance) : byDistance
  }

  /** Arrivals are placed and then reviewed in one step, and are reported once. */
  #reportNoPosition(agents: Rows, eid: number): void {
    if (this.#unplaced.size === this.#unplaced.add(eid).size) return
    const cause = new RangeError('the position columns are too short to hold this entity')
    this.#errors.add(new AgentError(eid, agents.tree.name, 'lod', cause))
  }

  #noteChange(eid: number): void {
    if (this.lod.onTier) this.#changed.push(eid)
  }

  #askGame(agents: Rows, eid: number, byDistance: number): number {
    const last = this.buckets.periods.length - 1
    try {
      const tier = this.lod.custom?.(eid, byDistance) as number
      if (Number.isInteger(tier) && tier >= 0 && tier <= last) return tier
      throw new RangeError(mustBe('the tier', `a whole number from 0 to ${last}`, tier))
    } catch (error) {
      this.#errors.add(new AgentError(eid, agents.tree.name, 'lod.tier', error))
      return byDistance
    }
  }

  #admit(agents: Rows): void {
    const { buckets } = this
    const arrivals = agents.buckets[buckets.arrivals]
    this.#findTiers(agents, arrivals)
    this.#spread(agents, arrivals)
    buckets.load[buckets.arrivals] -= arrivals.length
    arrivals.clear()
  }

  /** Until a row is inserted its place is unused, so that holds its tier. */
  #findTiers(agents: Rows, { items, length }: IntList): void {
    const { buckets } = this
    for (let i = 0; i < length; i++) {
      agents.place[items[i]] = this.#tierFor(agents, items[i], buckets.tierOf[buckets.arrivals])
      this.#waiting[agents.place[items[i]]]++
    }
  }

  #spread(agents: Rows, { items, length }: IntList): void {
    const { buckets } = this
    if (this.lod.onTier) this.#changed.reserve(length)
    for (let bucket = 0; length > LONGEST_RUN && bucket < buckets.arrivals; bucket++) {
      const tier = buckets.tierOf[bucket]
      agents.buckets[bucket].reserve(Math.ceil(this.#waiting[tier] / buckets.periods[tier]))
    }
    for (let i = 0; i < length; i++) {
      const tier = agents.place[items[i]]
      if (this.#runLeft[tier] === 0) {
        // Runs shorten toward the end, so that the buckets come out level.
        this.#runLeft[tier] = Math.max(
          1,
          Math.min(LONGEST_RUN, this.#waiting[tier] / (2 * buckets.periods[tier])),
        )
        this.#runBucket[tier] = buckets.lightest(tier)
      }
      this.#runLeft[tier]--
      this.#waiting[tier]--
      this.put(agents, items[i], this.#runBucket[tier])
      this.#noteChange(agents.entity[items[i]])
    }
  }

  /** After a jump of the focus, those who are suddenly near cannot be left until they are due. */
  #promoteAll(agents: Rows): void {
    const { buckets } = this
    const copy = this.#copy
    for (let bucket = buckets.periods[0]; bucket < buckets.arrivals; bucket++) {
      copy.length = 0
      copy.append(agents.buckets[bucket])
      for (let i = 0; i < copy.length; i++) {
        const tier = this.#tierFor(agents, copy.items[i], buckets.tierOf[bucket])
        if (tier < buckets.tierOf[bucket]) this.#move(agents, copy.items[i], tier)
      }
    }
  }

  /** Lists the due agents, or queues them for the budget. Returns how many it listed. */
  #collect(agents: Rows): number {
    const { buckets, budget } = this
    const { due, urgent, flags, sleepers } = agents
    agents.ticked = 0
    if (sleepers.isDueKept) return due.length
    sleepers.isDueKept = this.#isAllDue
    due.length = 0
    for (let tier = 0; tier < buckets.due.length; tier++) {
      const list = agents.buckets[buckets.due[tier]]
      if (!budget) due.append(list)
      else
        for (let i = 0; i < list.length; i++)
          if (!(flags[list.items[i]] & URGENT)) budget.enqueue(agents, list.items[i], tier)
    }
    for (let i = 0; i < urgent.length; i++) {
      const row = urgent.items[i]
      if (agents.entity[row] === 0 || !(flags[row] & URGENT)) continue
      budget?.withdraw(agents, row)
      if (budget || !buckets.isDue(agents.bucket[row])) due.push(row)
    }
    return due.length
  }

  /** Moves the due agents that have crossed a border. */
  #review(agents: Rows): void {
    const { buckets } = this
    const { items, length } = agents.due
    for (let i = 0; i < length; i++) {
      const current = buckets.tierOf[agents.bucket[items[i]]]
      const tier = this.#tierFor(agents, items[i], current)
      if (tier !== current) this.#move(agents, items[i], tier)
    }
  }

  /** Removals leave buckets uneven. An agent moved out of the due one is ticked early, never late. */
  #even(populations: readonly Rows[], tier: number): void {
    const { buckets } = this
    let surplus = buckets.surplus(tier)
    for (let i = 0; i < populations.length && surplus > 0; i++) {
      const list = populations[i].buckets[buckets.due[tier]]
      for (; list.length > 0 && surplus > 0; surplus--)
        this.#move(populations[i], list.items[list.length - 1], tier)
    }
  }
}

/** Ends the sleep of the woken, and leaves only the pinned in the urgent list. */
function settleUrgent(agents: Rows): void {
  const { urgent, flags } = agents
  let kept = 0
  for (let i = 0; i < urgent.length; i++) {
    const row = urgent.items[i]
    if (flags[row] & RowFlag.Woken) agents.endSleep(row)
    const stays = flags[row] & RowFlag.Pinned && agents.entity[row] !== 0
    flags[row] &= stays ? ~RowFlag.Woken : ~(RowFlag.Woken | RowFlag.Listed)
    if (stays) urgent.items[kept++] = row
  }
  urgent.length = kept
  agents.recycle()
}
