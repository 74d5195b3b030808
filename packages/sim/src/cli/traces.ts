import type { Crowd } from '../crowd/index.ts'
import type { SvgOptions } from '../formats/index.ts'
import type { Point } from '../map/index.ts'
import { Positions } from './positions.ts'

const MOST_TRACKS = 2000
/** Points in all tracks together. Past this, every other one is dropped. */
const MOST_POINTS = 1_000_000
/** Metres that someone walks between two points of their track, at first. */
const LEAST_STRIDE = 0.3

/** The ways that people go: everyone's, or those of an even sample. */
export class Tracks {
  readonly #positions: Positions
  readonly #tracks = new Map<number, Point[]>()
  readonly #every: number
  #stride = LEAST_STRIDE
  #points = 0

  constructor(crowd: Crowd) {
    this.#positions = new Positions(crowd)
    this.#every = Math.max(1, Math.ceil(crowd.size / MOST_TRACKS))
  }

  sample(): void {
    this.#positions.forEach((serial, x, y) => {
      if (serial % this.#every !== 0) return
      const track = this.#tracks.get(serial) ?? []
      const last = track.at(-1)
      if (last && Math.hypot(x - last.x, y - last.y) < this.#stride) return
      track.push({ x, y })
      this.#tracks.set(serial, track)
      this.#points++
    })
    if (this.#points <= MOST_POINTS) return
    for (const [serial, track] of this.#tracks)
      this.#tracks.set(
        serial,
        track.filter((_, i) => i % 2 === 0),
      )
    this.#points /= 2
    this.#stride *= 2
  }

  drawn(): SvgOptions {
    return { tracks: [...this.#tracks.values()] }
  }
}

/** Squares along the map's longer side, at most. */
const MOST_SQUARES = 500
/** Seconds over which density is averaged, so that two people who pass each other are no crowd. */
const WINDOW = 2

/** The highest density that each square of the map has had. */
export class Density {
  readonly #positions: Positions
  readonly #side: number
  readonly #columns: number
  readonly #window: number
  readonly #counts: Float64Array
  readonly #peaks: Float64Array
  #samples = 0

  constructor(crowd: Crowd) {
    const [width, height] = [crowd.map.width, crowd.map.height].map((cells) => cells * crowd.map.cellSize)
    this.#positions = new Positions(crowd)
    this.#side = Math.ceil(Math.max(width, height) / MOST_SQUARES)
    this.#columns = Math.ceil(width / this.#side)
    this.#window = Math.ceil(WINDOW * crowd.ai.hz)
    this.#counts = new Float64Array(this.#columns * Math.ceil(height / this.#side))
    this.#peaks = this.#counts.slice()
  }

  sample(): void {
    this.#positions.forEach((_, x, y) => {
      this.#counts[Math.floor(y / this.#side) * this.#columns + Math.floor(x / this.#side)]++
    })
    if (++this.#samples % this.#window === 0) this.#closeWindow(this.#window)
  }

  drawn(): SvgOptions {
    this.#closeWindow(Math.min(this.#samples, this.#window))
    return { density: { side: this.#side, columns: this.#columns, values: this.#peaks } }
  }

  #closeWindow(samples: number): void {
    for (const [i, count] of this.#counts.entries())
      this.#peaks[i] = Math.max(this.#peaks[i], count / samples / (this.#side * this.#side))
    this.#counts.fill(0)
  }
}
