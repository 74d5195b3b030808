import type { Point } from '../../map/index.ts'

/** Text as text. What XML cannot hold at all, such as a control character, becomes the replacement sign. */
export const escaped = (text: string): string =>
  text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)

export const short = (value: number): number => Number(value.toFixed(3))

/** `inside` is markup. Attributes that are undefined are left out. */
export function element(
  name: string,
  attributes: Record<string, string | number | undefined>,
  inside = '',
): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${typeof value === 'number' ? short(value) : escaped(value)}"`,
  )
  return `<${name}${written.join('')}${inside ? `>${inside}</${name}>` : '/>'}\n`
}

export const pathThrough = (points: readonly Point[]): string =>
  points.map(({ x, y }, i) => `${i ? 'L' : 'M'}${short(x)} ${short(y)}`).join('')

/** Gathers rectangles into one path for each colour. */
export class Fills {
  readonly #paths = new Map<string, string[]>()

  add(colour: string, x: number, y: number, width: number, height: number): void {
    const path = this.#paths.get(colour) ?? []
    path.push(`M${x} ${y}h${width}v${height}h${-width}z`)
    this.#paths.set(colour, path)
  }

  /** `scale` is the metres in a unit of the rectangles. */
  markup(scale: number, opacity?: number): string {
    const paths = [...this.#paths].map(([fill, path]) => element('path', { fill, d: path.join('') }))
    return element(
      'g',
      { transform: `scale(${scale})`, opacity, 'shape-rendering': 'crispEdges' },
      paths.join(''),
    )
  }
}
