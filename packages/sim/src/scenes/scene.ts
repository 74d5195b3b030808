import {
  type CellMap,
  type Crowd,
  type CrowdOptions,
  generateTown,
  type Point,
  type Scenery,
} from '../index.ts'

/** What a scene's `create` takes. Options that `createCrowd` also has mean the same. */
export interface SceneOptions extends Pick<CrowdOptions, 'seed' | 'trees' | 'tiers' | 'threads'> {
  /** How many people. Default: the scene's `people`. */
  readonly people?: number
  /** For the scenes in the town, a map to use in its place. */
  readonly map?: CellMap
}

/** Those of a scene's options that go to `createCrowd` as they are. */
export const passedOn = ({ seed, trees, tiers, threads }: SceneOptions) => ({ seed, trees, tiers, threads })

/** Something without a body that stands in a scene, and that people claim. */
export interface Thing extends Point {
  readonly entity: number
  readonly kind: 'bed' | 'axe' | 'hoe'
}

/** A scene that has been set up. All of its state is in the crowd, so snapshots and recordings cover it. */
export interface Stage {
  readonly crowd: Crowd
  /** Shapes to draw. With none, draw the map's cells. */
  readonly scenery: readonly Scenery[]
  /** Entities without a body that people claim, such as beds. */
  readonly things?: readonly Thing[]
  /** On a map with floors, their names from the lowest up. */
  readonly floorNames?: readonly string[]
  /** Where to look first, which is also the LOD focus of scenes that have one. */
  readonly centre: Point
  /** The id of the person whom the visitor moves, or 0. */
  readonly player: number
  /** The id of the person whom the scene is about, or 0. */
  readonly subject: number
  /** The scene's live figures, by name. */
  readout(): Record<string, number>
}

/** A ready-made crowd, with the words that a menu shows for it. */
export interface Scene {
  readonly title: string
  readonly summary: string
  /** How many people it has by default. */
  readonly people: number
  create(options?: SceneOptions): Stage
}

/** A town for so many people, or the given map. */
export function townFor({ map, seed }: SceneOptions, people: number) {
  const town = map ? { map, scenery: [] } : generateTown({ seed, people })
  const { width, height, cellSize } = town.map
  const middle = { x: (width * cellSize) / 2, y: (height * cellSize) / 2 }
  return { ...town, centre: town.map.nearestOpen(middle.x, middle.y) ?? middle }
}
