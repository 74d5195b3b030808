import { type Remote, transfer, wrap } from 'comlink'
import { keepTrees, keptTrees } from './kept-trees.ts'
import { Playback } from './playback.ts'
import type { Frame, Terrain } from './protocol/frame.ts'
import { type Action, floorAt, type Setup, type StageInfo, type Wishes } from './protocol/stage.ts'
import type { Picture } from './view/picture.ts'
import type { Simulation } from './worker/main.ts'

interface Events {
  /** A scene has opened. `devtools` leads to its behaviour system. */
  stage: { stage: StageInfo; devtools: MessagePort }
  frame: Frame
  /** Once an animation frame. */
  draw: undefined
  /** An entity, or 0. */
  select: number
  /** A tree has been edited. */
  edit: undefined
  /** Another floor is shown. */
  floor: number
  /** What is being waited for, or nothing. */
  busy: string
  /** Something failed that no caller is waiting for. */
  problem: unknown
}

/** The wishes that the user chooses, where the rest follow from the view and the clock. */
type Choices = Pick<Wishes, 'lod' | 'colouring' | 'field' | 'isWalking'>

/** CSS pixels to a metre, for looking at one person, and at their surroundings too. */
const [CLOSE_UP, MIDDLE_DISTANCE] = [24, 15]

/** Joins the worker, the clock and the picture. The controls all talk to this, and not to each other. */
export class App {
  readonly simulation: Remote<Simulation>
  readonly picture: Picture
  readonly playback: Playback
  /** These three are absent until the first scene has opened. */
  stage: StageInfo | undefined
  frame: Frame | undefined
  terrain: Terrain | undefined
  /** Whether walls have been drawn that no saved recording holds. */
  hasUnsavedWalls = false
  hasEditedTrees = false
  readonly #events = new EventTarget()
  #choices: Choices = { lod: true, colouring: 'activity' }
  /** Scenes open one at a time, in the order of asking. */
  #openings = Promise.resolve()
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
        back: (steps) => simulation.back(steps, this.#wishes()),
      },
      (frame) => this.#show(frame),
      (error) => this.#emit('problem', error),
    )
  }

  /** True when all that was asked of the worker has been done and shown. */
  get isSettled(): boolean {
    return this.frame !== undefined && !this.#isOpening && this.#acts === 0 && this.playback.isSettled
  }

  on<Type extends keyof Events>(type: Type, listener: (detail: Events[Type]) => void): void {
    this.#events.addEventListener(type, (event) => listener((event as CustomEvent).detail))
  }

  /** The scene begins with the edits that were made to its trees. If this fails, the last scene runs on. */
  open(setup: Setup): Promise<void> {
    return this.#open('Building the scene…', (port) =>
      this.simulation.open(setup, keptTrees(setup.scene), port),
    )
  }

  /** As `open`, from the bytes of a recording, which are given away. */
  openRecording(bytes: ArrayBuffer): Promise<void> {
    return this.#open('Opening the recording…', (port) =>
      this.simulation.openRecording(transfer(bytes, [bytes]), port),
    )
  }

  /** Gives whether it was done. */
  async act(...actions: Action[]): Promise<boolean> {
    if (!this.frame || this.#isOpening) return false
    this.hasUnsavedWalls ||= actions.some(({ type }) => type === 'wall')
    return this.#awaiting(this.simulation.act(actions))
  }

  /** Shows the crowd with its edited trees, and keeps those for the next time that the scene is opened. */
  async noteEdit(): Promise<void> {
    const scene = this.stage?.setup.scene
    if (!scene || this.#isOpening) return
    const keep = async () => {
      const trees = await this.simulation.editedTrees()
      this.hasEditedTrees = trees.length > 0
      keepTrees(scene, trees)
      this.#emit('edit', undefined)
    }
    await this.#awaiting(keep())
  }

  choose(choices: Partial<Choices>): void {
    this.#choices = { ...this.#choices, ...choices }
    if (this.frame) this.playback.refresh()
  }

  select(entity: number): void {
    this.picture.selected = entity
    // The worker has to know of a pause before the inspector asks it for someone's last tick.
    if (this.frame) this.playback.refresh()
    this.#emit('select', entity)
  }

  /** Keeps the view close on someone, unless the scene is about one person and small enough to show whole. */
  follow(whom: 'selected' | 'player'): void {
    const { picture } = this
    if (this.stage?.subject) return
    picture.camera.follow = () =>
      picture.locate(whom === 'player' ? (this.frame?.player ?? 0) : picture.selected)
    // What someone has in mind lies some way off.
    picture.camera.glideTo(Math.max(picture.camera.zoom, this.frame?.minds ? MIDDLE_DISTANCE : CLOSE_UP))
  }

  showFloor(floor: number): void {
    if (!this.stage?.floors[floor] || floor === this.picture.floor) return
    this.picture.floor = floor
    this.playback.refresh()
    this.#emit('floor', floor)
  }

  setPaused(paused: boolean): void {
    this.playback.paused = paused
    if (this.frame) this.playback.refresh()
  }

  /** Call once an animation frame. */
  draw(now: number, elapsed: number): void {
    if (!this.frame || this.#isOpening) return
    const followed = this.picture.camera.follow?.()
    if (followed && this.stage) this.showFloor(floorAt(this.stage.floors, followed))
    this.picture.draw(this.playback.tick(now, elapsed), elapsed)
    this.#emit('draw', undefined)
  }

  async #awaiting(work: Promise<void>): Promise<boolean> {
    this.#acts++
    try {
      await work
      return true
    } catch (error) {
      this.#emit('problem', error)
      return false
    } finally {
      this.#acts--
      this.playback.refresh()
    }
  }

  #open(busy: string, ask: (devtools: MessagePort) => Promise<StageInfo>): Promise<void> {
    const opening = this.#openings.then(async () => {
      const { port1, port2 } = new MessageChannel()
      this.#isOpening = true
      this.#emit('busy', busy)
      try {
        this.#begin(await ask(transfer(port1, [port1])), port2)
        this.#show(await this.simulation.advance(0, this.#wishes()))
      } finally {
        this.#isOpening = false
        this.#emit('busy', '')
      }
    })
    this.#openings = opening.catch(() => {})
    return opening
  }

  #begin(stage: StageInfo, devtools: MessagePort): void {
    this.stage = stage
    this.frame = undefined
    this.hasUnsavedWalls = false
    this.hasEditedTrees = stage.edited.length > 0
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
    const { camera, selected, floor } = this.picture
    return { ...this.#choices, view: { ...camera.view }, floor, selected, isPaused: this.playback.paused }
  }

  #emit<Type extends keyof Events>(type: Type, detail: Events[Type]): void {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }))
  }
}
