import { mustBe } from '../../definition/errors.ts'
import { refuse, TreeFileError, unknown } from '../document/errors.ts'
import {
  compact,
  FORMAT_VERSION,
  type KeyDeclaration,
  MODEL_TYPES,
  type NodeModel,
  type ParsedFile,
  type PortModel,
  type TreeDefinition,
} from '../document/model.ts'
import { readDeclaration } from '../text/declarations.ts'
import { splitAt, tokenize } from '../text/tokens.ts'
import { type Element, readElements } from './elements.ts'
import { readNode, required, type Surroundings } from './parse-node.ts'
import { Extra, MODEL_TAGS, TYPE_BY_ID } from './vocabulary.ts'

const PARTS = ['BehaviorTree', 'TreeNodesModel', 'include']

const DIRECTIONS = new Map<string, PortModel['direction']>([
  ['input_port', 'input'],
  ['output_port', 'output'],
  ['inout_port', 'inout'],
  ['bidirectional_port', 'inout'],
])

function readPort(element: Element): PortModel[] {
  const { tag, attributes, text } = element
  const direction = DIRECTIONS.get(tag)
  const details = {
    type: attributes.get('type'),
    default: attributes.get('default'),
    description: text || undefined,
  }
  return direction ? [compact({ name: required(element, 'name'), direction, ...details })] : []
}

function readModel(element: Element): NodeModel[] {
  const { tag, attributes, children } = element
  const own = MODEL_TYPES.find((type) => type === attributes.get(Extra.type))
  const type = own ?? MODEL_TYPES.find((each) => MODEL_TAGS[each] === tag)
  if (!type) return []
  const id = required(element, 'ID')
  return TYPE_BY_ID.has(id) && !own && type !== 'subtree'
    ? []
    : [{ type, id, ports: children.flatMap(readPort) }]
}

function readKeys({ attributes, place }: Element, attribute: string): KeyDeclaration[] {
  try {
    const tokens = tokenize(attributes.get(attribute) ?? '', place)
    return tokens.length
      ? splitAt(',', tokens).map((each) => ({ ...readDeclaration(each, place), place }))
      : []
  } catch (error) {
    throw error instanceof TreeFileError
      ? new TreeFileError(place, `in ${attribute}: ${error.problem}`)
      : error
  }
}

const nameOf = (tree: Element) => tree.attributes.get('ID') ?? 'BehaviorTree'

function readTree(element: Element, surroundings: Surroundings): TreeDefinition {
  const { children, place } = element
  if (children.length !== 1) refuse(place, `<BehaviorTree> takes 1 child, but has ${children.length}`)
  const [params, keys] = [readKeys(element, Extra.params), readKeys(element, Extra.keys)]
  return { name: nameOf(element), params, keys, root: readNode(children[0], surroundings), place }
}

function readInclude(element: Element) {
  if (element.attributes.has('ros_pkg'))
    refuse(element.place, 'ros_pkg is not supported; give a path from this file')
  return { path: required(element, 'path'), place: element.place }
}

/** Parses BehaviorTree.CPP XML. A file without `BTCPP_format` is of version 3. */
export function parseXml(text: string, file: string): ParsedFile {
  const { tag, attributes, children, place } = readElements(text, file)
  if (tag !== 'root') refuse(place, mustBe('the outermost element', '<root>', tag))
  const version = attributes.get('BTCPP_format') ?? '3'
  if (version !== '3' && version !== '4') refuse(place, mustBe('BTCPP_format', '3 or 4', version))
  const declared = attributes.get(Extra.declared)
  if (declared !== undefined && declared !== `${FORMAT_VERSION}`)
    refuse(place, mustBe(`in this release, ${Extra.declared}`, `${FORMAT_VERSION}`, declared))
  for (const child of children)
    if (!PARTS.includes(child.tag)) refuse(child.place, unknown('element', child.tag, PARTS))

  const [trees, sections, includes] = PARTS.map((part) => children.filter((child) => child.tag === part))
  const models = sections.flatMap((section) => section.children.flatMap(readModel))
  const surroundings = {
    isVersion3: version === '3',
    models: new Map(models.flatMap((model) => (model.type === 'subtree' ? [] : [[model.id, model]]))),
    trees: new Set(trees.map(nameOf)),
  }
  return compact({
    dialect: declared ? undefined : ('btcpp' as const),
    main: attributes.get('main_tree_to_execute'),
    leaves: attributes.get(Extra.leaves),
    trees: trees.map((tree) => readTree(tree, surroundings)),
    // Where trees declare their parameters, their models only repeat them for editors.
    models: models.filter(({ type }) => !declared || type !== 'subtree'),
    includes: includes.map(readInclude),
  })
}
