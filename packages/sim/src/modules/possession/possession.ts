import type { Tree } from 'bt-ecs'
import * as v from 'valibot'
import {
  type CrowdInput,
  type CrowdModule,
  type CrowdSystem,
  checks,
  type ModuleHooks,
  missingModule,
  type SavedModule,
} from '../../system/index.ts'
import { metresOf, nearestPlayer, TOUCH } from '../basics/index.ts'
import type { Places } from '../places/index.ts'

/** Who is promoted near a player, and to what. */
export interface PossessionOptions {
  /** The most who are possessed at once. Default 16. */
  readonly pool?: number
  /** Those within this distance of a player are promoted, and demoted at 3 times that. Default 2.5 m. */
  readonly within?: number
  /** For the name of a tree, that of the richer one that stands in for it. No other tree is ever replaced. */
  readonly trees?: Readonly<Record<string, string>>
  /** Who can be possessed. Default: the agents of those trees. */
  readonly isCandidate?: (eid: number) => boolean
  /** Hears of each promotion and demotion, once it has been made. */
  readonly onChange?: (eid: number, isPossessed: boolean) => void
}

/** Promotes someone until they are released, or releases them. They are given by `entity`, or by row as `id`. */
export interface PossessInput {
  readonly type: 'possess' | 'release'
  readonly entity?: number
  readonly id?: number
}

interface Entry {
  readonly row: number
  /** Whether it was by an input. */
  held: boolean
  /** The names of their own tree and of the one that stands in for it, if one does. */
  readonly own?: string
  readonly standIn?: string
  /** Whether the game had pinned their agent. */
  readonly wasPinned?: boolean
}

/** People are demoted at this many times the distance at which they were promoted. */
const LET_GO = 3

/** Gives those near a player full detail, and a richer tree if the game has offered one for theirs. */
export class Possession implements ModuleHooks {
  readonly inputs
  readonly #crowd: CrowdSystem
  readonly #options: PossessionOptions
  readonly #pool: number
  readonly #reach: number
  #possessed: Entry[] = []

