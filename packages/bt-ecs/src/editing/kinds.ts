import { BUILT_INS, isImported } from '../formats/built-ins/catalog.ts'
import type { BuiltIn, FieldType } from '../formats/built-ins/entry.ts'
import { type KeyDeclaration, nodesIn } from '../formats/document/model.ts'
import { textOf } from '../formats/document/values.ts'
import { printHead } from '../formats/text/print.ts'
import { printName, quote } from '../formats/text/tokens.ts'
import { inlineArgument, type NodeLine, printNodeLine } from './node-line.ts'
import { type Definition, PLACEHOLDER, type Sketch } from './sketch.ts'
import type { LeafInfo, PortInfo, Vocabulary } from './vocabulary.ts'

/** An argument, port or parameter. */
export interface Field {
  readonly name: string
  /** A built-in node's `FieldType`, the type of a port, or `child` for a first child on the node's line. */
  readonly type: string
  /** All that a built-in node's argument can be, or the choices of a port's enum. */
  readonly values?: readonly string[]
  readonly isRequired?: boolean
  readonly isOutput?: boolean
  readonly default?: string
  readonly about?: string
}

export const GROUPS = [
  "The game's",
  'Composites',
  'Decorators',
  'Leaves',
  'Parts',
  'Planning',
  'Tactics',
  'Subtrees',
] as const
const EXTENSIONS = { planningNodes: 'Planning', tacticsNodes: 'Tactics' } as const

/** Something that a line can be: a built-in node, one of the game's, or a use of a tree. */
export interface Kind extends Pick<NodeLine, 'type' | 'id'>, Pick<BuiltIn, 'children' | 'about' | 'within'> {
  readonly group: (typeof GROUPS)[number]
  readonly fields: readonly Field[]
  readonly isFunction?: boolean
}

const FIRST_VALUES: Readonly<Record<string, string>> = {
  amount: '1',
  amounts: '1',
  expression: 'true',
  literal: '1',
  value: '0',
  script: '"true"',
}
/** Where the first value of a field's type would make no sense. */
const FIRST_ARGUMENTS: Readonly<Record<string, Record<string, string>>> = {
  chance: { probability: '0.5' },
  repeat: { times: 'forever' },
  retry: { times: '3' },
  hysteresis: { off: '0' },
  switchOn: { value: '0' },
  case: { value: '0' },
  state: { state: 'idle' },
  goto: { to: 'idle', on: 'done' },
  goal: { goal: 'finish' },
  step: { step: 'work' },
  task: { task: 'live' },
  method: { do: 'work' },
  gives: { value: 'true' },
  claim: { target: 'self' },
}
/** What a new node has under it, where that is not just branches. */
const FIRST_PARTS: Readonly<Record<string, readonly string[]>> = {
  switchOn: ['case', 'otherwise'],
  utility: ['option'],
  stateMachine: ['state'],
  goap: ['goal', 'step'],
  htn: ['task', 'step'],
  backchain: ['step'],
  step: ['gives', PLACEHOLDER],
  task: ['method'],
  roles: ['role', PLACEHOLDER],
  objectives: ['objective'],
}

function builtInKind(type: string, { about, children, within, fields, inline, extension }: BuiltIn): Kind {
  const [fewest, most] = children
  const isDecorator = most === 1 || (inline !== undefined && most === 2 && fewest === 2)
  const group = extension
    ? EXTENSIONS[extension]
    : within
      ? 'Parts'
      : most === 0
        ? 'Leaves'
        : isDecorator
          ? 'Decorators'
          : 'Composites'
  const own = Object.entries(fields).map(([name, { type, required }]): Field => {
    const typed = (type: FieldType) =>
      typeof type === 'string' ? { type } : { type: 'choice', values: type }
    return { name, ...typed(type), isRequired: required }
  })
  const child = inlineArgument(type)
  return {
    type,
    about,
    children,
    within,
    group,
    fields: child ? [{ name: child, type: 'child' }, ...own] : own,
  }
}

const portField = ({ name, direction, type = 'opaque', values, description, ...port }: PortInfo): Field => ({
  name,
  type,
  values,
  isOutput: direction !== 'input',
  default: port.default,
  about: description,
})

export const leafKind = ({ id, type, about = '', ports, isFunction }: LeafInfo): Kind => ({
  type: type === 'decorator' ? 'control' : type,
  id,
  about,
  isFunction,
  group: "The game's",
  children: type === 'decorator' ? [1, 1] : type === 'control' ? [1, Infinity] : [0, 0],
  fields: ports.map(portField),
})

/** The comment lines just above a tree's heading. */
function commentAbove({ sketch: { lines }, line }: Definition): string {
  let first = line
  while (lines[first - 1]?.startsWith('#')) first--
  return lines
    .slice(first, line)
    .map((each) => each.slice(1).trim())
    .join(' ')
}

const subtreeKind = (tree: Definition): Kind => ({
  type: 'subtree',
  id: tree.name,
  about: commentAbove(tree),
  group: 'Subtrees',
  children: [0, 0],
  fields: tree.params.map(({ name, type, values, initial }) => ({
    name,
    type,
    values,
    default: initial && textOf(initial),
  })),
})

/** All that can be written in some files, for a game. */
export class Kinds {
  readonly all: readonly Kind[]
  readonly vocabulary: Vocabulary
  readonly trees: ReadonlyMap<string, Definition>
  readonly #byName: ReadonlyMap<string, Kind>

