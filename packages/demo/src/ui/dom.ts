/** One of the elements in index.html. */
export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type
}

/** Strings among the children become text nodes, so names from files stay text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag)
  node.append(...children)
  return Object.assign(node, properties)
}

/** An icon from the outline of a path on a 24 by 24 grid. */
export function icon(outline: string): SVGElement {
  const [svg, path] = ['svg', 'path'].map((tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag),
  )
  svg.setAttribute('viewBox', '0 0 24 24')
  path.setAttribute('d', outline)
  svg.append(path)
  return svg
}

export function swatch(colour: string, shape = ''): HTMLElement {
  const dot = make('span', { className: `swatch ${shape}` })
  dot.style.background = colour
  return dot
}

/** Marks the one button in `parent` that has this value as pressed. */
export function press(parent: Element, value: string | undefined): void {
  for (const button of parent.querySelectorAll('button')) button.ariaPressed = String(button.value === value)
}

const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 })

/** As in `10,000`. */
export const whole = (value: number): string => WHOLE.format(value)

/** Whether the screen has room for panels to start open. */
export const isRoomy = (): boolean => matchMedia('(min-width: 1200px) and (min-height: 600px)').matches

/** As in `1 person` and `2 people`. */
export const counted = (count: number, one: string, many: string): string =>
  `${whole(count)} ${count === 1 ? one : many}`
