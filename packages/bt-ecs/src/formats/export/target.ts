import { fieldTypeOf } from '../built-ins/catalog.ts'
import type { DocumentNode, NodeModel, PortModel, TreeDocument } from '../document/model.ts'
import { suppliedModels } from '../xml/node-model.ts'
import type { Version } from '../xml/vocabulary.ts'

/**
 * A port's type in C++. `any` is a port that has no type there. `number` is of some numeric type, and `unknown`
 * of one that the file does not give or that is the game's own.
 */
export type PortType =
  'int' | 'unsigned' | 'double' | 'float' | 'bool' | 'string' | 'any' | 'number' | 'unknown'

export interface Port {
  readonly type: PortType
  readonly direction: PortModel['direction']
}

/** The library that a file is written for, with the game's nodes registered. */
export interface Target {
  readonly version: Version
  readonly models: ReadonlyMap<string, NodeModel>
  readonly subtreeModels: ReadonlyMap<string, NodeModel>
  readonly trees: ReadonlySet<string>
  /** Undefined for an argument that cannot be connected to a key, such as a script. */
  portOf(node: DocumentNode, arg: string): Port | undefined
}

/** As the models of BehaviorTree.CPP and our own spell them. */
const TYPES = new Map<string | undefined, PortType>([
  ...(['int', 'unsigned', 'double', 'float', 'bool', 'string', 'number'] as const).map(
    (type) => [type, type] as const,
  ),
  ['unsigned int', 'unsigned'],
  ['std::string', 'string'],
  ['boolean', 'bool'],
])

export function targetOf(document: TreeDocument, version: Version): Target {
  const models = suppliedModels(document)
  const ports = new Map(
    [...models].map(([id, model]) => [id, new Map(model.ports.map((port) => [port.name, port]))]),
  )

  function portOf({ type, id = '' }: DocumentNode, arg: string): Port | undefined {
    const field = fieldTypeOf(type, arg)
    if (field === 'amount') return { type: arg.endsWith('msec') ? 'unsigned' : 'int', direction: 'input' }
    if (field === 'value') return { type: type.startsWith('Switch') ? 'string' : 'any', direction: 'input' }
    if (field !== undefined) return undefined
    const port = type === 'subtree' ? undefined : ports.get(id)?.get(arg)
    return { type: TYPES.get(port?.type) ?? 'unknown', direction: port?.direction ?? 'inout' }
  }

  return {
    version,
    models,
    subtreeModels: new Map(
      document.models.flatMap((model) => (model.type === 'subtree' ? [[model.id, model]] : [])),
    ),
    trees: new Set(document.trees.map(({ name }) => name)),
    portOf,
  }
}
