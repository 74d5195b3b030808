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
