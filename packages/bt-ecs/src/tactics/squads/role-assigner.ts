import { mustBe, show } from '../../definition/errors.ts'
import { Pool } from '../../system/agents/pool.ts'
import type { Population } from '../../system/agents/population.ts'

/** A `roles` node as it is compiled. */
export interface CompiledRoles {
  /** Nodes with the same roles for the same key compete, even in different trees. */
  readonly name: string
  /** That name as a number other than 0. */
  readonly version: number
  readonly roles: readonly { readonly name: string; readonly max: number }[]
  readonly none: string
  readonly inertia: number
  readonly every: number
  /** Keys: the agent's role; how many have joined the squad; and the step in which it is next given roles, or 0. */
  readonly into: number
  readonly joined: number
  readonly due: number
  /** Slots. `order` is higher for those who came later, and `assignedBy` is the version that last gave the agent a role. */
  readonly place: number
  readonly order: number
  readonly assignedBy: number
  readonly scores: readonly number[]
}

/** One member of a squad, while its roles are being given out. */
interface Member {
  door: RoleAssigner
  row: number
  role: number
  score: number
  order: number
}

const NO_ROLE = -1

/** Up to so many are picked out one by one, since sorting allocates. */
const FEW = 8

const bySuitability = (a: Member, b: Member) =>
  a.score > b.score || (a.score === b.score && a.order < b.order) ? -1 : 1

function bringBestForward(members: Member[], count: number): void {
  if (count > FEW) members.sort(bySuitability)
  else
    for (let i = 0; i < count; i++)
      for (let j = i + 1; j < members.length; j++) {
        const member = members[j]
        if (bySuitability(member, members[i]) > 0) continue
        members[j] = members[i]
        members[i] = member
      }
}

/** The way of one `roles` node into its squads. Everyone inside has a place there, and has bid for each role. */
export class RoleAssigner extends Pool {
  /** Generated code fills it before `bid`. */
  readonly scores: Float64Array
  readonly #compiled: CompiledRoles
  readonly #members: Member[] = []

  constructor(agents: Population, compiled: CompiledRoles) {
    super(agents, compiled.place, compiled.name)
    this.scores = new Float64Array(compiled.roles.length)
    this.#compiled = compiled
  }

  /** Notes the agent's scores, and gives out its squad's roles if it is time. Returns whether the agent has been considered. */
  bid(row: number): boolean {
    const { frame, squad } = this.agents
    const compiled = this.#compiled
    const due = this.#dueColumn()
    if (this.placeOf(row) !== squad[row]) this.#join(row, squad[row])
    if (this.#slot(compiled.assignedBy)[row] !== compiled.version) this.#schedule(squad[row], 1)
    for (let role = 0; role < compiled.scores.length; role++) {
      if (this.#slot(compiled.scores[role])[row] === this.scores[role]) continue
      if (Number.isNaN(this.scores[role]))
        throw new RangeError(
          mustBe(`the score of role ${show(compiled.roles[role].name)}`, 'a number', Number.NaN),
        )
      this.#slot(compiled.scores[role])[row] = this.scores[role]
      this.#schedule(squad[row], Math.max(1, Math.round(compiled.every * frame.hz)))
    }
    if (due[squad[row]] !== 0 && due[squad[row]] <= frame.step) this.#assign(squad[row])
    if (due[squad[row]] !== 0) frame.stayAwake()
    return this.#slot(compiled.assignedBy)[row] !== 0
  }

  override leave(row: number): void {
    const squad = this.placeOf(row)
    if (squad < 0) return
    super.leave(row)
    this.abandon(row, squad)
  }

  /** Takes the agent's role away, unless it is still inside another node with the same roles. */
  abandon(row: number, squad = this.agents.squad[row]): void {
    if (this.doorTo(row, squad)) return
    this.agents.write(this.#compiled.into, row, this.#compiled.none)
    if (this.claims.countAt(squad) > 0) this.#schedule(squad, 1)
    else this.#dueColumn()[squad] = 0
  }

  #slot(slot: number) {
    return this.agents.columns[this.agents.table.slots[slot].column]
  }

  #dueColumn() {
    return this.agents.columns[this.agents.table.keys[this.#compiled.due].column]
  }

  #join(row: number, squad: number): void {
    const joined = this.agents.columns[this.agents.table.keys[this.#compiled.joined].column]
    this.enter(row, squad, Infinity)
    this.#slot(this.#compiled.order)[row] = ++joined[squad]
    this.#slot(this.#compiled.assignedBy)[row] = 0
  }

  /** Has the squad's roles given out within some steps. Whoever is ticked first then does it, so nobody sleeps. */
  #schedule(squad: number, steps: number): void {
    const { claims } = this
    const due = this.#dueColumn()
    const step = this.agents.frame.step + steps
    for (
      let ticket = due[squad] === 0 ? claims.firstAt(squad) : 0;
      ticket !== 0;
      ticket = claims.after(ticket)
    )
      this.doorOf(ticket, squad).agents.endSleep(this.rowOf(ticket))
    if (due[squad] === 0 || step < due[squad]) due[squad] = step
  }

  #assign(squad: number): void {
    const { roles, inertia, version } = this.#compiled
    const members = this.#membersOf(squad)
    this.#dueColumn()[squad] = 0
    for (let role = 0; role < roles.length; role++) {
      for (let i = 0; i < members.length; i++) {
        const { door, row } = members[i]
        const hasIt = door.agents.read(door.#compiled.into, row) === roles[role].name
        const score = door.#slot(door.#compiled.scores[role])[row] * (hasIt ? 1 + inertia : 1)
        members[i].score = members[i].role === NO_ROLE && score > 0 ? Math.min(score, Number.MAX_VALUE) : 0
      }
      if (roles[role].max < members.length) bringBestForward(members, roles[role].max)
      for (let i = 0; i < members.length && i < roles[role].max; i++)
        if (members[i].score > 0) members[i].role = role
    }
    for (let i = 0; i < members.length; i++) {
      const { door, row, role } = members[i]
      door.#slot(door.#compiled.assignedBy)[row] = version
      door.agents.write(door.#compiled.into, row, role === NO_ROLE ? door.#compiled.none : roles[role].name)
      door.agents.endSleep(row)
    }
  }

  #membersOf(squad: number): Member[] {
    const { claims } = this
    const members = this.#members
    let count = 0
    for (let ticket = claims.firstAt(squad); ticket !== 0; ticket = claims.after(ticket)) {
      members[count] ??= { door: this, row: 0, role: NO_ROLE, score: 0.5, order: 0.5 }
      const member = members[count++]
      member.door = this.doorOf(ticket, squad)
      member.row = this.rowOf(ticket)
      member.role = NO_ROLE
      member.order = member.door.#slot(member.door.#compiled.order)[member.row]
    }
    members.length = count
    return members
  }
}
