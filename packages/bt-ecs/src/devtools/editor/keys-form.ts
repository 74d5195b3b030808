import type { KeyType } from '../../definition/keys.ts'
import { addKeys, changeKey, removeKey } from '../../editing/key-edits.ts'
import { spell, tokensOf } from '../../editing/node-line.ts'
import { type Definition, lineOf } from '../../editing/sketch.ts'
import type { Vocabulary } from '../../editing/vocabulary.ts'
import { KEY_TYPES, type KeyDeclaration, type Place } from '../../formats/document/model.ts'
import type { Finding } from '../../formats/index.ts'
import { printDeclaration } from '../../formats/text/declarations.ts'
import { printValue, readValue } from '../../formats/text/tokens.ts'
import { button, element, setText } from '../widgets/dom.ts'
import { type Control, choiceControl, textControl } from './fields.ts'
import { type Edit, findingText } from './node-form.ts'

type Part = [control: Control, read: (key: KeyDeclaration) => string]

const SCOPES = ['agent', 'squad', 'world', 'game', 'game squad', 'game world']

const scopeText = ({ game, scope }: KeyDeclaration) =>
  [game && 'game', scope].filter(Boolean).join(' ') || 'agent'
const initialIn = (typed: string) =>
  typed.trim() ? readValue(tokensOf(spell(typed, 'value')), {} as Place) : undefined
const choicesIn = (typed: string) =>
  [...new Set(typed.split(/[|,]/).map((each) => each.trim()))].filter(Boolean)

/** The blackboard of the tree that the selected node is in. */
export class KeysForm {
  readonly element: HTMLElement
  readonly #edit: Edit
  readonly #title = element('h2')
  readonly #list = element('div')
  readonly #others = element('p', { className: 'note' })
  #rows: { element: HTMLElement; parts: Part[]; finding: HTMLElement }[] = []

  constructor(edit: Edit) {
    this.#edit = edit
    const add = button('Add a key', () => {
      edit((at, _, kinds) => {
        const taken = new Set(kinds.keysIn(at.tree).map(({ name }) => name))
        let count = 1
        while (taken.has(`key${count}`)) count++
        return addKeys(at, [{ name: `key${count}`, type: 'number' }])
      })
      this.#rows.at(-1)?.element.querySelector('input')?.select()
    })
    this.element = element(
      'section',
      { className: 'form', ariaLabel: 'Keys' },
      this.#title,
      this.#list,
      add,
      this.#others,
    )
  }

  show(
    { name, keys, params }: Definition,
    { keys: games }: Vocabulary,
    findingsAt: (line: number) => readonly Finding[],
  ): void {
    setText(this.#title, `Keys of ${name}`)
    for (const row of this.#rows.splice(keys.length)) row.element.remove()
    for (const [i, key] of keys.entries()) {
      this.#rows[i] ??= this.#makeRow(i)
      const row = this.#rows[i]
      for (const [control, read] of row.parts) control.show(read(key))
      row.parts[4][0].element.hidden = key.type !== 'enum'
      setText(row.finding, findingsAt(lineOf(key)).map(findingText).join(' '))
    }
    const listed = (what: string, list: readonly KeyDeclaration[]) =>
      list.length
        ? `${what}: ${list.map((key) => printDeclaration({ ...key, game: undefined })).join(', ')}. `
        : ''
    const undeclared = games.filter((game) => ![...keys, ...params].some((key) => key.name === game.name))
    setText(this.#others, listed('Parameters', params) + listed('From the game', undeclared))
  }

  #makeRow(index: number) {
    const change = (make: (typed: string) => Partial<KeyDeclaration>) => (typed: string) =>
      this.#edit((at, _, kinds) =>
        changeKey(at, at.tree.keys[index], { ...at.tree.keys[index], ...make(typed) }, kinds),
      )
    const asType = (type: string) => ({
      type: type as KeyType,
      values: type === 'enum' ? ['off', 'on'] : undefined,
      initial: undefined,
    })
    const inScope = (text: string) => ({
      game: text.startsWith('game') || undefined,
      scope: /squad|world/.exec(text)?.[0] as 'squad' | undefined,
    })
    const withChoices = (typed: string) => (choicesIn(typed).length ? { values: choicesIn(typed) } : {})
    const parts: Part[] = [
      [
        textControl(
          'Name of key',
          change((typed) => ({ name: typed.trim() })),
        ),
        ({ name }) => name,
      ],
      [choiceControl('Type of key', [...KEY_TYPES, 'enum'], change(asType)), ({ type }) => type],
      [
        textControl(
          'Initial value',
          change((typed) => ({ initial: initialIn(typed) })),
          { placeholder: 'Initial value' },
        ),
        ({ initial }) => (initial === undefined ? '' : printValue(initial)),
      ],
      [choiceControl('Whose key', SCOPES, change(inScope)), scopeText],
      [textControl('Choices', change(withChoices)), ({ values = [] }) => values.join(' | ')],
    ]
    const remove = Object.assign(
      button('✕', () => this.#edit((at) => removeKey(at, at.tree.keys[index]))),
      { ariaLabel: 'Remove key' },
    )
    const finding = element('p', { className: 'error' })
    const row = element(
      'div',
      { className: 'declared' },
      ...parts.map(([control]) => control.element),
      remove,
      finding,
    )
    return { element: this.#list.appendChild(row), parts, finding }
  }
}
