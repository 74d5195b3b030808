/** Makes an element. Strings become text nodes, so a name from a file can never be markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties)
  made.append(...children)
  return made
}

export const span = (className: string, text = '') => element('span', { className }, text)

export const button = (text: string, onclick: () => void, className = '') =>
  element('button', { type: 'button', className, onclick }, text)

/** Leaves text that has not changed alone, which keeps a selection in it and saves a layout. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text
}

/** Makes a function that refills `parent` from plain data, whenever that data has changed. */
export function filler<Data>(
  parent: Element,
  build: (data: Data) => (Node | string)[],
): (data: Data) => void {
  let shown: string | undefined
  return (data) => {
    const json = JSON.stringify(data)
    if (json !== shown) parent.replaceChildren(...build(data))
    shown = json
  }
}

/** A constructed sheet, unlike a style element, is allowed under any Content-Security-Policy. */
export function adoptStyles(root: ShadowRoot, styles: string): void {
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(styles)
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet]
}

export const options = (values: readonly string[], chosen?: string): HTMLOptionElement[] =>
  values.map((value) => new Option(value, value, false, value === chosen))

/** The choice of a tree, and the way to fill it. */
export function treeChoice(choose: (name: string) => void) {
  const select = element('select', { ariaLabel: 'Tree', onchange: () => choose(select.value) })
  return {
    select,
    fill: filler(select, ([names, shown]: [readonly string[], string]) => options(names, shown)),
  }
}

export const hasFocus = (node: Element): boolean => node.matches(':focus-within')

export const titledOptions = (titles: Readonly<Record<string, string>>): HTMLOptionElement[] =>
  Object.entries(titles).map(([value, title]) => new Option(title, value))

/** A description, in which backticks mark code as they do in a doc comment. */
export const prose = (className: string, text = '') =>
  element(
    'span',
    { className },
    ...text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? element('code', {}, part) : part)),
  )
