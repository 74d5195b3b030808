import * as v from 'valibot'
import {
  type Columns,
  type CrowdModule,
  type CrowdSystem,
  checks,
  type GameColumn,
  type ModuleHooks,
  missingModule,
} from '../../system/index.ts'

/** A column of the game's by entity, or a function that gives it, for one that is replaced as it grows. */
type Column = GameColumn | (() => GameColumn)

/** What `guards` takes. */
export interface GuardOptions {
  /** The game's own health. Nobody at 0 is an enemy. Default: a column of the module's. */
  readonly health?: Column
  /** What `heal` stops at, and what the module's own health starts at. Default 100. */
  readonly fullHealth?: number
  /** The game's own teams. Those of different teams are enemies, but team 0 is nobody's. Default: the module's. */
  readonly team?: Column
}

/** Changes the health or the team of an entity, wherever they are kept. */
export interface EnlistInput {
  readonly type: 'enlist'
  readonly entity: number
  readonly team?: number
  readonly health?: number
}

const COLUMNS = { health: Float32Array, team: Uint8Array }

/** Health and teams, and so who is whose enemy. */
export class Guards implements ModuleHooks {
  /** Unused where the game brings its own. */
  readonly columns: Columns<typeof COLUMNS>
  readonly fullHealth: number
  readonly inputs
  readonly #crowd: CrowdSystem
  readonly #options: GuardOptions
  /** Of the module's own teams: how many people each has, and how many are in any but team 0. */
  readonly #teamSizes = new Int32Array(256)
  #enlisted = 0

  constructor(
    crowd: CrowdSystem,
    columns: Guards['columns'],
    options: GuardOptions & { fullHealth: number },
  ) {
    this.#crowd = crowd
    this.#options = options
    this.columns = columns
    this.fullHealth = options.fullHealth
    const team = v.optional(checks.whole(0, 255))
    const health = v.optional(checks.between(0, options.fullHealth))
    this.inputs = {
      enlist: {
        check: checks.input({ entity: checks.entity, team, health }),
        apply: (input: EnlistInput) => this.#enlist(input),
        entities: ['entity'],
      },
    }
  }

  healthOf(row: number): number {
    const { health } = this.#options
    return health ? this.#columnFor(health, 'health', row)[this.#indexOf(row)] : this.columns.health[row]
  }

  setHealth(row: number, value: number): void {
    const { health } = this.#options
    if (health) this.#columnFor(health, 'health', row)[this.#indexOf(row)] = value
    else this.columns.health[row] = value
  }

  teamOf(row: number): number {
    const { team } = this.#options
    return team ? (this.#columnFor(team, 'team', row)[this.#indexOf(row)] ?? 0) : this.columns.team[row]
  }

  setTeam(row: number, value: number): void {
    if (this.#options.team) {
      this.#columnFor(this.#options.team, 'team', row)[this.#indexOf(row)] = value
      return
    }
    const { team } = this.columns
    this.#count(team[row], -1)
    this.#count(value, 1)
    if (team[row] !== value) team[row] = value
  }

  /** The row of the nearest enemy in sight, or -1. */
  nearestEnemy(row: number): number {
    const team = this.teamOf(row)
    // The game's own teams change unseen, so they cannot be counted.
    const mayHaveEnemies =
      team !== 0 && (this.#options.team !== undefined || this.#enlisted > this.#teamSizes[team])
    return mayHaveEnemies ? this.#crowd.senses.nearestSeen(row, this.#isEnemyOf) : -1
  }

  onAdd(_: number, row: number): void {
    if (!this.#options.health) this.columns.health[row] = this.fullHealth
  }

  onRemove(_: number, row: number): void {
    this.#count(this.columns.team[row], -1)
  }

  load(): void {
    this.#teamSizes.fill(0)
    this.#enlisted = 0
    for (const team of this.columns.team) this.#count(team, 1)
  }

  readonly #isEnemyOf = (other: number, viewer: number): boolean => {
    const team = this.teamOf(other)
    return team !== 0 && team !== this.teamOf(viewer) && this.healthOf(other) > 0
  }

  #enlist({ entity, team, health }: EnlistInput): void {
    const row = this.#crowd.bodies.rowFor(entity)
    if (health !== undefined) this.setHealth(row, health)
    if (team !== undefined) this.setTeam(row, team)
    this.#crowd.moves.wake(row)
  }

  #count(team: number, change: number): void {
    if (team === 0) return
    this.#teamSizes[team] += change
    this.#enlisted += change
  }

  #indexOf(row: number): number {
    return this.#crowd.bodies.columns.entity[row] & this.#crowd.ai.entities.mask
  }

  #columnFor(given: Column, name: string, row: number): GameColumn {
    const column = typeof given === 'function' ? given() : given
    if (Array.isArray(column) || this.#indexOf(row) < column.length) return column
    const eid = this.#crowd.bodies.columns.entity[row]
    throw new RangeError(`guards: ${name} has ${column.length} entries, too few for entity ${eid}`)
  }
}

/** The module of health, teams and enemies. It takes the input `enlist`. */
export function guards(options: GuardOptions = {}): CrowdModule<Guards, typeof COLUMNS> {
  const isColumn = (value: unknown) =>
    typeof value === 'function' || Array.isArray(value) || ArrayBuffer.isView(value)
  const column = v.optional(v.custom(isColumn, 'must be an array by entity, or a function that gives one'))
  const schema = checks.fields({
    health: column,
    team: column,
    fullHealth: v.optional(checks.between(0, 1e9), 100),
  })
  const { fullHealth } = checks.check(schema, options, 'guards')
  return {
    name: 'guards',
    columns: COLUMNS,
    settings: { fullHealth, usesGamesHealth: !!options.health, usesGamesTeams: !!options.team },
    start: (crowd, columns) => new Guards(crowd, columns, { ...options, fullHealth }),
  }
}

/** A crowd's `guards` module. It throws if the crowd has none. */
export const guardsOf = (crowd: Pick<CrowdSystem, 'modules'>): Guards =>
  (crowd.modules.guards ?? missingModule('guards')) as Guards
