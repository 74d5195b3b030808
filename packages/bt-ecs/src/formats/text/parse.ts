import { mustBe, show } from '../../definition/errors.ts'
import { refuse, unknown } from '../document/errors.ts'
import {
  compact,
  FORMAT_VERSION,
  type KeyDeclaration,
  MODEL_TYPES,
  type NodeModel,
  type ParsedFile,
  PORT_DIRECTIONS,
  type PortModel,
  type TreeDefinition,
} from '../document/model.ts'
import { textOf } from '../document/values.ts'
import { readDeclaration } from './declarations.ts'
import { type Line, readOutline, withoutChildren } from './outline.ts'
import { readArguments, readNode } from './parse-node.ts'
import { readName, readValue, splitAt } from './tokens.ts'

/** The words that begin a part of a file, rather than a node. */
export const SECTIONS = ['format', 'dialect', 'main', 'leaves', 'include', 'blackboard', 'tree', 'nodes']

export const sectionOf = ({ tokens: [first, second] }: Line) =>
  SECTIONS.includes(first.text) && !/^[:?!]$/.test(second?.text) ? first.text : undefined

function linesUnder({ tokens, children }: Line): Line[] {
  if (tokens[1]) refuse(tokens[1].place, `${tokens[0].text} stands alone on its line`)
  return children
}

const readKeys = (lines: readonly Line[]): KeyDeclaration[] =>
  lines
    .filter((line) => sectionOf(line) === 'blackboard')
    .flatMap(linesUnder)
    .map((line) => readDeclaration(withoutChildren(line).tokens, line.place))

function readRoot([root, second]: readonly Line[]) {
  if (second)
    refuse(
      second.place,
      `a tree has one top node, on line ${root.place.line}`,
      'indent this line, or begin another tree',
    )
  return readNode(root)
}

/** The name of a tree that has no heading. */
export const nameOfMainTree = (file: string): string =>
  /[^\\/]*$/.exec(file)?.[0].replace(/\.\w+$/, '') || 'tree'

export function readParameters({ tokens, place }: Line): KeyDeclaration[] {
  if (tokens[2]?.text !== '(') return []
  if (tokens.at(-1)?.text !== ')') refuse(tokens[2].place, 'the line has to end with the ) for this (')
  const inside = tokens.slice(3, -1)
  return inside.length ? splitAt(',', inside).map((each) => readDeclaration(each, place)) : []
}

/** Reads `tree name(parameters)`. */
function readTree(line: Line): TreeDefinition {
  const { tokens, place, children } = line
  const name = readName(tokens.slice(1, tokens[2]?.text === '(' ? 2 : undefined), 'the name of a tree', place)
  const params = readParameters(line)
  const body = children.filter((line) => sectionOf(line) !== 'blackboard')
  if (!body.length) refuse(place, `tree ${show(name)} has no nodes`, 'indent them under this line')
  return { name, params, keys: readKeys(children), root: readRoot(body), place }
}

function oneOf<T extends string>(known: readonly T[], what: string, { tokens: [{ text }], place }: Line): T {
  return known.find((each) => each === text) ?? refuse(place, unknown(what, text, known))
}

function readPort(line: Line): PortModel {
  const direction = oneOf(PORT_DIRECTIONS, 'direction', withoutChildren(line))
  const { unnamed, named } = readArguments(line.tokens.slice(1))
  const known = ['type', 'default', 'description']
  const details = named.map(({ name, tokens, place }) =>
    known.includes(name)
      ? [name, textOf(readValue(tokens, place))]
      : refuse(place, unknown('argument', name, known)),
  )
  return {
    name: readName(unnamed, 'the name of a port', line.place),
    direction,
    ...Object.fromEntries(details),
  }
}

const readModel = (line: Line): NodeModel => ({
  type: oneOf(MODEL_TYPES, 'type of node', line),
  id: readName(line.tokens.slice(1), 'the name of a node', line.place),
  ports: line.children.map(readPort),
})

/** Parses a `.bt` file. Nodes outside any `tree` make the main tree, which is called `name`. */
export function parseText(text: string, file: string, name: string): ParsedFile {
  const lines = readOutline(text, file)
  const all = (section: string | undefined) => lines.filter((line) => sectionOf(line) === section)
  const settingOf = (line: Line) => textOf(readValue(withoutChildren(line).tokens.slice(1), line.place))
  const setting = (section: string, only?: string) => {
    const [line, again] = all(section)
    if (again) refuse(again.place, `${section} is given twice`)
    if (line && only && settingOf(line) !== only)
      refuse(line.place, mustBe(`in this release, the ${section}`, only, settingOf(line)))
    return line && settingOf(line)
  }
  setting('format', `${FORMAT_VERSION}`)

  const trees = all('tree').map(readTree)
  const [body, keys] = [all(undefined), readKeys(lines)]
  if (body.length) trees.unshift({ name, params: [], keys, root: readRoot(body), place: body[0].place })
  else if (keys.length && trees.length) trees[0] = { ...trees[0], keys: [...keys, ...trees[0].keys] }
  else if (keys.length) refuse(keys[0].place, 'there is no tree for these keys')
  return compact({
    dialect: setting('dialect', 'btcpp') as 'btcpp' | undefined,
    main: setting('main') ?? (body.length ? name : undefined),
    mainPlace: all('main')[0]?.place,
    leaves: setting('leaves'),
    trees,
    models: all('nodes').flatMap(linesUnder).map(readModel),
    includes: all('include').map((line) => ({ path: settingOf(line), place: line.place })),
  })
}
