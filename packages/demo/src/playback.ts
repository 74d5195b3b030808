import { HZ } from '@bt-ecs/sim'
import type { Frame } from './protocol/frame.ts'

interface FrameSource {
  /** Runs up to this many steps; fewer if they take long, or a breakpoint is hit. */
  advance(steps: number): Promise<Frame>
  seek(step: number): Promise<Frame>
  back(steps: number): Promise<Frame>
}

/** Seconds of lag that are caught up. Beyond them, as after a hidden tab, time is dropped. */
const MOST_LAG = 0.5
/** Milliseconds between requests, at high speeds. */
const LEAST_INTERVAL = 50
/** Milliseconds over which the pace is measured. */
const PACE_WINDOW = 2000
/** People may be drawn this share of a frame beyond either end, which hides the jitter in when frames arrive. */
const SLACK = 0.3
/** A glide that ended long ago. */
const STILL = { start: 0, duration: 1 }

/**
 * The page's clock. It asks the worker for steps as they fall due, one request at a time, so a slow worker
 * never builds a backlog and a hidden tab, which gets no animation frames, simply waits.
 */
export class Playback {
  paused = false
  speed = 1
  /** Simulated seconds for each real one of late, if that falls short of `speed`. */
  shortfall: number | undefined
  readonly #source: FrameSource
  readonly #show: (frame: Frame) => void
  readonly #fail: (error: unknown) => void
  #requests = 0
  /** Below zero while the worker is ahead of the clock. */
  #stepsOwed = 0
  /** As in the latest frame. */
  #stall = 0
  /** Asked for while the worker was busy. Only the latest counts. */
  #wish: (() => Promise<Frame>) | undefined
  /** The steps back that the wish is for. */
  #stepsBack = 0
  #glide = STILL
  #pace = { milliseconds: 0, steps: 0, wanted: 0 }

  constructor(source: FrameSource, show: (frame: Frame) => void, fail: (error: unknown) => void) {
    this.#source = source
    this.#show = show
    this.#fail = fail
  }

  /** True when everything asked for has been shown. */
  get isSettled(): boolean {
    return this.#requests === 0
  }

  /** Call once an animation frame. Returns how far to draw people from the last frame's start to its end. */
  tick(now: number, elapsed: number): number {
    const rate = this.speed * HZ
    if (this.paused) this.shortfall = undefined
    else {
      const most = 1 + rate * MOST_LAG
      this.#stepsOwed = Math.min(this.#stepsOwed + (rate * elapsed) / 1000, most)
      this.#measurePace(elapsed)
      // Before a long stall, it asks early, and for enough steps to keep people moving until that is over.
      const ahead = this.#stall > LEAST_INTERVAL ? Math.ceil((rate * this.#stall) / 1000) + 1 : 0
      const steps = Math.floor(Math.min(Math.max(this.#stepsOwed, ahead), most))
      if (this.isSettled && steps >= Math.max((rate * LEAST_INTERVAL) / 1000, 1))
        this.#request(async () => {
          const frame = await this.#source.advance(steps)
          this.#stepsOwed -= frame.stepsRun
          return frame
        })
    }
    const slack = this.paused || this.#glide === STILL ? 0 : SLACK
    return Math.min(Math.max((now - this.#glide.start) / this.#glide.duration, -slack), 1 + slack)
  }

  /** Pauses, and takes up to so many steps. */
  step(count = 1): Promise<void> {
    this.paused = true
    this.#sendWish()
    return this.#request(() => this.#source.advance(count))
  }

  seek(step: number): void {
    this.paused = true
    this.#stepsBack = 0
    this.#whenFree(() => this.#source.seek(step))
  }

  /** Pauses, and goes a step back from wherever the worker is by then. Steps that wait are taken together. */
  stepBack(): void {
    this.paused = true
    if (this.#stepsBack === 0) this.#sendWish()
    this.#stepsBack++
    this.#whenFree(() => {
      const steps = this.#stepsBack
      this.#stepsBack = 0
      return this.#source.back(steps)
    })
  }

  /** Shows what has changed while paused. */
  refresh(): void {
    if (this.paused && !this.#wish) this.#whenFree(() => this.#source.advance(0))
  }

  /** The worker answers in order, so what waits can go ahead of a request that must not replace it. */
  #sendWish(): void {
    const wish = this.#wish
    this.#wish = undefined
    if (wish) this.#request(wish)
  }

  #whenFree(ask: () => Promise<Frame>): void {
    if (this.isSettled) this.#request(ask)
    else this.#wish = ask
  }

  async #request(ask: () => Promise<Frame>): Promise<void> {
    const askedAt = performance.now()
    this.#requests++
    try {
      const frame = await ask()
      if (frame.isStopped) this.paused = true
      this.#stall = frame.stall
      this.#pace.steps += frame.stepsRun
      this.#beginGlide(frame, performance.now() - askedAt)
      this.#show(frame)
      if (frame.problem) this.#fail(new Error(frame.problem))
    } catch (error) {
      this.paused = true
      this.#fail(error)
    }
    this.#requests--
    if (this.isSettled) this.#sendWish()
  }

  /** A frame is spread over the time until the next is expected, so an overloaded crowd is slow but smooth. */
  #beginGlide({ stepsRun }: Frame, roundTrip: number): void {
    const now = performance.now()
    const late = now - this.#glide.start - this.#glide.duration
    const duration = Math.max((1000 * (this.paused ? 1 : stepsRun)) / (this.speed * HZ), roundTrip)
    // It takes up where the last one has got to, and makes good a fifth of the drift.
    const start = now - Math.min(Math.max(0.8 * late, -SLACK * duration), SLACK * duration)
    this.#glide = stepsRun ? { start, duration } : STILL
  }

  #measurePace(elapsed: number): void {
    const pace = this.#pace
    pace.milliseconds += elapsed
    pace.wanted += (this.speed * HZ * elapsed) / 1000
    if (pace.milliseconds < PACE_WINDOW) return
    this.shortfall = pace.steps + 1 < 0.9 * pace.wanted ? (this.speed * pace.steps) / pace.wanted : undefined
    this.#pace = { milliseconds: 0, steps: 0, wanted: 0 }
  }
}
