/** A position in metres from the map's top left corner, y down. */
export interface Point {
  readonly x: number
  readonly y: number
}

/** A point on one of a map's floors. */
export interface FloorPoint extends Point {
  /** Default 0. */
  readonly floor?: number
}

/** An upright rectangle in metres, from its top left corner. */
export interface Area extends Point {
  readonly width: number
  readonly height: number
}

/** An area that people enter or leave by. */
export interface NamedArea extends Area {
  readonly name: string
}

/** Cells that open and close together: all those that the area overlaps. */
export interface Door extends NamedArea {
  /** Whether it starts open. `map.isDoorOpen` gives its present state. */
  readonly open: boolean
}

/** Somewhere to go. Its position is where a visitor stands: before a stall, at a bench, amid an audience. */
export interface Place extends Point {
  readonly name: string
  /** `stall`, `bench`, `stage`, `spot`, or a word of the game's own. */
  readonly kind: string
  /** The unit direction that a visitor faces. A queue grows the other way, and seats lie across it. */
  readonly facing: Point
  /** Metres from the position that still count as being there. For a bench, half its length. */
  readonly radius: number
  /** How many people it takes at once: seats, queue places or audience. */
  readonly capacity: number
}

/** A guard's beat. */
export interface Patrol {
  readonly name: string
  readonly points: readonly Point[]
  /** True if the last point leads on to the first; false if the guard turns back. */
  readonly loop: boolean
}

/** How a link between two points is crossed. */
export interface LinkTraits {
  /** Metres across. Default 1.2, which is two lanes. */
  readonly width?: number
  /** How long everyone takes, from 0. Default: the time to walk it, on stairs if its ends differ in height. */
  readonly seconds?: number
  /** Whether it leads only from its start. */
  readonly oneWay?: boolean
  /** Whether it starts open. Default true. */
  readonly open?: boolean
  /** Whether the game takes each crossing over, and says when it is done. */
  readonly manual?: boolean
}

/** One end of a link. `stackMaps` joins those that have the same name. */
export interface LinkEnd extends FloorPoint, LinkTraits {
  readonly name: string
}

/** What a map holds besides cells, as plain data. */
export interface MapFeatures {
  readonly spawns: readonly NamedArea[]
  readonly exits: readonly NamedArea[]
  readonly places: readonly Place[]
  readonly patrols: readonly Patrol[]
  readonly doors: readonly Door[]
  readonly linkEnds?: readonly LinkEnd[]
}
