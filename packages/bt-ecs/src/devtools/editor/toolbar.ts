import { button, element, titledOptions, treeChoice } from '../widgets/dom.ts'
import type { Draft } from './draft.ts'
import type { Layout } from './layout.ts'

export type Mode = Layout | 'text'

const MODES = { graph: 'Graph', outline: 'Outline', text: 'Text' }

export interface ToolbarHost {
  chooseTree(name: string): void
  setMode(mode: Mode): void
  go(steps: -1 | 1): void
  revert(): void
  save(): void
}

export const iconButton = (sign: string, ariaLabel: string, onclick: () => void, key = '') =>
  Object.assign(button(sign, onclick, 'icon'), {
    ariaLabel,
    title: key ? `${ariaLabel} (${key})` : ariaLabel,
  })

/** Buttons of which one is pressed. */
export function segments<Value extends string>(
  titles: Record<Value, string>,
  choose: (value: Value) => void,
) {
  const entries = Object.entries<string>(titles)
  const buttons = entries.map(([value, title]) =>
    Object.assign(
      button(title, () => choose(value as Value)),
      { value },
    ),
  )
  const press = (chosen: Value) => {
    for (const each of buttons) each.ariaPressed = String(each.value === chosen)
  }
  return { element: element('div', { className: 'segments' }, ...buttons), press }
}

/** The controls that are about the whole document. */
export class Toolbar {
  readonly element: HTMLElement
  readonly #trees: ReturnType<typeof treeChoice>
  readonly #modes: ReturnType<typeof segments<Mode>>
  /** In place of the buttons, where those have no room. */
  readonly #modeList = element('select', { className: 'modes', ariaLabel: 'View' }, ...titledOptions(MODES))
  readonly #buttons: Record<'undo' | 'redo' | 'revert' | 'save', HTMLButtonElement>

  constructor(host: ToolbarHost) {
    this.#trees = treeChoice(host.chooseTree)
    this.#modes = segments(MODES, host.setMode)
    this.#modeList.onchange = () => host.setMode(this.#modeList.value as Mode)
    this.#buttons = {
      undo: iconButton('↶', 'Undo', () => host.go(-1), 'Ctrl+Z'),
      redo: iconButton('↷', 'Redo', () => host.go(1), 'Ctrl+Shift+Z'),
      revert: Object.assign(button('Revert', host.revert), {
        title: 'Go back to the tree as it was saved. Undo brings the edits back',
      }),
      save: button('Save', host.save, 'primary'),
    }
    const right = element('div', { className: 'right' }, ...Object.values(this.#buttons))
    this.element = element(
      'header',
      { className: 'toolbar' },
      this.#trees.select,
      this.#modes.element,
      this.#modeList,
      right,
    )
  }

  showTrees(names: readonly string[], shown: string): void {
    this.#trees.fill([names, shown])
  }

  show(draft: Draft, mode: Mode): void {
    const { undo, redo, revert, save } = this.#buttons
    const { file, isWritable } = draft.source
    this.#modes.press(mode)
    this.#modeList.value = mode
    undo.disabled = !draft.canGo(-1)
    redo.disabled = !draft.canGo(1)
    revert.disabled = draft.isSaved
    save.disabled = draft.isSaved && isWritable
    save.title = `${isWritable ? 'Write' : 'Download'} ${file} (Ctrl+S)`
  }
}
