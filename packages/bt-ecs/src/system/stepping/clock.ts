import { checkNonNegative } from '../errors.ts'

/** Sixty frames of 1/60 s have to make ten whole steps, although their sum falls short in floating point. */
const TOLERANCE = 1e-9

/** Turns frame times into fixed steps. */
export class Clock {
  /** Time that has not been stepped yet, in steps. */
  pending = 0
  droppedSeconds = 0
  paused = false
  #timeScale = 1
  readonly #hz: number
  readonly #maxSteps: number

  constructor(hz: number, maxSteps: number) {
    this.#hz = hz
    this.#maxSteps = maxSteps
  }

  get timeScale(): number {
    return this.#timeScale
  }

  set timeScale(scale: number) {
    checkNonNegative(scale, 'timeScale')
    this.#timeScale = scale
  }

  get alpha(): number {
    return Math.min(Math.max(this.pending, 0), 1)
  }

  add(seconds: number): void {
    checkNonNegative(seconds, 'the frame time in seconds')
    if (this.paused) return
    const pending = Math.min(this.pending + seconds * this.#timeScale * this.#hz, 2 ** 52)
    const excess = Math.max(Math.floor(pending + TOLERANCE) - this.#maxSteps, 0)
    this.pending = pending - excess
    this.droppedSeconds += excess / this.#hz
  }

  /** There is time for a whole step. */
  get isDue(): boolean {
    return !this.paused && this.pending + TOLERANCE >= 1
  }
}
