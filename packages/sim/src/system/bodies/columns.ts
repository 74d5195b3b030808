type Constructor =
  | Uint8ArrayConstructor
  | Uint16ArrayConstructor
  | Int32ArrayConstructor
  | Float32ArrayConstructor
  | Float64ArrayConstructor

/** The type of each column, by its name. */
export type ColumnTypes = Readonly<Record<string, Constructor>>

/** Columns with an entry for each body's row. The object stays, but its arrays are replaced as they grow. */
export type Columns<T extends ColumnTypes = ColumnTypes> = {
  readonly [Name in keyof T]: T[Name]['prototype']
}

/** How a body's latest move stands. Those from `Unreachable` up are failures. */
export const Move = { None: 0, Going: 1, Following: 2, Arrived: 3, Unreachable: 4, Blocked: 5 } as const
export type Move = (typeof Move)[keyof typeof Move]

/** The system's own columns. Lengths are metres. */
export const BODY_COLUMNS = {
  /** The entity, or 0 where the row is not in use. */
  entity: Int32Array,
  /** Counts from 1 in the order of adding and, unlike a row, is never reused. */
  serial: Int32Array,
  /** Not 0 where the crowd made the entity. It tells people of one serial from two branches of a game apart. */
  origin: Int32Array,
  /** The LOD tier, 0 being the nearest. */
  tier: Uint8Array,
  /** 1 for full detail in any tier. */
  pinned: Uint8Array,
  /** The `Stance` that it has unless a leaf makes it sit or lie. */
  stance: Uint8Array,
  /** The free walking speed. */
  speed: Float32Array,

  /** A `Move`. */
  move: Uint8Array,
  /** The index of the move's pace in `PACES`. */
  pace: Uint8Array,
  /** A `Shortfall`. */
  partial: Uint8Array,
  /** The id of the group in which the move is to a waypoint, its negative for the group's guide, or 0. */
  group: Int32Array,
  /** Where the latest move to a point was bound, and how near counts as there. */
  aimX: Float32Array,
  aimY: Float32Array,
  /** 0 for a move to an area. */
  aimRadius: Float32Array,
  /** The fewest metres that were left of the move, and the step at which they were. */
  closest: Float32Array,
  closestAt: Int32Array,
  /** The tangent of the turn away from the route, round a knot of people. */
  swerve: Float32Array,
  /** The router's number for the goal that the body has stopped at, or 0. */
  settledAt: Int32Array,
}

/** What the crowd itself keeps about each body, in typed arrays by row. */
export type BodyColumns = Columns<typeof BODY_COLUMNS>

/** The `origin` of someone from a snapshot that did not say. */
export const UNKNOWN_ORIGIN = -1
