import type { NodeKind } from '../../definition/kind.ts'
import type { AnyNode } from '../../definition/node.ts'
import type { Instance } from '../document/instance.ts'
import type { DocumentNode } from '../document/model.ts'
import type { Traits, TraitsRule } from './traits.ts'

/** How an argument is read. A list stands for a choice among its words. */
export type FieldType =
  /** A number, a range, an expression or a function. */
  | 'amount'
  | 'amounts'
  | 'expression'
  /** A key that the node writes. */
  | 'target'
  /** Like an expression, but text in quotes stays text. */
  | 'value'
  /** A number, `true`, `false` or a word, fixed at load. */
  | 'literal'
  | 'name'
  | 'script'
  | readonly string[]

interface Field {
  readonly type: FieldType
  readonly required: boolean
}

/** How a node is written. This drives every parser and printer, the JSON Schema and the XML node model. */
interface FileForm {
  readonly about: string
  /** The fewest and most children. */
  readonly children: readonly [number, number]
  readonly fields: Readonly<Record<string, Field>>
  /** The field that `.bt` gives without its name. Default: the first that is required. */
  readonly positional?: string
  /** In `.bt`, a simple first child may stand on the node's own line: as this argument, or unnamed if empty. */
  readonly inline?: string
  /** The only nodes that it can be a child of. */
  readonly within?: readonly string[]
  /** The export that builds it, for a node that a game ships only if it uses it. */
  readonly extension?: 'planningNodes' | 'tacticsNodes'
  /** BehaviorTree.CPP's name for it, if it has this node. */
  readonly standard?: string
  /** The one version of BehaviorTree.CPP that has it, if not both. */
  readonly onlyIn?: 3 | 4
}

/** What an entry's `build` can ask for. */
export interface Assembler {
  /** `wrap` makes the node if the game supplies a plain function for it, or a tool nothing. */
  build(instance: Instance, wrap?: (name: string, supplied: never) => AnyNode): AnyNode
  children(instance: Instance): AnyNode[]
  /** A node's arguments, as its kind takes them. */
  settings(instance: Instance): Record<string, unknown>
  /** Notes that the node was written where the instance was. */
  placed(node: AnyNode, instance: Instance): AnyNode
}

/** Makes a document's node of a type, with settings as its arguments. */
export type Write = (type: string, settings: object, children?: DocumentNode[]) => DocumentNode

/** The way between a document and a definition. `kind` is enough where arguments are settings, one for one. */
interface Conversion {
  readonly kind?: NodeKind
  build?(instance: Instance, assembler: Assembler): AnyNode
  describe?(node: AnyNode, children: DocumentNode[], write: Write): DocumentNode
}

/** The conversions of some nodes that a game ships only if it uses them, by type. */
export type Extension = Readonly<Record<string, Conversion>>

/** What lint knows of a node. */
interface Conduct {
  readonly traits: TraitsRule
  /** It goes through its children in order, for as long as each does this. */
  readonly goesOn?: 'succeeds' | 'fails'
  /** Its children run at the same time. */
  readonly isParallel?: boolean
  /** It is there to act on its child's result, as a loop is. */
  readonly actsOnResult?: boolean
  /** The position of the first child that it can stop while that runs. Default: it stops none. */
  stopsFrom?(instance: Instance, children: readonly Traits[]): number
}

/** All that files and lint know of one built-in node. */
export interface BuiltIn extends FileForm, Conversion, Conduct {}

export type BuiltIns = Readonly<Record<string, BuiltIn>>

export const needs = (type: FieldType): Field => ({ type, required: true })
export const may = (type: FieldType): Field => ({ type, required: false })
export const flag = may(['true', 'false'])
export const seconds = { seconds: needs('amount') }
export const listening = { signal: needs('name'), into: may('target'), latest: flag }

/** For `stopsFrom`. */
export const stopsAny = () => 0

type Entry = Omit<BuiltIn, 'children' | 'fields'> & Partial<FileForm>

export const withChildren =
  (fewest: number, most: number) =>
  ({ fields = {}, ...entry }: Entry): BuiltIn => {
    const positional = Object.keys(fields).find((name) => fields[name].required)
    return { children: [fewest, most], fields, positional, ...entry }
  }

/** The entry of a node whose children in a file are those of its kind, which says how many there can be. */
export const ofKind = (entry: Entry & { kind: NodeKind }): BuiltIn => withChildren(...entry.kind.arity)(entry)

export const leaf = withChildren(0, 0)
export const decorator = withChildren(1, 1)
export const composite = withChildren(1, Infinity)
