import type { Area, FloorPoint, Point } from '../map/index.ts'

/** A point in the game's units. With `up: 'y'` the ground is x and z, or x and y for a point with no z. */
export interface GamePoint extends Point {
  readonly z?: number
  /** Default: 0, or in 3D the floor that the height suits. A method, such as three.js's vectors have, names none. */
  readonly floor?: number | ((...args: never[]) => unknown)
}

export const floorIn = ({ floor }: GamePoint) => (typeof floor === 'function' ? undefined : floor)

/** How the game's coordinates lie on the map. */
export interface SpaceOptions {
  /** Such as the pixels in a metre. Default 1. */
  readonly unitsPerMetre?: number
  /** Where the map's top left corner is in the game. Default: at 0. */
  readonly origin?: GamePoint
  /** For a game in 3D, the axis that points up. The crowd writes the ground's height there. */
  readonly up?: 'y' | 'z'
}

/** A plain object would share its shape with every other `{ x, y }`, whose fields box each fraction that is stored. */
export class ReusedPoint {
  x = 0.5
  y = 0.5
}

/** Converts between the game's units and the map's metres. */
export class Space {
  readonly unitsPerMetre: number
  readonly up: 'y' | 'z' | undefined
  /** The game's axis that runs down the map. */
  readonly down: 'y' | 'z'
  /** The game's coordinates of the map's left edge, its top edge and its ground. */
  readonly left: number
  readonly top: number
  readonly height: number
  /** Whether the game's ground coordinates are the map's own. */
  readonly #isMaps: boolean
  readonly #onMap = new ReusedPoint()
  readonly #inGame = new ReusedPoint()

  constructor({ unitsPerMetre = 1, origin = { x: 0, y: 0 }, up }: SpaceOptions = {}) {
    this.unitsPerMetre = unitsPerMetre
    this.up = up
    this.down = up === 'y' ? 'z' : 'y'
    this.left = origin.x
    this.top = origin[this.down] ?? origin.y
    this.height = up && origin.z !== undefined ? (origin[up] as number) : 0
    this.#isMaps = unitsPerMetre === 1 && this.left === 0 && this.top === 0
  }

  /** A length or a speed of the game's, in metres. */
  metres(units: number): number {
    return units / this.unitsPerMetre
  }

  /** The reverse of `metres`. */
  units(metres: number): number {
    return metres * this.unitsPerMetre
  }

  /** A point of the game's, in metres on the map. The next call reuses the result. */
  toMap(point: GamePoint): Point {
    if (floorIn(point)) throw new RangeError(`the map has no floor ${point.floor}`)
    return this.fromGround(point)
  }

  /** As `toMap`, for a point that only gives a direction from a `y` of the map's, on whatever floor that is. */
  toward(point: GamePoint, _from: number): Point {
    return this.fromGround(point)
  }

  /** The reverse of `toGround`. The next call reuses the result. */
  fromGround(point: GamePoint): Point {
    const down = this.up === 'y' ? (point.z ?? point.y) : point.y
    this.#onMap.x = (point.x - this.left) / this.unitsPerMetre
    this.#onMap.y = (down - this.top) / this.unitsPerMetre
    return this.#onMap
  }

  /**
   * A point on the map as the game's two ground coordinates, for a vector key. Floors stay one below another, as
   * on the map. The next call reuses the result.
   */
  toGround(point: Point): Point {
    // Rare callers are not optimised, and would box each product.
    if (this.#isMaps) return point
    this.#inGame.x = this.left + point.x * this.unitsPerMetre
    this.#inGame.y = this.top + point.y * this.unitsPerMetre
    return this.#inGame
  }

  /** A point on the map as a new point of the game's, which in 3D has its height. */
  toGame(point: Point): GamePoint & FloorPoint {
    const { x, y } = this.toGround(point)
    if (!this.up) return { x, y }
    return this.up === 'y' ? { x, y: this.height, z: y } : { x, y, z: this.height }
  }

  /** An area of the game's ground, in metres on the map. */
  areaToMap(area: Area & GamePoint): Area {
    return { ...this.toMap(area), width: this.metres(area.width), height: this.metres(area.height) }
  }
}
