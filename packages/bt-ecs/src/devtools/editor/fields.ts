import { element, hasFocus, options } from '../widgets/dom.ts'

/** A control in a form, and the way to bring it up to date without disturbing someone who is typing in it. */
export interface Control {
  readonly element: HTMLElement
  show(value: string): void
}

let lists = 0

export function choiceControl(
  ariaLabel: string,
  values: readonly string[],
  commit: (value: string) => void,
): Control {
  const select = element('select', { ariaLabel, onchange: () => commit(select.value) })
  return {
    element: select,
    show(value) {
      if (select.length && select.value === value) return
      select.replaceChildren(...options([...new Set([...values, value])], value))
      if (values[0] === '') select.options[0].text = '(default)'
    },
  }
}

interface TextOptions {
  readonly placeholder?: string
  /** Asked for whenever the field gets the focus. */
  readonly suggest?: () => readonly string[]
}

/** It commits on Enter and on being left. Escape puts back what was there. */
export function textControl(
  ariaLabel: string,
  commit: (value: string) => void,
  { placeholder = '', suggest }: TextOptions = {},
): Control {
  const list = element('datalist', { id: `suggestions-${++lists}` })
  const input = element('input', {
    ariaLabel,
    placeholder,
    spellcheck: false,
    autocapitalize: 'off',
    autocomplete: 'off',
  })
  let shown = ''
  if (suggest) input.setAttribute('list', list.id)
  input.onfocus = () => list.replaceChildren(...options(suggest?.() ?? []))
  input.onblur = input.onchange = () => {
    if (input.value === shown) return
    shown = input.value
    commit(shown)
  }
  input.onkeydown = ({ key }) => {
    if (key === 'Escape') input.value = shown
  }
  return {
    element: element('span', { className: 'control' }, input, list),
    show(value) {
      if (hasFocus(input) && input.value !== shown) return
      shown = value
      if (input.value !== value) input.value = value
    },
  }
}
