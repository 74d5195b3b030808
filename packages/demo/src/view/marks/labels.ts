import type { Area, Point } from '@bt-ecs/sim'
import { COLOURS } from '../../protocol/colourings.ts'
import { createPen, type Pen } from '../pen.ts'
import { INK } from '../scenery/palette.ts'

/** Words in one colour, or a line of them in several. */
export type Words = string | readonly (readonly [text: string, colour: string])[]

/** CSS pixels. Text is set at twice the size. */
const [HEIGHT, PADDING] = [18, 5]
const FONT = '600 23px system-ui, sans-serif'
const MOST_KEPT = 500

function letter(words: Words): OffscreenCanvas {
  const runs = typeof words === 'string' ? [[words, COLOURS.white]] : words
  const pen = createPen(1, 2 * HEIGHT)
  pen.font = FONT
  const widths = runs.map(([text]) => pen.measureText(text).width)
  pen.canvas.width = Math.ceil(widths.reduce((sum, width) => sum + width, 4 * PADDING))
  Object.assign(pen, { font: FONT, fillStyle: `${INK}dd` })
  pen.roundRect(0, 0, pen.canvas.width, 2 * HEIGHT, 2 * PADDING)
  pen.fill()
  pen.translate(2 * PADDING, 26)
  for (const [i, [text, colour]] of runs.entries()) {
    pen.fillStyle = colour
    pen.fillText(text, 0, 0)
    pen.translate(widths[i], 0)
  }
  return pen.canvas
}

/** Text on the map. Each is set once, since choosing a font makes the browser work out the page's styles. */
export class Labels {
  readonly #images = new Map<string, OffscreenCanvas>()
  #taken: Area[] = []
  #wanted: { at: Point; words: Words; lift: number }[] = []

  /** Asks for a label whose foot is `lift` CSS pixels above a point. One that was asked for earlier has the right of way. */
  add(at: Point, words: Words, lift = -HEIGHT / 2): void {
    this.#wanted.push({ at, words, lift })
  }

  /** Has the next labels leave a square free. */
  keepClear({ x, y }: Point, half: number): void {
    this.#taken.push({ x: x - half, y: y - half, width: 2 * half, height: 2 * half })
  }

  /** Draws those that cover no other, and forgets them. `pixel` is in metres. */
  draw(pen: Pen, view: Area, pixel: number): void {
    const drawn = this.#taken.splice(0)
    for (const { at, words, lift } of this.#wanted.splice(0)) {
      if (!overlap(view, { ...at, width: 0, height: 0 })) continue
      const image = this.#imageOf(words)
      const [width, height] = [(image.width / 2) * pixel, HEIGHT * pixel]
      const x = Math.max(Math.min(at.x - width / 2, view.x + view.width - width), view.x)
      const box = { x, y: at.y - lift * pixel - height, width, height }
      if (drawn.some((other) => overlap(other, box))) continue
      drawn.push(box)
      pen.drawImage(image, box.x, box.y, width, height)
    }
  }

  #imageOf(words: Words): OffscreenCanvas {
    const key = JSON.stringify(words)
    if (this.#images.size > MOST_KEPT) this.#images.clear()
    const image = this.#images.get(key) ?? letter(words)
    this.#images.set(key, image)
    return image
  }
}

const overlap = (a: Area, b: Area) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
