import { linesOf, type Spot } from '../../editing/branch-edits.ts'
import { EditError } from '../../editing/patch.ts'
import type { Branch } from '../../editing/sketch.ts'
import type { Canvas } from './canvas.ts'
import type { Item } from './drawing.ts'
import type { Edit } from './node-form.ts'
import type { Purpose } from './palette.ts'

/** Something to do to the selected node. */
export interface Command {
  /** One without a title has no button. */
  readonly title?: string
  /** As `keyOf` spells it. Arrows are named for the graph, and turn with the outline. */
  readonly key: string
  run(item: Item): void
}

export interface CommandHost {
  readonly canvas: Canvas
  readonly edit: Edit
  openPalette(purpose: Purpose): void
  openForm(): void
  askName(question: string, initial: string, then: (name: string) => void): void
  copy(text: string): void
  paste(): void
  toggleBreakpoint(item: Item): void
}

const TURNED: Readonly<Record<string, string>> = { Up: 'Left', Left: 'Up', Down: 'Right', Right: 'Down' }

/** In an outline, siblings are above each other and a parent is to the left. */
export const turned = (key: string): string => key.replace(/Up|Down|Left|Right/, (arrow) => TURNED[arrow])

/** As in `Ctrl+Shift+Z`. Command counts as Control. */
export function keyOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key.replace('Arrow', '')
  const isShifted = shiftKey && /^[A-Z]/.test(name)
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}${isShifted ? 'Shift+' : ''}${name}`
}

export const textOf = ({ branch }: Item): string => `${linesOf(branch).join('\n')}\n`

const siblingOf = (branch: Branch, by: number) =>
  branch.parent?.children[branch.parent.children.indexOf(branch) + by]

function navigation({ canvas, openForm }: CommandHost): Command[] {
  /** The next node of the same level in the graph, and the next row in the outline. */
  const step = (by: number) => (item: Item) => {
    const row = canvas.boxes.filter((box) => canvas.layout === 'outline' || box.item.depth === item.depth)
    canvas.select(row[row.findIndex((box) => box.item === item) + by]?.item)
  }
  const isOpenRow = (item: Item) =>
    canvas.layout === 'outline' && item.children.length > 0 && !canvas.isFolded(item)
  return [
    { key: 'Left', run: step(-1) },
    { key: 'Right', run: step(1) },
    { key: 'Up', run: (item) => (isOpenRow(item) ? canvas.fold(item) : canvas.select(item.parent)) },
    { key: 'Down', run: (item) => canvas.select(item.children[0]) },
    { key: 'Home', run: () => canvas.select(canvas.boxes[0].item) },
    { key: 'Space', run: (item) => canvas.fold(item) },
    { key: 'Shift+Space', run: (item) => canvas.fold(item, undefined, true) },
    { key: 'Enter', run: openForm },
    { key: '+', run: () => canvas.camera.zoomBy(1.25) },
    { key: '=', run: () => canvas.camera.zoomBy(1.25) },
    { key: '-', run: () => canvas.camera.zoomBy(0.8) },
    { key: '0', run: () => canvas.camera.fit() },
  ]
}

export function commandsFor(host: CommandHost): Command[] {
  const { edit } = host
  const move = (relation: Spot['relation'], find: (branch: Branch) => Branch | undefined) => () =>
    edit((at, edits) => {
      const branch = find(at)
      if (!branch) throw new EditError('There is nowhere to move it that way.')
      return edits.move(at, { branch, relation })
    })
  const remove = () => edit((at, edits) => edits.remove(at))
  const cut = (item: Item) => {
    host.copy(textOf(item))
    remove()
  }
  const extract = ({ branch }: Item) =>
    host.askName('Name of the new tree', branch.label ?? '', (name) =>
      edit((at, edits) => edits.extract(at, name)),
    )
  return [
    { title: 'Add…', key: 'A', run: () => host.openPalette('add') },
    { title: 'Wrap…', key: 'W', run: () => host.openPalette('wrap') },
    { title: 'Change kind…', key: 'C', run: () => host.openPalette('change') },
    { title: 'Unwrap', key: 'U', run: () => edit((at, edits) => edits.unwrap(at)) },
    { title: 'Disable', key: 'D', run: () => edit((at, edits) => edits.toggle(at)) },
    { title: 'Extract…', key: 'E', run: extract },
    { title: 'Copy', key: 'Ctrl+C', run: (item) => host.copy(textOf(item)) },
    { title: 'Cut', key: 'Ctrl+X', run: cut },
    { title: 'Paste', key: 'Ctrl+V', run: host.paste },
    {
      title: 'Duplicate',
      key: 'Ctrl+D',
      run: (item) => edit((branch, edits) => edits.paste(textOf(item), { branch, relation: 'after' })),
    },
    { title: 'Delete', key: 'Delete', run: remove },
    { key: 'Backspace', run: remove },
    { title: 'Breakpoint', key: 'B', run: host.toggleBreakpoint },
    { title: 'Move earlier', key: 'Shift+Left', run: move('before', (at) => siblingOf(at, -1)) },
    { title: 'Move later', key: 'Shift+Right', run: move('after', (at) => siblingOf(at, 1)) },
    { title: 'Move out', key: 'Shift+Up', run: move('after', (at) => at.parent) },
    { title: 'Move in', key: 'Shift+Down', run: move('inside', (at) => siblingOf(at, -1)) },
    ...navigation(host),
  ]
}
