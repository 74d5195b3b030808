import { CONDITIONS } from '../../btcpp/scripted.ts'
import { mustBe } from '../../definition/errors.ts'
import { AUTOREMAP } from '../built-ins/catalog.ts'
import { refuse, unknown } from '../document/errors.ts'
import {
  compact,
  MODEL_TYPES,
  type NodeModel,
  nodeModelsById,
  nodesIn,
  type ParsedFile,
  type PortModel,
} from '../document/model.ts'
import { closest } from '../document/spelling.ts'
import { type Element, readElements } from './elements.ts'
import { HEADER, readHeader } from './header.ts'
import { readNode, required } from './parse-node.ts'
import { Extra, isOfOtherVersion, MODEL_TAGS, TYPE_BY_ID, type Version } from './vocabulary.ts'

const PARTS = ['BehaviorTree', 'TreeNodesModel', 'include']

const DIRECTIONS = new Map<string, PortModel['direction']>([
  ['input_port', 'input'],
  ['output_port', 'output'],
  ['inout_port', 'inout'],
  ['bidirectional_port', 'inout'],
])

function readPort(element: Element): PortModel[] {
  const { tag, attributes, text } = element
  const direction = DIRECTIONS.get(tag.replace(/^_/, ''))
  const details = {
    type: attributes.get('type'),
    default: attributes.get('default'),
    description: text || attributes.get('description'),
  }
  return direction ? [compact({ name: required(element, 'name'), direction, ...details })] : []
}

function readModel(element: Element, version: Version): NodeModel[] {
  const { tag, attributes, children } = element
  const own = MODEL_TYPES.find((type) => type === attributes.get(Extra.type))
  const type = own ?? MODEL_TYPES.find((each) => MODEL_TAGS[each] === tag)
  if (!type) return []
  const id = required(element, 'ID')
  const isBuiltIn = TYPE_BY_ID.has(id) && !(version === 3 && isOfOtherVersion(id, 3))
  return (isBuiltIn || id === HEADER.id) && !own && type !== 'subtree'
    ? []
    : [{ type, id, ports: children.flatMap(readPort) }]
}

const nameOf = (tree: Element) => tree.attributes.get('ID') ?? 'BehaviorTree'

function readInclude(element: Element) {
  if (element.attributes.has('ros_pkg'))
    refuse(element.place, 'ros_pkg is not supported', 'give a path from this file')
  return { path: required(element, 'path'), place: element.place }
}

/** Scripts and `_autoremap` tell. Other names that are new in version 4 could be those of a game's own nodes. */
const showsVersion4 = ({ tag, attributes }: Element) =>
  (tag.startsWith('Script') && attributes.has('code')) ||
  [AUTOREMAP, ...CONDITIONS].some((name) => attributes.has(name))

/** Parses BehaviorTree.CPP XML. A file without `BTCPP_format` is of version 3, unless it could not be. */
export function parseXml(text: string, file: string): ParsedFile {
  const { tag, attributes, children, place } = readElements(text, file)
  if (tag !== 'root') refuse(place, mustBe('the outermost element', '<root>', tag))
  const format =
    attributes
      .get('BTCPP_format')
      ?.trim()
      .replace(/(\.\d+)+$/, '') ??
    (children.flatMap((child) => nodesIn(child)).some(showsVersion4) ? '4' : '3')
  if (format !== '3' && format !== '4') refuse(place, mustBe('BTCPP_format', '3 or 4', format))
  const version: Version = format === '3' ? 3 : 4
  // BehaviorTree.CPP ignores other elements, but a misspelt one must not pass for a note.
  for (const child of children)
    if (closest(child.tag, PARTS)) refuse(child.place, unknown('element', child.tag, PARTS))

  const [trees, sections, includes] = PARTS.map((part) => children.filter((child) => child.tag === part))
  if (trees.length > 1) for (const tree of trees) required(tree, 'ID')
  const headers = trees.map(readHeader)
  const isDeclared = headers.some((header) => header.isDeclared)
  const effects = new Set(headers.flatMap((header) => header.effects))
  const models = sections
    .flatMap((section) => section.children.flatMap((model) => readModel(model, version)))
    .map(
      (model): NodeModel =>
        model.type === 'action' && effects.has(model.id) ? { ...model, type: 'effect' } : model,
    )
  const context = {
    version,
    models: nodeModelsById(models),
    trees: new Set(trees.map(nameOf)),
  }
  return compact({
    dialect: isDeclared ? undefined : ('btcpp' as const),
    main: attributes.get('main_tree_to_execute'),
    mainPlace: place,
    leaves: headers.find(({ leaves }) => leaves)?.leaves ?? attributes.get(Extra.leaves),
    trees: headers.map(({ params, keys, root }, i) => ({
      name: nameOf(trees[i]),
      params,
      keys,
      root: readNode(root, context),
      place: trees[i].place,
    })),
    // Where trees declare their parameters, their models only repeat them for editors.
    models: models.filter(({ type }) => !isDeclared || type !== 'subtree'),
    includes: includes.map(readInclude),
  })
}
