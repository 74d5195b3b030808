export type Names = string | readonly string[]

/** What blocks the way: all that any of the fields names. `{}` means that nothing does. Letter case does not matter. */
export interface Blocking {
  /** Every tile and object in these layers or groups. */
  readonly layer?: Names
  /** Whatever has one of these properties true, such as `solid` or `physics.solid`. In LDtk, also IntGrid values. */
  readonly property?: Names
  /** With `property`: it has to be one of these, or be a list with one of them, rather than true. */
  readonly value?: Names
  /** Tiles, objects, layers and entities of these classes. */
  readonly class?: Names
  /** The collision shapes of tiles: in all layers, or in those that are named. */
  readonly shapes?: boolean | Names
  /** In Tiled, wherever no layer has a tile. */
  readonly empty?: boolean
  /** All ground that can be walked to from the map's edge with the doors shut: the void round a dungeon. */
  readonly outside?: boolean
}
