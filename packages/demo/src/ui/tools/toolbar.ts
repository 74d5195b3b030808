import { Move, type Point } from '@bt-ecs/sim'
import type { App } from '../../app.ts'
import type { Frame } from '../../protocol/frame.ts'
import { byId, icon, make, press } from '../dom.ts'
import { guideTo } from '../guides.ts'
import { tell } from '../notices.ts'
import { TOOLS, type Tool } from './tools.ts'
import type { Drag } from './wall-brush.ts'

const AFTER_FIRST_SHOT =
  'Every one of them runs a behaviour tree. Choose Inspect, and pick someone to see theirs.'
/** CSS pixels within which a drag takes hold of the target. */
const GRIP = 28

/** The choice of tool, and the pointer that uses it. */
export class Toolbar {
  readonly #app: App
  #tool = TOOLS[0]
  #drag: Drag | undefined

  constructor(app: App) {
    this.#app = app
    const buttons = TOOLS.map(({ name, icon: outline, hint }, i) => {
      const settings = { value: name, title: `${hint} (${i + 1})`, onclick: () => this.choose(name) }
      return make('button', { type: 'button', ...settings }, icon(outline), name)
    })
    byId('tools').append(...buttons)
    this.choose('Shot')
    app.on('stage', ({ stage }) => this.#suggest(stage.setup.scene))
    app.on('frame', (frame) => this.#followWalk(frame))
    this.#listenToPointer()
  }

  choose(name: string): void {
    this.#tool = TOOLS.find((tool) => tool.name === name) as Tool
    press(byId('tools'), name)
    const { hint, touchHint = hint } = this.#tool
    byId('hint').textContent = matchMedia('(hover: none)').matches ? touchHint : hint
    this.#app.choose({ isWalking: name === 'Walk' })
  }

  use(at: Point): void {
    if (!this.#app.picture.shows(at)) return
    this.#tool.use(this.#app, at)
    if (this.#tool.name === 'Shot' && this.#app.stage?.setup.scene === 'festival')
      byId('hint').textContent = AFTER_FIRST_SHOT
  }

  #suggest(scene: string): void {
    const { tool, hint } = guideTo(scene)
    this.choose(tool)
    if (hint) byId('hint').textContent = hint
  }

  /** The mark of the player's goal goes when they get there, and stays if they cannot. */
  #followWalk({ playersMove }: Frame): void {
    const { picture } = this.#app
    const { goal } = picture.notes
    const hasFailed = playersMove >= Move.Unreachable
    if (!goal || playersMove === Move.Going || (hasFailed && goal.isOutOfReach)) return
    picture.note({ goal: hasFailed ? { ...goal, isOutOfReach: true } : undefined })
    if (hasFailed) tell('There is no way there. This is as near as you can get.')
  }

  #listenToPointer(): void {
    const holder = byId('picture')
    const { camera, canvas } = this.#app.picture
    const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
      const { left, top } = holder.getBoundingClientRect()
      return camera.toMap(clientX - left, clientY - top)
    }
    let isClick = false
    const drag = (next: Drag | undefined, isFinished = false) => {
      if (isFinished) this.#drag?.end()
      else this.#drag?.cancel()
      this.#drag = next
      camera.isDraggable = !next
    }
    // Captured, so as to come before the camera. A second finger calls a drag off and begins a pinch.
    const onDown = (event: PointerEvent) => {
      drag(event.isPrimary && event.button === 0 ? this.#beginDrag(pointOf(event)) : undefined)
      isClick = event.button === 0 && event.isPrimary && !this.#drag
      // A drag goes on over the panels that float on the picture.
      canvas.setPointerCapture(event.pointerId)
    }
    holder.addEventListener('pointerdown', onDown, { capture: true })
    // A tap can open a panel, and the click that follows it would land on whatever has moved under the finger.
    holder.addEventListener('touchend', (event) => event.cancelable && event.preventDefault())
    addEventListener('pointermove', (event) => this.#drag?.move(pointOf(event)))
    for (const type of ['pointerup', 'pointercancel'])
      addEventListener(type, () => drag(undefined, type === 'pointerup'))
    camera.onClick((at) => isClick && this.use(at))
  }

  #beginDrag(from: Point): Drag | undefined {
    const app = this.#app
    const target = app.stage?.subject ? app.picture.locate(app.frame?.player ?? 0) : undefined
    if (target && Math.hypot(target.x - from.x, target.y - from.y) * app.picture.camera.zoom < GRIP)
      return { move: (at) => app.act({ type: 'place', at }), end() {}, cancel() {} }
    return this.#tool.drag?.(app, from)
  }
}
