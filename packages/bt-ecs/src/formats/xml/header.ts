import { mustBe, Problem } from '../../definition/errors.ts'
import { refuse, TreeFileError, unknown } from '../document/errors.ts'
import { FORMAT_VERSION, type NodeModel, type TreeDocument } from '../document/model.ts'
import { printDeclaration, readDeclaration } from '../text/declarations.ts'
import { printName, readName, splitAt, type Token, tokenize } from '../text/tokens.ts'
import type { Element } from './elements.ts'

const PORTS = {
  format: 'The version of the format. It says that keys are declared.',
  leaves: 'The module that exports the leaves.',
  effects: 'The actions that succeed at once.',
  params: "The tree's parameters, as name: type, with commas between them.",
  blackboard: "The tree's keys, as name: type, with commas between them.",
}

/**
 * The decorator at the top of a tree that holds what BehaviorTree.CPP's XML has no place for. It is a node
 * because Groot2 writes a file anew from its nodes, and drops attributes of the elements around them.
 */
export const HEADER: NodeModel = {
  type: 'decorator',
  id: 'bt_tree',
  ports: Object.entries(PORTS).map(([name, description]) => ({ name, direction: 'input', description })),
}

/** The attributes of a tree's header; none if it needs none. The first tree's also speaks for the file. */
export function headerOf(
  { dialect, leaves, trees }: TreeDocument,
  index: number,
  models: ReadonlyMap<string, NodeModel>,
): [string, string][] {
  const { params, keys } = trees[index]
  // BehaviorTree.CPP would refuse the header, so a file for it has these in attributes that it ignores.
  const ofFile = index === 0 &&
    !dialect && {
      format: `${FORMAT_VERSION}`,
      leaves: leaves ?? '',
      effects: [...models.values()]
        .flatMap(({ type, id }) => (type === 'effect' ? printName(id) : []))
        .join(', '),
    }
  const [own, blackboard] = [params, keys].map((each) => each.map(printDeclaration).join(', '))
  return Object.entries({ ...ofFile, params: own, blackboard }).filter(([, text]) => text)
}

function readList<T>({ attributes, place }: Element, port: string, read: (tokens: Token[]) => T): T[] {
  try {
    const tokens = tokenize(attributes.get(port) ?? '', place)
    return tokens.length ? splitAt(',', tokens).map((each) => read(each)) : []
  } catch (error) {
    if (!(error instanceof TreeFileError)) throw error
    return refuse(place, new Problem(`in ${port}: ${error.reason}`, error.remedy, error.unknown))
  }
}

function onlyChild({ tag, children, place }: Element): Element {
  return children.length === 1
    ? children[0]
    : refuse(place, `<${tag}> takes 1 child, but has ${children.length}`)
}

/** What the header of a `<BehaviorTree>` says, if it has one, and the top node of the tree itself. */
export function readHeader(tree: Element) {
  const top = onlyChild(tree)
  const isHeader =
    top.tag === HEADER.id || (top.tag === 'Decorator' && top.attributes.get('ID') === HEADER.id)
  const header = isHeader ? top : { ...top, attributes: new Map<string, string>() }
  const { attributes, place } = header
  for (const name of attributes.keys())
    if (!Object.hasOwn(PORTS, name) && !/^(ID|name|_description)$/.test(name))
      refuse(place, unknown('port', name, Object.keys(PORTS)))
  const format = attributes.get('format')
  if (format && format !== `${FORMAT_VERSION}`)
    refuse(place, mustBe('in this release, the format', `${FORMAT_VERSION}`, format))
  const readKey = (tokens: Token[]) => ({ ...readDeclaration(tokens, place), place })
  return {
    isDeclared: Boolean(format),
    leaves: attributes.get('leaves') || undefined,
    effects: readList(header, 'effects', (tokens) => readName(tokens, 'the name of a leaf', place)),
    params: readList(header, 'params', readKey),
    keys: readList(header, 'blackboard', readKey),
    root: isHeader ? onlyChild(top) : top,
  }
}
