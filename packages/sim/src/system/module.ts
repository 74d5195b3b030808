import type { Columns, ColumnTypes } from './bodies/columns.ts'

/** A change to a crowd, as plain data. */
export interface CrowdInput {
  readonly type: string
}

/** How a module takes one type of input. */
export interface InputKind<I extends CrowdInput = CrowdInput> {
  /** Returns a copy that shares nothing with the caller's, or throws. Default: any plain data will do. */
  check?(input: CrowdInput): I
  /** If it throws, it should have changed nothing. What it returns comes out of `crowd.apply`. */
  apply(input: I): unknown
  /** The fields that hold an entity or a list of them, so that a schedule or a replay finds the same ones. */
  readonly entities?: readonly string[]
  /** Likewise, those that hold rows. */
  readonly rows?: readonly string[]
}

/** A module's part of a snapshot. */
export interface SavedModule<T extends ColumnTypes = ColumnTypes> {
  /** What its `save` returned. */
  readonly data: unknown
  readonly columns: Columns<T>
  /** Whether a row of the snapshot has a body. */
  hasBody(row: number): boolean
  /** Gives the entity that a saved id stands for now, or 0. */
  readonly entities: { get(saved: number): number }
}

/** What a module does in one crowd. It may have any other members, for its leaves and for the game. */
export interface ModuleHooks {
  /** The inputs that it takes, by their `type`. */
  readonly inputs?: Readonly<Record<string, InputKind>>
  /** A body has been added. Its columns are all 0. */
  onAdd?(eid: number, row: number): void
  /** A body is about to go. Its columns are cleared afterwards. */
  onRemove?(eid: number, row: number): void
  /** Arrays have been replaced, the system's or any module's. It also comes once all modules have started. */
  onNewColumns?(): void
  /** Phases of each step, which `crowd.time()` shows under the module's name. */
  beforeTrees?(): void
  afterTrees?(): void
  /** Is given the rows whose move is `Following` and that want a direction in this step. */
  steer?(rows: Int32Array, count: number): void
  /** Whatever it holds beside its columns, as data that `writeArchive` takes. */
  save?(): unknown
  /** Throws if a snapshot makes no sense to it. Nothing has changed by then. */
  check?(saved: SavedModule): void
  /** Takes a snapshot that has passed every check. The columns have been loaded. */
  load?(saved: SavedModule): void
}

export interface ModuleFor<Crowd, T extends ColumnTypes, Hooks> {
  /** No two modules of a crowd have the same. A snapshot finds the module by it. */
  readonly name: string
  /** Columns by row, which the crowd grows, clears, saves and hashes. */
  readonly columns?: T
  /** JSON data that must be the same when a snapshot is restored. */
  readonly settings?: unknown
  /** Modules that it cannot do without. Each is added, unless the crowd has one of that name. */
  readonly needs?: readonly ModuleFor<Crowd, ColumnTypes, object>[]
  /** Sets it up in a crowd. Crowds can share a module, so its state belongs in what this returns. */
  start(crowd: Crowd, columns: Columns<T>): Hooks & ModuleHooks
}
