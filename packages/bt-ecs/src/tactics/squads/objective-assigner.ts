import { mustBe, show } from '../../definition/errors.ts'
import type { Population } from '../../system/agents/population.ts'
import { grown, IntList } from '../../system/storage/int-list.ts'

/** One objective as it is compiled. They are listed with children before their parent, which is their priority. */
export interface CompiledObjective {
  readonly name: string
  /** The position of its parent, or -1. */
  readonly parent: number
  /** The choice that its squads' key gets, or nothing for a group. */
  readonly choice: string | undefined
  readonly latch: 'on' | 'off' | undefined
  readonly once: boolean
  readonly atLeast: number
  readonly maxSquads: number
  /** Slots: some of `Mark`, and how many members have been lost in it. */
  readonly marks: number
  readonly lost: number
}

/** An `objectives` node as it is compiled. */
export interface CompiledObjectives {
  readonly node: number
  readonly objectives: readonly CompiledObjective[]
  readonly squads: ReadonlySet<number> | undefined
  readonly none: string
  readonly inertia: number
  /** Squad keys: the squad's objective, its strength when it was last given one, who gave it, and by which node. */
  readonly into: number
  readonly strength: number
  readonly commander: number
  readonly post: number
}

export const Mark = { Open: 1, WasTrue: 2, Shut: 4, WasHeld: 8, Exhausted: 16 } as const

const NONE = -1

/**
 * Gives squads their objectives. Generated code calls `listSquads`, fills in what the game's conditions say, and calls
 * `assign`. Everything is worked out afresh each time, so squads move up and fall back by one rule.
 */
export class ObjectiveAssigner {
  readonly compiled: CompiledObjectives
  /** The squads that have members, or had some last time, in ascending order. */
  readonly squads = new IntList()
  /** By position among those. A strength begins as the number of members. */
  strength = new Float64Array(0)
  isOurs = new Uint8Array(0)
  /** For each of them, how well it suits each objective. It is 0 if the objective's filter refuses it. */
  fit = new Float64Array(0)
  // By objective.
  readonly isTrue: Uint8Array
  readonly capacity: Float64Array
  readonly losses: Float64Array
  readonly #load: Float64Array
  readonly #held: Int32Array
  readonly #agents: Population
  readonly #byChoice: ReadonlyMap<string | undefined, number>
  #members = new Int32Array(0)
  #before = new Int32Array(0)
  #after = new Int32Array(0)
  readonly #queue: number[] = []
  #filling = 0

  constructor(agents: Population, compiled: CompiledObjectives) {
    const { length } = compiled.objectives
    this.compiled = compiled
    this.#agents = agents
    this.#byChoice = new Map(compiled.objectives.map(({ choice }, objective) => [choice, objective]))
    this.isTrue = new Uint8Array(length)
    this.capacity = new Float64Array(length)
    this.losses = new Float64Array(length)
    this.#load = new Float64Array(length)
    this.#held = new Int32Array(length)
  }

