import { show } from '../../definition/errors.ts'
import { isNode } from '../../definition/node.ts'
import { closestBuiltIn, unknownNode } from '../build/leaves.ts'
import { portArgs } from '../built-ins/catalog.ts'
import { suggest } from '../document/errors.ts'
import { type Instance, isSupplied } from '../document/instance.ts'
import { type Finding, warning } from './finding.ts'
import type { Subject } from './subject.ts'

/** On one node. */
const MOST_UNKNOWN_PORTS = 10

/** The names that a node of the game's, or a subtree, could have meant. */
interface Known {
  readonly nodes: ReadonlySet<string>
  readonly trees: ReadonlySet<string>
}

function* unknownLeaf({ node }: Instance, subject: Subject, known: Known): Generator<Finding> {
  const { leaves, models, modelsAreComplete, document, spellCheck } = subject
  const { type, id = '', place } = node
  if (leaves ? leaves.has(id.normalize()) : models.has(id)) return
  const isError = leaves !== undefined || (modelsAreComplete && type !== 'subtree')
  const guess = spellCheck(id, type === 'subtree' ? known.trees : known.nodes)
  // Without the game, only a name that is close to a known one is spellCheck. A leaf's is often a short word.
  const isSuspect =
    guess || known.trees.has(id) || (type === 'control' && closestBuiltIn(node, document.dialect))
  if (!isError && !isSuspect) return
  const problem = unknownNode(node, guess, known.trees, document.dialect)
  yield { rule: 'unknown-leaf', severity: isError ? 'error' : 'warning', place, ...problem }
}

function* unknownPorts({ node }: Instance, subject: Subject): Generator<Finding> {
  const given = portArgs(node)
  const model = given.length > 0 && subject.modelFor(node)
  if (!model) return
  const ports = new Set(model.ports.map(({ name }) => name))
  // A model may be out of date; the leaf itself cannot be.
  const isCertain = isNode(subject.leaves?.get(node.id as string)) || subject.modelsAreComplete
  const strays = given.filter(([name]) => !ports.has(name))
  for (const [name] of strays.slice(0, MOST_UNKNOWN_PORTS))
    yield {
      ...warning('unknown-port', node.place, `unknown port ${show(name)}`, suggest(name, ports)),
      severity: isCertain ? 'error' : 'warning',
    }
}

/** The findings about the names of the game's nodes and of their ports. */
export function lintNames(subject: Subject): Finding[] {
  const { instances, leaves, models, document } = subject
  const known = {
    nodes: new Set((leaves ?? models).keys()),
    trees: new Set(document.trees.map(({ name }) => name)),
  }
  return instances
    .filter(isSupplied)
    .flatMap((instance) => [...unknownLeaf(instance, subject, known), ...unknownPorts(instance, subject)])
}
