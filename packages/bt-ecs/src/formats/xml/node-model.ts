import { BUILT_INS, portArgs } from '../built-ins/catalog.ts'
import type { BuiltIn } from '../built-ins/entry.ts'
import {
  type KeyDeclaration,
  type NodeModel,
  nodeModelsById,
  nodesIn,
  type PortModel,
  type TreeDocument,
} from '../document/model.ts'
import { isScalar, textOf } from '../document/values.ts'
import { NESTING_OBJECTIVE, TESTING_GOTO, type Version, xmlIdOf } from './vocabulary.ts'

function modelsOf(type: string, { fields, children: [, most] }: BuiltIn): NodeModel[] {
  const ports = Object.entries(fields).map(([name, field]): PortModel => {
    const description = typeof field.type === 'string' ? field.type : field.type.join(' | ')
    return { name, direction: field.type === 'target' ? 'output' : 'input', description }
  })
  const id = xmlIdOf(type)
  if (type === 'objective')
    return [
      { type: 'action', id, ports },
      { type: 'control', id: NESTING_OBJECTIVE, ports },
    ]
  if (type !== 'goto') return [{ type: most > 1 ? 'control' : most ? 'decorator' : 'action', id, ports }]
  return [
    { type: 'action', id, ports },
    { type: 'decorator', id: TESTING_GOTO, ports: ports.filter(({ name }) => name === 'to') },
  ]
}

/** Models for the built-in nodes that an editor does not know: all of ours, unless the file is another library's. */
export function builtInModels({ dialect, trees }: TreeDocument, version: Version): NodeModel[] {
  const used = new Set(trees.flatMap(({ root }) => nodesIn(root).map(({ type }) => type)))
  return [...BUILT_INS].flatMap(([type, builtIn]) => {
    const { standard, onlyIn = version } = builtIn
    const isWanted = used.has(type) || (!dialect && !standard)
    return isWanted && !(standard && onlyIn === version) ? modelsOf(type, builtIn) : []
  })
}

/** Models for the game's nodes: the document's own, and for the rest what their uses show. */
export function suppliedModels({ trees, models }: TreeDocument): Map<string, NodeModel> {
  const given = nodeModelsById(models)
  const seen = new Map<string, { type: NodeModel['type']; ports: Set<string> }>()
  for (const node of trees.flatMap(({ root }) => nodesIn(root))) {
    if (node.id === undefined || node.type === 'subtree' || given.has(node.id)) continue
    const model = seen.get(node.id) ?? { type: node.type as NodeModel['type'], ports: new Set() }
    for (const [name] of portArgs(node)) model.ports.add(name)
    seen.set(node.id, model)
  }
  for (const [id, { type, ports }] of seen)
    given.set(id, { type, id, ports: [...ports].map((name) => ({ name, direction: 'inout' })) })
  return given
}

/** BehaviorTree.CPP refuses a use that leaves out a port with no default. Ours then takes the key of its name. */
function portFor({ name, type, initial = name }: KeyDeclaration): PortModel {
  const isPlain = typeof initial === 'object' || isScalar(initial)
  return { name, direction: 'inout', type, default: isPlain ? textOf(initial) : `{${initial}}` }
}

export function subtreeModels({ dialect, trees, models }: TreeDocument): NodeModel[] {
  if (dialect) return models.filter(({ type }) => type === 'subtree')
  return trees.flatMap(({ name: id, params }) =>
    params.length ? [{ type: 'subtree', id, ports: params.map(portFor) }] : [],
  )
}