  constructor(crowd: CrowdSystem, options: PossessionOptions & { pool: number }) {
    this.#crowd = crowd
    this.#options = options
    this.#pool = options.pool
    this.#reach = Math.max(metresOf(crowd.space, options.within, 2.5), TOUCH)
    for (const name of Object.entries(options.trees ?? {}).flat())
      if (!crowd.trees.has(name))
        throw new RangeError(`possession: the crowd has no tree "${name}" in "trees"`)
    const [byEntity, byRow] = [checks.input({ entity: checks.entity }), checks.input({ id: checks.row })]
    const naming = {
      check: (input: CrowdInput) => ('entity' in input ? byEntity : byRow)(input),
      entities: ['entity'],
      rows: ['id'],
    }
    this.inputs = {
      possess: { ...naming, apply: (input: PossessInput) => this.hold(this.#rowIn(input)) },
      release: { ...naming, apply: (input: PossessInput) => this.demote(this.#rowIn(input)) },
    }
  }

  isPossessed(eid: number): boolean {
    return this.#indexOf(this.#crowd.bodies.rowOf(eid)) >= 0
  }

  isHeld(row: number): boolean {
    return this.#possessed[this.#indexOf(row)]?.held ?? false
  }

  /** Generates the code of the stand-in trees now, which would otherwise hold up the step of the first promotion. */
  prepare(): void {
    const { ai, trees } = this.#crowd
    for (const name of Object.values(this.#options.trees ?? {}))
      ai.reserve(trees.get(name) as Tree, this.#pool)
  }

  /** Promotes someone until they are released. */
  hold(row: number): void {
    const entry = this.#possessed[this.#indexOf(row)]
    if (entry) entry.held = true
    else if (!this.#isCandidate(row))
      throw new RangeError(`person ${row} is not a civilian, or cannot be possessed`)
    else if (this.#makeRoom(-1)) this.#promote(row, true)
    else throw new RangeError(`all ${this.#pool} places of the pool are held: release someone`)
  }

  demote(row: number): void {
    const index = this.#indexOf(row)
    if (index < 0) return
    const { ai, bodies, members, moves, trees } = this.#crowd
    const [{ own = '', standIn, wasPinned = false }] = this.#possessed.splice(index, 1)
    const eid = bodies.columns.entity[row]
    members.setPinned(row, false)
    // The game may have given them another tree in the meantime.
    if (standIn && ai.treeOf(eid) === trees.get(standIn))
      ai.attach(eid, trees.get(own) as Tree, { keep: true, pinned: wasPinned })
    else if (ai.has(eid)) ai.pin(eid, wasPinned)
    if (bodies.rowOf(eid) === row) moves.wake(row)
    if (ai.entities.has(eid)) this.#options.onChange?.(eid, false)
  }

  /** Promotes those whom a player comes close to, and demotes those left behind. */
  beforeTrees(): void {
    const possessed = this.#possessed
    const { players } = this.#crowd.bodies
    for (let i = possessed.length - 1; i >= 0; i--)
      if (possessed[i]?.held === false && this.#distanceToPlayer(possessed[i].row) > LET_GO * this.#reach)
        this.demote(possessed[i].row)
    for (let i = 0; i < players.length; i++) {
      // One a step, since the hooks that promotion runs may use the list of neighbours too.
      const nearest = this.#nearestCandidate(players[i])
      if (nearest !== 0 && this.#makeRoom(TOUCH)) this.#promote(nearest, false)
    }
  }

  onRemove(eid: number, row: number): void {
    const index = this.#indexOf(row)
    if (index < 0) return
    // One who only loses their body gets their own tree back.
    if (this.#crowd.ai.has(eid)) this.demote(row)
    else this.#possessed.splice(index, 1)
  }

  save(): readonly Entry[] {
    return this.#possessed
  }

  check({ data, hasBody }: SavedModule): void {
    const tree = v.optional(checks.oneOf(...this.#crowd.trees.keys()))
    const entry = checks.fields({
      row: checks.row,
      held: checks.flag,
      own: tree,
      standIn: tree,
      wasPinned: v.optional(checks.flag),
    })
    for (const { row, own, standIn } of checks.check(checks.listOf(entry), data, 'possessed')) {
      if (!hasBody(row)) throw new RangeError(`possessed has person ${row}, who is not there`)
      if (standIn && !own) throw new RangeError(`person ${row} has no tree to return to`)
    }
  }

  load({ data }: SavedModule): void {
    this.#possessed = data as Entry[]
  }

  #rowIn({ entity, id = 0 }: PossessInput): number {
    const { bodies, walking } = this.#crowd
    if (entity !== undefined) return bodies.rowFor(entity)
    if (!walking.has(id)) throw new RangeError(`there is no person ${id}`)
    return id
  }

  #indexOf(row: number): number {
    let index = this.#possessed.length - 1
    while (index >= 0 && this.#possessed[index].row !== row) index--
    return index
  }

  /** The name of the tree that the game has offered for an entity's. */
  #standInFor(eid: number): string | undefined {
    const { ai, trees } = this.#crowd
    const tree = ai.treeOf(eid)
    const offers = this.#options.trees ?? {}
    return tree && trees.get(tree.name) === tree && Object.hasOwn(offers, tree.name)
      ? offers[tree.name]
      : undefined
  }

  #isCandidate(row: number): boolean {
    const { entity, pinned } = this.#crowd.bodies.columns
    return (
      pinned[row] === 0 &&
      (this.#options.isCandidate?.(entity[row]) ?? this.#standInFor(entity[row]) !== undefined)
    )
  }

  #distanceToPlayer(row: number): number {
    const { bodies } = this.#crowd
    const player = nearestPlayer(bodies, row)
    return player === 0 ? Infinity : bodies.distanceBetween(row, player)
  }

  #nearestCandidate(player: number): number {
    const { bodies, modules } = this.#crowd
    const place = (modules.places as Places | undefined)?.columns.place
    let nearest = 0
    let least = Infinity
    for (let i = bodies.near(player, this.#reach) - 1; i >= 0; i--) {
      const row = bodies.found[i]
      const distance = bodies.distanceBetween(row, player)
      // Nobody gives up a seat or a place in a queue just because a player passes.
      const isWanted = distance <= TOUCH || (!place?.[row] && this.#possessed.length < this.#pool)
      if (row === player || !isWanted || distance >= least) continue
      if (!this.#isCandidate(row) || !bodies.hasClearLine(row, player)) continue
      least = distance
      nearest = row
    }
    return nearest
  }

  /** The body, the mood and the companions stay, so nothing jumps. */
  #promote(row: number, held: boolean): void {
    const { ai, bodies, members, trees } = this.#crowd
    const eid = bodies.columns.entity[row]
    // A hook of someone who has just been demoted may have removed them.
    if (eid === 0) return
    const standIn = this.#standInFor(eid)
    this.#possessed.push({
      row,
      held,
      own: standIn && ai.treeOf(eid)?.name,
      standIn,
      wasPinned: ai.has(eid) && ai.isPinned(eid),
    })
    members.setPinned(row, true)
    if (standIn) ai.attach(eid, trees.get(standIn) as Tree, { keep: true, pinned: true })
    else if (ai.has(eid)) ai.pin(eid)
    // The game hears last, since it may remove them. A stop hook may have done so already.
    if (this.isPossessed(eid)) this.#options.onChange?.(eid, true)
  }

  /** Frees a place in a full pool, by demoting whoever is furthest from a player and beyond `metres`. */
  #makeRoom(metres: number): boolean {
    if (this.#possessed.length < this.#pool) return true
    let furthest = 0
    let most = metres
    for (const { row, held } of this.#possessed) {
      const distance = this.#distanceToPlayer(row)
      if (held || distance <= most) continue
      most = distance
      furthest = row
    }
    this.demote(furthest)
    return furthest !== 0
  }
}

/** The module that promotes those near a player. It takes the inputs `possess` and `release`. */
export function possession(options: PossessionOptions = {}): CrowdModule<Possession> {
  const schema = checks.fields({
    pool: v.optional(checks.whole(0, 10_000), 16),
    within: v.optional(checks.between(0, 1e9)),
    trees: v.optional(v.record(v.string(), checks.text, 'must be an object')),
    isCandidate: checks.hook,
    onChange: checks.hook,
  })
  const { pool, within = 2.5 } = checks.check(schema, options, 'possession')
  return {
    name: 'possession',
    settings: { pool, within },
    start: (crowd) => new Possession(crowd, { ...options, pool }),
  }
}

/** A crowd's `possession` module. It throws if the crowd has none. */
export const possessionOf = (crowd: Pick<CrowdSystem, 'modules'>): Possession =>
  (crowd.modules.possession ?? missingModule('possession')) as Possession