  /** Lists the squads, and counts their members. The commander is not one. */
  listSquads(row: number): void {
    const { active } = this.#agents.system
    const last = this.#keyColumn(this.compiled.strength)
    if (this.#members.length < last.length) this.#makeRoom(last.length)
    const members = this.#members.fill(0)
    for (let i = 0; i < active.length; i++) {
      const { entity, squad, used } = active[i]
      for (let each = 0; each < used; each++) if (entity[each] !== 0) members[squad[each]]++
    }
    members[this.#agents.squad[row]]--
    this.squads.length = 0
    for (let squad = 0; squad < last.length; squad++)
      if ((members[squad] > 0 || last[squad] > 0) && (this.compiled.squads?.has(squad) ?? squad !== 0))
        this.strength[this.squads.push(squad)] = members[squad]
    const needed = this.squads.length * this.isTrue.length
    if (this.fit.length < needed) this.fit = new Float64Array(2 * needed)
  }

  assign(row: number): void {
    const { objectives } = this.compiled
    this.#countLosses(row)
    // Parents come last, and a child is open only within an open parent.
    for (let objective = objectives.length - 1; objective >= 0; objective--) this.#open(objective, row)
    this.#load.fill(0)
    this.#held.fill(0)
    for (let objective = 0; objective < objectives.length; objective++)
      if (
        objectives[objective].choice !== undefined &&
        this.slot(objectives[objective].marks)[row] & Mark.Open
      )
        this.#fill(objective)
    for (let objective = 0; objective < objectives.length; objective++)
      if (this.#held[objective] > 0) this.slot(objectives[objective].marks)[row] |= Mark.WasHeld
      else if (objectives[objective].once && this.slot(objectives[objective].marks)[row] & Mark.WasHeld)
        this.slot(objectives[objective].marks)[row] |= Mark.Shut
    this.#writeKeys(row)
  }

  slot(slot: number) {
    return this.#agents.columns[this.#agents.table.slots[slot].column]
  }

  /** The objective that a squad was last given by this commander, or -1. */
  objectiveOf(squad: number, row: number): number {
    const { into } = this.compiled
    if (this.#commanderOf(squad) !== this.#agents.entity[row] || this.#servesAnother(squad, row)) return NONE
    const choice = this.#agents.table.keys[into].spec.values?.[this.#keyColumn(into)[squad]]
    return this.#byChoice.get(choice) ?? NONE
  }

  lastStrengths(): ArrayLike<number> {
    return this.#keyColumn(this.compiled.strength)
  }

  #commanderOf(squad: number): number {
    const { columns, table, entities } = this.#agents
    const { column } = table.keys[this.compiled.commander]
    return entities.resolve(columns[column][squad], columns[column + 1][squad])
  }

  /** Whether a squad has an objective from another commander, or another node of this one's, still at work. */
  #servesAnother(squad: number, row: number): boolean {
    const { system, entity } = this.#agents
    const other = this.#commanderOf(squad)
    if (other === 0 || this.#keyColumn(this.compiled.into)[squad] === 0) return false
    const theirs = system.populationOf(other) as Population | undefined
    for (let i = 0; theirs && i < theirs.helpers.length; i++) {
      const helper = theirs.helpers[i]
      if (!(helper instanceof ObjectiveAssigner && helper.#commands(system.rowOf(other), this.#intoName)))
        continue
      if (other !== entity[row]) return true
      if (helper !== this && helper.compiled.node === this.#keyColumn(this.compiled.post)[squad]) return true
    }
    return false
  }

  get #intoName(): string {
    return this.#agents.table.keys[this.compiled.into].name
  }

  /** Whether an agent is running this node, and gives its orders through a key of that name. */
  #commands(row: number, into: string): boolean {
    const { node } = this.compiled
    return this.#intoName === into && this.#agents.columns[this.#agents.table.lane[node]][row] === node
  }

  #keyColumn(key: number) {
    return this.#agents.columns[this.#agents.table.keys[key].column]
  }

  #makeRoom(squads: number): void {
    this.#members = grown(this.#members, squads)
    this.strength = grown(this.strength, squads)
    this.isOurs = grown(this.isOurs, squads)
    this.#before = grown(this.#before, squads)
    this.#after = grown(this.#after, squads)
  }

  #countLosses(row: number): void {
    const { objectives } = this.compiled
    const last = this.lastStrengths()
    for (let i = 0; i < this.squads.length; i++) {
      const squad = this.squads.items[i]
      if (this.isOurs[i] && this.#servesAnother(squad, row)) this.isOurs[i] = 0
      if (this.isOurs[i] && !(this.strength[i] >= 0))
        throw new RangeError(mustBe(`the strength of squad ${squad}`, 'at least 0', this.strength[i]))
      if (this.#members[squad] === 0) this.strength[i] = 0
      else if (!this.isOurs[i]) this.strength[i] = last[squad]
      this.#before[i] = this.objectiveOf(squad, row)
      this.#after[i] = NONE
      for (let objective = this.#before[i]; objective !== NONE; objective = objectives[objective].parent)
        this.slot(objectives[objective].lost)[row] += Math.max(last[squad] - this.strength[i], 0)
    }
  }

  #open(objective: number, row: number): void {
    const { objectives } = this.compiled
    const { name, parent, latch, lost } = objectives[objective]
    const column = this.slot(objectives[objective].marks)
    let marks = column[row] & ~Mark.Open
    if (!(this.capacity[objective] >= 0))
      throw new RangeError(
        mustBe(`the capacity of objective ${show(name)}`, 'at least 0', this.capacity[objective]),
      )
    if (this.slot(lost)[row] > 0 && this.slot(lost)[row] >= this.losses[objective]) marks |= Mark.Exhausted
    if (this.isTrue[objective]) marks |= Mark.WasTrue
    else if (latch === 'off' && marks & Mark.WasTrue) marks |= Mark.Shut
    const isTrue = this.isTrue[objective] || (latch === 'on' && marks & Mark.WasTrue)
    const isWithinOpen = parent === NONE || this.slot(objectives[parent].marks)[row] & Mark.Open
    if (isTrue && isWithinOpen && !(marks & (Mark.Shut | Mark.Exhausted))) marks |= Mark.Open
    column[row] = marks
  }

  /** Gives an objective the best suited of the squads that are left, for as long as they fit. */
  #fill(objective: number): void {
    const queue = this.#queue
    let count = 0
    for (let i = 0; i < this.squads.length; i++)
      if (this.isOurs[i] && this.#after[i] === NONE && this.strength[i] > 0 && this.#isEligible(i, objective))
        queue[count++] = i
    queue.length = count
    this.#filling = objective
    queue.sort(this.#bySuitability)
    let strength = 0
    for (let i = 0; i < count; i++) {
      if (!this.#hasRoom(objective, queue[i])) continue
      this.#move(queue[i], objective, 1)
      strength += this.strength[queue[i]]
    }
    if (strength >= this.compiled.objectives[objective].atLeast) return
    for (let i = 0; i < count; i++)
      if (this.#after[queue[i]] === objective) this.#move(queue[i], objective, -1)
  }

  #isEligible(squad: number, objective: number): boolean {
    const { objectives } = this.compiled
    for (let each = objective; each !== NONE; each = objectives[each].parent)
      if (!(this.fit[squad * objectives.length + each] > 0)) return false
    return true
  }

  /** Among equals, those who are there stay, and then the lowest number goes. */
  readonly #bySuitability = (a: number, b: number): number => {
    const objective = this.#filling
    const { objectives, inertia } = this.compiled
    const isThere = Number(this.#before[a] === objective)
    const isOtherThere = Number(this.#before[b] === objective)
    const fit = this.fit[a * objectives.length + objective] * (1 + inertia * isThere)
    const other = this.fit[b * objectives.length + objective] * (1 + inertia * isOtherThere)
    return fit > other ? -1 : fit < other ? 1 : isOtherThere - isThere || a - b
  }

  #hasRoom(objective: number, squad: number): boolean {
    const { objectives } = this.compiled
    for (let each = objective; each !== NONE; each = objectives[each].parent)
      if (
        this.#held[each] >= objectives[each].maxSquads ||
        this.#load[each] + this.strength[squad] > this.capacity[each]
      )
        return false
    return true
  }

  /** Puts a squad into an objective and those round it, or with -1 takes it out. */
  #move(squad: number, objective: number, sign: number): void {
    this.#after[squad] = sign > 0 ? objective : NONE
    for (let each = objective; each !== NONE; each = this.compiled.objectives[each].parent) {
      this.#held[each] += sign
      this.#load[each] += sign * this.strength[squad]
    }
  }

  /** Writes each squad's key as one of its members would, which ends the sleep of those who watch it. */
  #writeKeys(row: number): void {
    const { node, into, strength, commander, post, objectives, none } = this.compiled
    const agents = this.#agents
    const own = agents.squad[row]
    for (let i = 0; i < this.squads.length; i++) {
      // A squad that has left this command loses its order.
      if (!this.isOurs[i] && this.#before[i] === NONE) continue
      agents.squad[row] = this.squads.items[i]
      this.#keyColumn(strength)[this.squads.items[i]] = this.strength[i]
      this.#keyColumn(post)[this.squads.items[i]] = node
      agents.write(commander, row, agents.entity[row])
      agents.write(into, row, this.#after[i] === NONE ? none : objectives[this.#after[i]].choice)
    }
    agents.squad[row] = own
  }
}
