import type { Box } from './layout.ts'

const SCALES = { least: 0.05, most: 2 }
/** CSS pixels kept clear round a node that is brought into sight. */
const MARGIN = 24

type Area = Omit<Box, 'item'>

/** Pans and zooms the graph: by dragging the background, by the wheel, and by pinching. */
export class Camera {
  x = 0
  y = 0
  scale = 1
  isEnabled = true
  /** All that there is to see. Some of it always stays in sight. */
  bounds: Area = { x: 0, y: 0, width: 0, height: 0 }
  readonly #frame: HTMLElement
  readonly #moved: () => void
  readonly #pointers = new Map<number, { x: number; y: number }>()

  constructor(frame: HTMLElement, moved: () => void) {
    this.#frame = frame
    this.#moved = moved
    frame.addEventListener('wheel', (event) => this.#onWheel(event), { passive: false })
    frame.addEventListener('pointermove', (event) => this.#onMove(event))
    for (const type of ['pointerup', 'pointercancel'] as const)
      frame.addEventListener(type, ({ pointerId }) => this.#pointers.delete(pointerId))
  }

  /** Has a pointer pan the view, or with another, pinch it. */
  grab({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    if (!this.isEnabled) return
    this.#pointers.set(pointerId, { x, y })
    this.#frame.setPointerCapture(pointerId)
  }

  panBy(dx: number, dy: number): void {
    const { bounds, scale } = this
    const keep = (at: number, start: number, length: number, room: number) =>
      Math.min(Math.max(at, 2 * MARGIN - (start + length) * scale), room - 2 * MARGIN - start * scale)
    this.x = keep(this.x + dx, bounds.x, bounds.width, this.#frame.clientWidth)
    this.y = keep(this.y + dy, bounds.y, bounds.height, this.#frame.clientHeight)
    this.#moved()
  }

  /** About a point of the frame, by default its middle. */
  zoomBy(factor: number, x = this.#frame.clientWidth / 2, y = this.#frame.clientHeight / 2): void {
    const change = Math.min(Math.max(this.scale * factor, SCALES.least), SCALES.most) / this.scale
    this.scale *= change
    this.panBy((x - this.x) * (1 - change), (y - this.y) * (1 - change))
  }

  /** Shows the whole tree or, if that takes less than this scale, as much as fits below its top node. */
  fit(least = SCALES.least): void {
    const { x, width, height } = this.bounds
    const { clientWidth, clientHeight } = this.#frame
    const whole = Math.min((clientWidth - MARGIN) / width, (clientHeight - 2 * MARGIN) / height, 1)
    this.scale = Math.max(whole, least)
    this.x = clientWidth / 2 - (width * this.scale > clientWidth ? 0 : x + width / 2) * this.scale
    this.y = MARGIN
    this.#moved()
  }

  reveal({ x, y, width, height }: Area): void {
    const shift = (start: number, length: number, room: number) =>
      Math.max(MARGIN - start, Math.min(room - MARGIN - start - length * this.scale, 0))
    const { clientWidth, clientHeight } = this.#frame
    this.panBy(
      shift(this.x + x * this.scale, width, clientWidth),
      shift(this.y + y * this.scale, height, clientHeight),
    )
  }

  #zoomAt(factor: number, x: number, y: number): void {
    const { left, top } = this.#frame.getBoundingClientRect()
    this.zoomBy(factor, x - left, y - top)
  }

  /** A trackpad's pinch comes as the wheel with Control held, and its sideways swipe pans. */
  #onWheel(event: WheelEvent): void {
    if (!this.isEnabled) return
    event.preventDefault()
    const unit = event.deltaMode ? 30 : 1
    if (event.deltaX && !event.ctrlKey) this.panBy(-event.deltaX * unit, -event.deltaY * unit)
    else
      this.#zoomAt(
        Math.exp((-event.deltaY * unit) / (event.ctrlKey ? 150 : 600)),
        event.clientX,
        event.clientY,
      )
  }

  #onMove({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const last = this.#pointers.get(pointerId)
    if (!last) return
    const other = [...this.#pointers.values()].find((each) => each !== last)
    this.#pointers.set(pointerId, { x, y })
    if (!other) this.panBy(x - last.x, y - last.y)
    else
      this.#zoomAt(
        Math.hypot(x - other.x, y - other.y) / (Math.hypot(last.x - other.x, last.y - other.y) || 1),
        other.x,
        other.y,
      )
  }
}
