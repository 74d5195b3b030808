import { type Remote, transfer, wrap } from 'comlink'
import { Playback } from './playback.ts'
import type { Frame, Terrain } from './shared/frame.ts'
import type { Action, Setup, Stage, Wishes } from './shared/stage.ts'
import { complain, dismiss } from './ui/notices.ts'
import type { Picture } from './view/picture.ts'
import type { Simulation } from './worker/main.ts'

interface Events {
  /** A scene has opened. `devtools` leads to its behaviour system. */
  stage: { stage: Stage; devtools: MessagePort }
  frame: Frame
  /** Once an animation frame. */
  draw: undefined
  /** An entity, or 0. */
  select: number
  /** What is being waited for, or nothing. */
  busy: string
}

/** Joins the worker, the clock and the picture. The controls all talk to this, and not to each other. */
export class App {
  readonly simulation: Remote<Simulation>
  readonly picture: Picture
  readonly playback: Playback
  /** These three are absent until the first scene has opened. */
  stage: Stage | undefined
  frame: Frame | undefined
  terrain: Terrain | undefined
  readonly #events = new EventTarget()
  #choices: Pick<Wishes, 'lod' | 'colouring' | 'field'> = { lod: true, colouring: 'activity' }
  #openings = Promise.resolve(true)
  #isOpening = false
  #acts = 0

  constructor(worker: Worker, picture: Picture) {
    const simulation = wrap<Simulation>(worker)
    this.simulation = simulation
    this.picture = picture
    this.playback = new Playback(
      {
        advance: (steps) => simulation.advance(steps, this.#wishes()),
        seek: (step) => simulation.seek(step, this.#wishes()),
      },
      (frame) => this.#show(frame),
      complain,
    )
  }

  /** True when all that was asked of the worker has been done and shown. */
  get isSettled(): boolean {
    return this.frame !== undefined && !this.#isOpening && this.#acts === 0 && this.playback.isSettled
  }

  on<Type extends keyof Events>(type: Type, listener: (detail: Events[Type]) => void): void {
    this.#events.addEventListener(type, (event) => listener((event as CustomEvent).detail))
  }

  /** Opens a scene. Gives false if it could not, in which case the last one runs on. */
  open(setup: Setup, onError = complain): Promise<boolean> {
    return this.openWith('Building the scene…', (port) => this.simulation.open(setup, port), onError)
  }

  openWith(
    busy: string,
    open: (devtools: MessagePort) => Promise<Stage>,
    onError = complain,
  ): Promise<boolean> {
    this.#openings = this.#openings.then(async () => {
      const { port1, port2 } = new MessageChannel()
      this.#isOpening = true
      this.#emit('busy', busy)
      try {
        this.#begin(await open(transfer(port1, [port1])), port2)
        this.#show(await this.simulation.advance(0, this.#wishes()))
        return true
      } catch (error) {
        port2.close()
        onError(error)
        return false
      } finally {
        this.#isOpening = false
        this.#emit('busy', '')
      }
    })
    return this.#openings
  }

  async act(...actions: Action[]): Promise<void> {
    if (!this.frame || this.#isOpening) return
    this.#acts++
    await this.simulation.act(actions).catch(complain)
    this.#acts--
    this.playback.refresh()
  }

  choose(choices: Partial<Pick<Wishes, 'lod' | 'colouring' | 'field'>>): void {
    this.#choices = { ...this.#choices, ...choices }
    if (this.frame) this.playback.refresh()
  }

  select(entity: number): void {
    this.picture.selected = entity
    // The worker has to know of a pause before the inspector asks it for someone's last tick.
    if (this.frame) this.playback.refresh()
    this.#emit('select', entity)
  }

  setPaused(paused: boolean): void {
    this.playback.paused = paused
    if (this.frame) this.playback.refresh()
  }

  /** Call once an animation frame. */
  draw(now: number, elapsed: number): void {
    if (!this.frame || this.#isOpening) return
    this.picture.draw(this.playback.tick(now, elapsed), elapsed)
    this.#emit('draw', undefined)
  }

  #begin(stage: Stage, devtools: MessagePort): void {
    if (this.stage) dismiss()
    this.stage = stage
    this.frame = undefined
    this.picture.selected = 0
    this.picture.setStage(stage)
    this.#emit('stage', { stage, devtools })
  }

  #show(frame: Frame): void {
    this.frame = frame
    this.terrain = frame.terrain ?? this.terrain
    this.picture.show(frame)
    if (frame.departed && frame.departed === this.picture.selected) this.select(0)
    this.#emit('frame', frame)
  }

  #wishes(): Wishes {
    const { camera, selected } = this.picture
    return { ...this.#choices, view: { ...camera.view }, selected, isPaused: this.playback.paused }
  }

  #emit<Type extends keyof Events>(type: Type, detail: Events[Type]): void {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }))
  }
}
