import { threshold } from '../../btcpp/parallels.ts'
import { show } from '../../definition/errors.ts'
import { BUILT_INS } from '../built-ins/catalog.ts'
import { placeText, refuse } from '../document/errors.ts'
import type { Instance, Scope } from '../document/instance.ts'
import type { DocumentNode, Place, TreeDefinition } from '../document/model.ts'
import { literalOf } from '../document/values.ts'
import { HEADER } from '../xml/header.ts'
import { isOfOtherVersion, isXmlName, RESERVED_TAGS, TYPE_BY_ID } from '../xml/vocabulary.ts'
import type { Target } from './target.ts'

// What BehaviorTree.CPP's parser, xml_parsing.cpp, refuses.

/** Nodes that version 4 has, and that the game supplies here. */
const UNIMPORTED = /^(Loop(Int|Bool|Double|String)|WasEntryUpdated|SkipUnlessUpdated|WaitValueUpdate)$/
const FORBIDDEN = /[\p{Cc} <>&"'/\\:*?|.]/u
const FOR_GROOT = 'or choose the format groot, which is for editing only'

function isReserved(name: string, { version }: Target): boolean {
  const isStandard = BUILT_INS.get(TYPE_BY_ID.get(name) ?? '')?.standard !== undefined
  return (isStandard && !isOfOtherVersion(name, version)) || /^([Rr]oot|SubTree(Plus)?)$/.test(name)
}

function checkTreeName(name: string, place: Place | undefined, target: Target): void {
  if (target.version === 4 && (!name || FORBIDDEN.test(name)))
    refuse(
      place,
      `BehaviorTree.CPP allows no tree the name ${show(name)}`,
      'name it with letters, digits, _ and -',
    )
  if (isReserved(name, target) || UNIMPORTED.test(name) || target.models.has(name))
    refuse(
      place,
      `in BehaviorTree.CPP, the name ${show(name)} is reserved or is that of a node`,
      'give the tree another name',
    )
}

export function checkTree({ name, keys, params, place }: TreeDefinition, target: Target): void {
  checkTreeName(name, place, target)
  const [declared] = [...params, ...keys]
  if (declared)
    refuse(
      declared.place ?? place,
      `BehaviorTree.CPP has no place to declare ${show(declared.name)}`,
      `remove the declaration and set the key in a script, ${FOR_GROOT}`,
    )
}

function checkGamesNode({ type, id = '', children, place }: DocumentNode, target: Target): void {
  if (isReserved(id, target) || RESERVED_TAGS.includes(id) || id === HEADER.id)
    refuse(
      place,
      `BehaviorTree.CPP has a meaning of its own for ${show(id)}`,
      `give this ${type} another name`,
    )
  const registered = target.models.get(id)?.type
  const fits =
    registered === 'decorator' ? children.length === 1 : (registered === 'control') === children.length > 0
  if (!fits)
    refuse(
      place,
      `BehaviorTree.CPP would know ${show(id)} as one ${registered}, and refuse this use with ${children.length} under it`,
      'give each kind of node a name of its own',
    )
}

function checkReactiveSequence({ children }: DocumentNode): void {
  for (const { type, id, place } of children)
    if (id !== undefined && type !== 'subtree' && !isXmlName(id))
      refuse(
        place,
        `BehaviorTree.CPP does not find a node named ${show(id)} directly in a ReactiveSequence`,
        'name it with letters, digits, _ and -, and do not begin with a digit',
      )
  const [, second] = children.filter(({ type }) => type === 'AsyncSequence')
  if (second)
    refuse(
      second.place,
      'BehaviorTree.CPP allows one AsyncSequence directly in a ReactiveSequence',
      'put this one in a memorySequence',
    )
}

function checkBuiltIn(node: DocumentNode, { version }: Target): void {
  const { type, args, children, place } = node
  const { standard, onlyIn } = BUILT_INS.get(type) ?? {}
  if (!standard) refuse(place, `BehaviorTree.CPP has no ${type}`, `use its standard nodes, ${FOR_GROOT}`)
  if (onlyIn === 3 && version === 4)
    refuse(place, `version 4 of BehaviorTree.CPP has no ${type}`, 'use a Precondition, or write version 3')
  if (type === 'whileDoElse' && version === 3 && children.length < 3)
    refuse(
      place,
      'in version 3 of BehaviorTree.CPP, WhileDoElse needs three children',
      'add fail as the third',
    )
  if (type === 'sequence' && version === 4) checkReactiveSequence(node)
  for (const count of [args.success_count, args.failure_count, args.max_failures]) {
    const literal = typeof count === 'string' && literalOf(count)
    if (typeof literal === 'number')
      threshold(literal, children.length, (problem) =>
        refuse(place, problem, 'give a number of its children'),
      )
  }
}

export function checkNode(node: DocumentNode, target: Target): void {
  const { type, id, name, place } = node
  if (name?.includes('\x7f'))
    refuse(place, 'BehaviorTree.CPP allows no control character in a label', 'remove it')
  if (id === undefined) checkBuiltIn(node, target)
  else if (type === 'subtree') checkTreeName(id, place, target)
  else checkGamesNode(node, target)
}

/** Each use of a subtree has a path, which is made of labels and has to be its own. */
export function checkLabels(instances: readonly Instance[]): void {
  const pathsInside = new Map<Scope, string>()
  const places = new Map<string, Place | undefined>()
  for (const [i, { node, scope, children }] of instances.entries()) {
    if (node.type !== 'subtree') continue
    const path = `${pathsInside.get(scope) ?? ''}/${node.name ?? `::${i}`}`
    const first = places.get(path)
    if (places.has(path))
      refuse(
        node.place,
        `BehaviorTree.CPP refuses a second subtree with the label ${show(node.name)}${first ? `, after that at ${placeText(first)}` : ''}`,
        'give it another label, or none',
      )
    places.set(path, node.place)
    if (children.length) pathsInside.set(children[0].scope, path)
  }
}
