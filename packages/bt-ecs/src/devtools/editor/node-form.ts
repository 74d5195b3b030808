import type { BranchEdits } from '../../editing/branch-edits.ts'
import { type Field, type Kind, type Kinds, leafKind } from '../../editing/kinds.ts'
import type { Edited } from '../../editing/patch.ts'
import type { Branch } from '../../editing/sketch.ts'
import type { LeafInfo } from '../../editing/vocabulary.ts'
import type { Finding } from '../../formats/index.ts'
import { printHead } from '../../formats/text/print.ts'
import { element, filler, prose, span } from '../widgets/dom.ts'
import type { Item } from './drawing.ts'
import { type Control, choiceControl, textControl } from './fields.ts'

/** Makes an edit at the selected node, as it is by then. */
export type Edit = (make: (branch: Branch, edits: BranchEdits, kinds: Kinds) => Edited) => void

const HINTS: Readonly<Record<string, string>> = {
  amount: '2, 1..3 or a key',
  amounts: '3, 1',
  expression: 'health < 30',
  child: 'hurt? or health < 30',
  target: 'a key',
  vector: '(3, 4) or a key',
  vector3: '(3, 4, 0) or a key',
  opaque: '"text" or a key',
}
const USES = ['action', 'condition', 'effect', 'control']

/** The choices are in the control itself. */
function noteOn({ type, values, isOutput, default: initial, about }: Field): string {
  const kind = values || type === 'child' ? '' : `${type}${isOutput ? ', written to' : ''}`
  return [kind, values && initial ? `default ${initial}` : '', about].filter(Boolean).join('. ')
}

export const findingText = ({ reason, remedy }: Finding): string => `${reason}; ${remedy}`

/** The selected node: what it is, a field for each of its arguments, and what lint says of it. */
export class NodeForm {
  readonly element: HTMLElement
  readonly #edit: Edit
  readonly #fields = element('div', { className: 'fields' })
  readonly #findings = element('div')
  readonly #fillFindings = filler(this.#findings, (findings: string[][]) =>
    findings.map(([className, text]) => element('p', { className }, text)),
  )
  #controls: [control: Control, read: (branch: Branch) => string][] = []
  #signature = ''
  #latest: { branch: Branch; kinds: Kinds } | undefined

  constructor(edit: Edit, commands: HTMLElement) {
    this.#edit = edit
    this.element = element(
      'section',
      { className: 'form', ariaLabel: 'Node' },
      this.#fields,
      this.#findings,
      commands,
    )
  }

  show({ key, branch }: Item, kinds: Kinds, findings: readonly Finding[]): void {
    const kind = kinds.of(branch)
    // An argument that the node does not have is shown too, so that it can be taken away.
    const strays = [...branch.args.keys()].filter((name) => !kind.fields.some((field) => field.name === name))
    const fields = [...kind.fields, ...strays.map((name) => ({ name, type: 'unknown' }))]
    const signature = JSON.stringify([key, kind, fields, branch.isDisabled, branch.isPlaceholder])
    this.#latest = { branch, kinds }
    if (signature !== this.#signature) {
      this.#signature = signature
      this.#build(branch, kind, fields)
    }
    for (const [control, read] of this.#controls) control.show(read(branch))
    this.#fillFindings(findings.map((finding) => [finding.severity, findingText(finding)]))
  }

  /** On the first argument, or else on the label. */
  focus(): void {
    const controls = this.#fields.querySelectorAll<HTMLElement>('input, select')
    controls[0]?.focus()
    if (controls[0] instanceof HTMLInputElement) controls[0].select()
  }

  #build(branch: Branch, kind: Kind, fields: readonly Field[]): void {
    const rows: Node[] = []
    this.#controls = []
    const add = (name: string, note: string, control: Control, read: (branch: Branch) => string) => {
      rows.push(element('label', {}, span('field', name), control.element, span('note', note)))
      this.#controls.push([control, read])
    }
    if (!branch.isDisabled && !branch.isPlaceholder) {
      for (const field of fields) {
        add(field.name, noteOn(field), this.#controlFor(field), ({ args }) => args.get(field.name) ?? '')
      }
      const useAs = (type: string) =>
        this.#edit((at, edits) =>
          edits.changeKind(at, leafKind({ id: at.id as string, type: type as LeafInfo['type'], ports: [] })),
        )
      if (kind.isFunction) add('used as', '', choiceControl('Used as', USES, useAs), ({ type }) => type)
      const relabel = (label: string) => this.#edit((at, edits) => edits.setLabel(at, label))
      add(
        'label',
        '',
        textControl('Label', relabel, { placeholder: 'A name for traces' }),
        ({ label = '' }) => label,
      )
    }
    const about = branch.isPlaceholder
      ? 'Its parent needs a node here, and the next that you add takes this place. Meanwhile it succeeds.'
      : branch.isDisabled
        ? 'This branch is disabled. It stays in the file as comments.'
        : kind.about
    this.#fields.replaceChildren(
      element('h2', {}, branch.isPlaceholder ? 'To do' : printHead(branch)),
      prose('about', about),
      ...rows,
    )
  }

  #controlFor(field: Field): Control {
    const { name, type, values = [], isRequired } = field
    const commit = (value: string) => this.#edit((at, edits) => edits.setArgument(at, name, value))
    const suggest = () => this.#latest?.kinds.suggestions(field, this.#latest.branch.tree) ?? []
    if (type === 'choice' || type === 'enum')
      return choiceControl(
        name,
        [...(isRequired ? [] : ['']), ...(type === 'enum' ? suggest() : values)],
        commit,
      )
    return textControl(name, commit, {
      placeholder: field.default ?? HINTS[field.isOutput ? 'target' : type],
      suggest,
    })
  }
}
