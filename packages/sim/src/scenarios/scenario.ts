import type { Blocking, Names } from '../map/blocking.ts'
import type { PulseInput } from '../modules/index.ts'

type Pair = readonly [x: number, y: number]

/** People who start together: in an `area`, at a `position`, or else anywhere open. */
export interface ScenarioGroup {
  readonly count: number
  /** Two opposite corners. */
  readonly area?: readonly [x0: number, y0: number, x1: number, y1: number]
  readonly position?: Pair
  /** With a goal they walk there and leave. Without one they live the ambient life. */
  readonly goal?: Pair
  /** Metres. Default 0.5. */
  readonly goalRadius?: number
  /** In m/s. Default: each their own, 1.34 ± 0.26. */
  readonly speed?: number
}

/** A pulse at a set time. */
export interface ScenarioEvent extends Pick<PulseInput, 'radius' | 'angle' | 'direction' | 'seconds'> {
  /** Seconds from the start. */
  readonly at: number
  readonly pulse: PulseInput['kind']
  readonly position: Pair
}

/** A scenario file, with its defaults filled in. Positions are metres from the top left corner, y down. */
export interface Scenario {
  /** A path relative to the scenario's file. Without one, the map is the generated town. */
  readonly map?: string
  /** Metres along a side of the map's tiles, or of its cells if it has none. Default 1, or the town's own. */
  readonly cellSize?: number
  /** What blocks the way in a Tiled or LDtk file. This and the next four are options of `readLevel`. */
  readonly blocking?: Blocking
  readonly cellsPerTile?: number
  readonly wholeTiles?: boolean
  /** A path relative to the scenario's file. */
  readonly project?: string
  readonly level?: Names
  readonly seed: number
  readonly seconds: number
  /** With none, everyone is at full detail. */
  readonly focus: readonly Pair[]
  readonly groups: readonly ScenarioGroup[]
  readonly events: readonly ScenarioEvent[]
}
