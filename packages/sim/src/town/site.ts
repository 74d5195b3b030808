import { type Door, Ground, type NamedArea, type Patrol, type Place, type Point } from '../map/index.ts'
import { createRandom, type Random } from '../math/index.ts'
import { centreOf, longestEdge, type Polygon, turnedBack } from './polygons.ts'
import type { OutlinedScenery, RoundScenery, Scenery } from './scenery.ts'

const GROUND_OF: Record<OutlinedScenery['kind'], Ground | undefined> = {
  street: Ground.Open,
  lawn: Ground.PanicOnly,
  stall: Ground.Wall,
  stage: Ground.Wall,
  wall: Ground.Wall,
  // A block of houses is made solid as a whole, so that rounding leaves no cracks between them.
  building: undefined,
  garden: undefined,
  square: undefined,
  bench: undefined,
  gate: undefined,
}

/** A town being built. Each thing goes into the cells and the scenery at once, so the two agree. */
export class Site {
  readonly ground: Uint8Array
  readonly scenery: Scenery[] = []
  readonly features = {
    spawns: [] as NamedArea[],
    exits: [] as NamedArea[],
    places: [] as Place[],
    patrols: [] as Patrol[],
    doors: [] as Door[],
  }
  readonly width: number
  readonly height: number
  readonly cellSize: number
  readonly #counts = new Map<string, number>()
  readonly #stream: Random

  constructor(width: number, height: number, cellSize: number, seed: number) {
    this.width = width
    this.height = height
    this.cellSize = cellSize
    this.ground = new Uint8Array(width * height).fill(Ground.Wall)
    this.#stream = createRandom(seed | 0)
  }

  /** The next number of the town's seeded stream, from `least` up to `most`. */
  random(least = 0, most = 1): number {
    return this.#stream.between(least, most)
  }

  /** `stall 1`, `stall 2` and so on. */
  nextName(kind: string): string {
    const count = (this.#counts.get(kind) ?? 0) + 1
    this.#counts.set(kind, count)
    return `${kind} ${count}`
  }

  /** Adds a shape, and its ground. By default it faces out of its longest edge. */
  add(
    kind: OutlinedScenery['kind'],
    outline: Polygon,
    details: { facing?: Point; door?: string } = {},
  ): void {
    const facing = details.facing ?? turnedBack(longestEdge(outline).along)
    this.scenery.push({ kind, ...centreOf(outline), outline, ...details, facing, variant: this.random() })
    const ground = GROUND_OF[kind]
    if (ground !== undefined) this.paint(outline, ground)
  }

  addRound(kind: RoundScenery['kind'], { x, y }: Point, radius: number): void {
    this.scenery.push({ kind, x, y, radius, variant: this.random() })
    const solid = kind === 'tree' ? 0.51 * this.cellSize : radius
    this.#paintRows(y - solid, y + solid, Ground.Wall, (rowY) => {
      const half = Math.sqrt(Math.max(solid * solid - (rowY - y) * (rowY - y), 0))
      return [x - half, x + half]
    })
  }

  addPlace(kind: string, at: Point, facing: Point, radius: number, capacity: number): void {
    this.features.places.push({ name: this.nextName(kind), kind, x: at.x, y: at.y, facing, radius, capacity })
  }

  /** Sets the cells whose centres lie in a polygon. */
  paint(outline: Polygon, ground: Ground): void {
    const heights = outline.map((point) => point.y)
    this.#paintRows(Math.min(...heights), Math.max(...heights), ground, (y) => {
      let left = Infinity
      let right = -Infinity
      for (let i = 0; i < outline.length; i++) {
        const from = outline[i]
        const to = outline[(i + 1) % outline.length]
        if (from.y <= y === to.y <= y) continue
        const x = from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y)
        left = Math.min(left, x)
        right = Math.max(right, x)
      }
      return [left, right]
    })
  }

  #paintRows(top: number, bottom: number, ground: Ground, span: (y: number) => [number, number]): void {
    const { width, height, cellSize } = this
    const cell = (metres: number, count: number) =>
      Math.min(Math.max(Math.round(metres / cellSize), 0), count)
    for (let row = cell(top, height); row < cell(bottom, height); row++) {
      const [left, right] = span((row + 0.5) * cellSize)
      this.ground.fill(ground, row * width + cell(left, width), row * width + cell(right, width))
    }
  }
}