  constructor(sketches: readonly Sketch[], vocabulary: Vocabulary) {
    this.vocabulary = vocabulary
    this.trees = new Map(sketches.flatMap(({ trees }) => trees.map((tree) => [tree.name, tree])))
    const kinds = [
      ...vocabulary.leaves.map(leafKind),
      ...[...BUILT_INS].map(([type, entry]) => builtInKind(type, entry)),
      ...[...this.trees.values()].map(subtreeKind),
    ]
    this.#byName = new Map(kinds.map((kind) => [nameOf(kind), kind]))
    const hasImported = sketches.some((sketch) => sketch.isImported)
    this.all = GROUPS.flatMap((group) =>
      kinds.filter((kind) => kind.group === group && (hasImported || !isImported(kind.type))),
    )
  }

  /** A name that nobody knows gets a kind without fields. */
  of(node: Pick<NodeLine, 'type' | 'id'>): Kind {
    const known = this.#byName.get(nameOf(node))
    if (known && !(known.isFunction && known.type !== node.type)) return known
    const { id = '', type } = node as LeafInfo
    return leafKind({ id, type, ports: [], isFunction: known?.isFunction, about: known?.about })
  }

  /** The keys that a tree's nodes can name. Those of the game's blackboard belong to trees that no other uses. */
  keysIn(tree: Definition): KeyDeclaration[] {
    const own = [...tree.params, ...tree.keys]
    const isUsed = [...this.trees.values()].some(
      ({ root }) => root && nodesIn(root).some(({ type, id }) => type === 'subtree' && id === tree.name),
    )
    const games = isUsed ? [] : this.vocabulary.keys
    return [...own, ...games.filter(({ name }) => !own.some((key) => key.name === name))]
  }

  /** What is worth offering for a field, as it would be spelt. */
  suggestions({ name, type, values = [], isOutput }: Field, tree: Definition): string[] {
    const { leaves, signals, choices } = this.vocabulary
    const keys = (...types: string[]) =>
      this.keysIn(tree).flatMap((key) =>
        !types.length || types.includes(key.type) ? printName(key.name) : [],
      )
    const marked = (wanted: string) => leaves.filter((leaf) => leaf.type === wanted).map(printHead)
    const states = () => (tree.root ? nodesIn(tree.root) : []).flatMap(({ args }) => args.get('state') ?? [])
    if (type === 'choice') return [...values]
    if (type === 'child' && name === 'measure') return marked('action')
    if (type === 'child')
      return name === 'job' ? marked('effect') : [...marked('condition'), ...keys('boolean', 'entity')]
    if (type === 'name') return name === 'signal' ? signals.map(printName) : name === 'to' ? states() : []
    if (type === 'amount' || type === 'amounts')
      return [...keys('number'), ...(/^(seconds|times)$/.test(name) ? ['forever'] : [])]
    if (type === 'literal' || type === 'script') return []
    if (['expression', 'target', 'value'].includes(type)) return keys()
    const texts = type === 'opaque' && Object.hasOwn(choices, name) ? choices[name].map(quote) : []
    const constants = type === 'boolean' ? ['true', 'false'] : [...values, ...texts]
    const fitting = this.keysIn(tree).filter(
      (key) => key.type === type && `${key.values ?? ''}` === `${values}`,
    )
    return [...(isOutput ? [] : constants), ...fitting.map((key) => printName(key.name))]
  }

  /** A node of a kind with what it cannot do without, and those arguments of `before` that it has too. */
  firstLine(kind: Kind, tree: Definition, before?: NodeLine): NodeLine {
    const args = new Map<string, string>()
    for (const field of kind.fields) {
      const { name, type, isRequired } = field
      const kept = before?.args.get(name)
      const needed = () =>
        FIRST_VALUES[type] ??
        (type === 'target' ? this.suggestions({ name, type: 'number' }, tree)[0] : undefined) ??
        this.suggestions(field, tree)[0] ??
        name
      const value =
        (type === 'choice' && !field.values?.includes(kept ?? '') ? undefined : kept) ??
        FIRST_ARGUMENTS[kind.type]?.[name] ??
        (isRequired ? needed() : undefined)
      if (value !== undefined) args.set(name, value)
    }
    return { label: before?.label, type: kind.type, id: kind.id, args }
  }

  /** The lines of a new node, with the parts or placeholders that let it run. Each level is one `step` further in. */
  template(kind: Kind, tree: Definition): string[] {
    const node = this.firstLine(kind, tree)
    const hasTest = inlineArgument(kind.type) === 'test'
    const args = new Map([...(hasTest ? [['test', 'true'] as const] : []), ...node.args])
    const parts = kind.id === undefined ? FIRST_PARTS[kind.type] : undefined
    const below = parts
      ? parts.flatMap((type) => (type === PLACEHOLDER ? type : this.template(this.of({ type }), tree)))
      : Array<string>(kind.children[0] - Number(hasTest)).fill(PLACEHOLDER)
    return [printNodeLine({ ...node, args }), ...below.map((line) => tree.sketch.step + line)]
  }
}

const nameOf = ({ type, id }: Pick<NodeLine, 'type' | 'id'>) =>
  id === undefined ? `built-in ${type}` : type === 'subtree' ? `tree ${id}` : `leaf ${id}`

/** A field in a few words, as in `speed: number = 1`. */
export function signatureOf({ name, type, values, isOutput, default: initial }: Field): string {
  const words = type === 'child' ? 'a leaf or an expression' : (values?.join(' | ') ?? type)
  return `${name}${isOutput ? ' (out)' : ''}: ${words}${initial === undefined ? '' : ` = ${initial}`}`
}
