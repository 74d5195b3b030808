import { show } from '../definition/errors.ts'
import { isNode } from '../definition/node.ts'
import type { Instance } from '../formats/build/expand.ts'
import { closestBuiltIn, suggestLeaf } from '../formats/build/leaves.ts'
import { closest, suggest } from '../formats/document/errors.ts'
import { portArgs } from '../formats/document/values.ts'
import { type Finding, warning } from './finding.ts'
import { modelFor, type Subject } from './subject.ts'

function* unknownLeaf({ node }: Instance, subject: Subject): Generator<Finding> {
  const { leaves, models, modelsAreComplete, document } = subject
  const id = node.id as string
  if (leaves ? leaves.has(id.normalize()) : models.has(id)) return
  const trees = document.trees.map(({ name }) => name)
  const remedy = suggestLeaf(node, (leaves ?? models).keys(), trees, document.dialect)
  const finding = warning(
    'unknown-leaf',
    node.place,
    `unknown ${node.type === 'subtree' ? 'tree' : 'node'} ${show(id)}`,
    remedy,
  )
  if (leaves || (modelsAreComplete && node.type !== 'subtree')) yield { ...finding, severity: 'error' }
  // Without the game, only a name that is close to a known one is suspect. Leaves are often short words.
  else if (
    node.type === 'subtree'
      ? closest(id, trees)
      : trees.includes(id) ||
        closest(id, models.keys()) ||
        (node.type === 'control' && closestBuiltIn(node, document.dialect))
  )
    yield finding
}

function* unknownPorts({ node }: Instance, subject: Subject): Generator<Finding> {
  const ports = modelFor(node, subject)?.ports.map(({ name }) => name)
  // A model may be out of date; the leaf itself cannot be.
  const isCertain = isNode(subject.leaves?.get(node.id as string)) || subject.modelsAreComplete
  for (const [name] of portArgs(node))
    if (ports && !ports.includes(name))
      yield {
        ...warning('unknown-port', node.place, `unknown port ${show(name)}`, suggest(name, ports)),
        severity: isCertain ? 'error' : 'warning',
      }
}

/** The findings about the names of the game's nodes and of their ports. */
export const lintNames = (subject: Subject): Finding[] =>
  subject.instances
    .filter(({ node, children }) => node.id !== undefined && (node.type !== 'subtree' || !children.length))
    .flatMap((instance) => [...unknownLeaf(instance, subject), ...unknownPorts(instance, subject)])
