import type { Area, Point } from '@bt-ecs/sim'
import type { EventSystem } from 'pixi.js'
import { Viewport } from 'pixi-viewport'

/** CSS pixels to a metre. */
const CLOSEST = 70
/** Milliseconds in which a glide covers about two thirds of the way. */
const EASE = 180

const within = (area: Area, { x, y }: Point): Point => ({
  x: Math.min(Math.max(x, area.x), area.x + area.width),
  y: Math.min(Math.max(y, area.y), area.y + area.height),
})

/** Pans and zooms over a map whose unit is the metre. */
export class Camera {
  readonly viewport: Viewport
  /** Kept in the middle of the picture, until the user drags it away. */
  follow: (() => Point | undefined) | undefined
  /** The part of the map that the middle of the picture stays in. */
  #bounds: Area = { x: 0, y: 0, width: 1, height: 1 }
  #zoomWanted: number | undefined
  #fly: ((elapsed: number) => void) | undefined

  constructor(events: EventSystem) {
    this.viewport = new Viewport({
      events,
      noTicker: true,
      passiveWheel: false,
      threshold: 7,
      // Otherwise a drag ends as soon as the pointer leaves the canvas.
      allowPreserveDragOutside: true,
    })
    this.viewport.interactiveChildren = false
    this.viewport.drag().pinch().wheel({ smooth: 4, trackpadPinch: true }).decelerate({ friction: 0.9 })
    this.viewport.on('drag-start', () => {
      this.follow = this.#fly = undefined
    })
    for (const gesture of ['wheel-start', 'pinch-start'] as const)
      this.viewport.on(gesture, () => this.glideTo(undefined))
  }

  /** CSS pixels to a metre. */
  get zoom(): number {
    return this.viewport.scale.x
  }

  get view(): Area {
    return this.viewport.getVisibleBounds()
  }

  get centre(): Point {
    const { x, y } = this.viewport.center
    return { x, y }
  }

  /** The point of the map at so many CSS pixels from the picture's top left corner. */
  toMap(left: number, top: number): Point {
    const { x, y } = this.viewport.toWorld(left, top)
    return { x, y }
  }

  /** Goes to the same spot of another part of the map, such as the floor above. */
  moveInto(bounds: Area): void {
    const { x, y } = this.centre
    this.viewport.moveCenter(x + bounds.x - this.#bounds.x, y + bounds.y - this.#bounds.y)
    this.#bounds = bounds
  }

  /** For a press that was neither a drag nor a pinch. */
  onClick(listener: (at: Point) => void): void {
    this.viewport.on('clicked', ({ screen }) => listener(this.toMap(screen.x, screen.y)))
  }

  /** For when the view has stopped moving. */
  onRest(listener: () => void): void {
    this.viewport.on('moved-end', listener)
  }

  /** Gives the size of the picture in pixels, and the part of the map to show. The centre stays where it is. */
  resize(width: number, height: number, map: Area): void {
    const { viewport, centre } = this
    this.#bounds = map
    viewport.resize(width, height, map.width, map.height)
    const whole = Math.min(width / map.width, height / map.height)
    viewport.clampZoom({ minScale: Math.min(0.5 * whole, CLOSEST), maxScale: CLOSEST })
    viewport.moveCenter(centre.x, centre.y)
  }

  /** Goes to a point and a zoom at once, and stays there. */
  jumpTo({ x, y }: Point, zoom: number): void {
    this.follow = this.#zoomWanted = this.#fly = undefined
    this.viewport.plugins.reset()
    this.viewport.setZoom(zoom).moveCenter(x, y)
  }

  /** Goes to a point and a zoom over some milliseconds, unless the user takes the camera first. */
  flyTo({ x, y }: Point, zoom: number, time: number): void {
    const { viewport, centre } = this
    const start = this.zoom
    let flown = 0
    this.#fly = (elapsed) => {
      flown += elapsed
      const share = flown >= time ? 1 : (1 - Math.cos(Math.PI * (flown / time) ** 1.5)) / 2
      viewport.setZoom(start * (zoom / start) ** share)
      viewport.moveCenter(centre.x + (x - centre.x) * share, centre.y + (y - centre.y) * share)
      if (share === 1) this.#fly = undefined
    }
    this.#fly(0)
  }

  /** Eases to a zoom, or with `undefined`, stops doing so. */
  glideTo(zoom: number | undefined): void {
    this.#fly = undefined
    this.#zoomWanted = zoom && Math.min(zoom, CLOSEST)
  }

  zoomBy(factor: number): void {
    this.glideTo(undefined)
    this.viewport.setZoom(this.zoom * factor, true)
  }

  /** In CSS pixels. */
  panBy(dx: number, dy: number): void {
    this.follow = this.#fly = undefined
    this.viewport.moveCenter(this.centre.x + dx / this.zoom, this.centre.y + dy / this.zoom)
  }

  /** A tool that is dragged takes the pointer from the camera. */
  set isDraggable(isDraggable: boolean) {
    for (const plugin of ['drag', 'decelerate'])
      this.viewport.plugins[isDraggable ? 'resume' : 'pause'](plugin)
  }

  update(elapsed: number): void {
    const { viewport } = this
    viewport.update(elapsed)
    this.#fly?.(elapsed)
    const share = 1 - Math.exp(-elapsed / EASE)
    if (this.#zoomWanted) {
      viewport.setZoom(this.zoom * (this.#zoomWanted / this.zoom) ** share, true)
      if (Math.abs(this.zoom / this.#zoomWanted - 1) < 0.01) this.#zoomWanted = undefined
    }
    const { centre } = this
    const target = this.follow?.() ?? centre
    const { x, y } = within(this.#bounds, {
      x: centre.x + (target.x - centre.x) * share,
      y: centre.y + (target.y - centre.y) * share,
    })
    if (Math.hypot(x - centre.x, y - centre.y) * this.zoom > 0.02) viewport.moveCenter(x, y)
  }
}
