import { show } from '../../definition/errors.ts'
import { BUILT_INS } from '../built-ins/catalog.ts'
import type { Instance, Scope } from '../document/instance.ts'
import type { KeyDeclaration } from '../document/model.ts'
import { pointerIn } from '../document/values.ts'
import { type Finding, warning } from './finding.ts'
import type { KeyUse, LintKey } from './key-uses.ts'
import { mention, type Subject } from './subject.ts'

const isOnlyRead = ({ uses }: LintKey) => uses.every(({ access }) => access === 'read')

/** Whether a key gets a value without this agent's nodes writing it. */
const hasValue = (key: KeyDeclaration | undefined) =>
  Boolean(key?.game || key?.scope) || key?.initial !== undefined

/** Where keys are declared, the file says which of them get their value from elsewhere. */
function* checkDeclared(key: LintKey, { blackboard, spellCheck, declared }: Subject): Generator<Finding> {
  const { name, scope, uses } = key
  if (!scope.outer && Object.hasOwn(blackboard, name)) return
  const { keys, all, choices } = declared(scope)
  const own = keys.get(name)
  if (!all.has(name)) {
    // The build reports the rest. In the port of an unknown leaf, the word may be a choice of an enum.
    const use = uses.find(
      ({ instance }) => instance.node.id !== undefined && instance.node.args[name] === undefined,
    )
    const guess = use?.access === 'either' && !choices.has(name) && spellCheck(name, all)
    if (use && guess)
      yield warning(
        'unknown-key',
        use.instance.node.place,
        `unknown key ${show(name)}`,
        `did you mean ${show(guess)}?`,
      )
  } else if (own && isOnlyRead(key) && !hasValue(own))
    yield warning(
      'never-written',
      uses[0].instance.node.place,
      `key ${show(name)} is read, but nothing writes it`,
      `connect it to the leaf that does, give it an initial value, or declare it as "game ${name}"`,
    )
}

/** The game may write any key of the main tree, so there only a likely misspelling counts. */
function* checkOpen(
  key: LintKey,
  unread: ReadonlySet<string>,
  { blackboard, spellCheck, declared }: Subject,
): Generator<Finding> {
  const { name, scope, uses } = key
  if (
    !isOnlyRead(key) ||
    scope.given.has(name) ||
    (!scope.outer && (Object.hasOwn(blackboard, name) || declared(scope).all.has(name)))
  )
    return
  // Names in capitals are by custom enums, which the game registers.
  if (name === name.toUpperCase()) return

  const guess = spellCheck(name, unread)
  if (!guess && !scope.outer) return
  yield warning(
    'never-written',
    uses[0].instance.node.place,
    `key ${show(name)} is read, but nothing ${scope.outer ? `in subtree ${show(scope.tree.name)} ` : ''}writes it`,
    guess ? `did you mean ${show(guess)}?` : 'pass it to the subtree, or set _autoremap',
  )
}

const isWithin = (inner: Scope | undefined, outer: Scope): boolean =>
  inner !== undefined && (inner === outer || isWithin(inner.outer, outer))

const twoWriters = (first: KeyUse, second: KeyUse, where: string, remedy: string) =>
  warning(
    'two-writers',
    second.instance.node.place,
    `key ${show(first.key.name)} is written here and by ${mention(first.instance)}, ${where}`,
    remedy,
  )

const writersOf = ({ uses }: LintKey) => uses.filter(({ access }) => access === 'write')

function parallelWriters(key: LintKey): Finding | undefined {
  /** For each parallel, the first of its branches that writes the key. */
  const claims = new Map<Instance, [Instance, KeyUse]>()
  for (const writer of writersOf(key))
    for (let branch = writer.instance; branch.parent; branch = branch.parent) {
      if (!BUILT_INS.get(branch.parent.node.type)?.isParallel) continue
      const [claimant, first] = claims.get(branch.parent) ?? [branch, writer]
      claims.set(branch.parent, [claimant, first])
      // Branches with pre-conditions take turns.
      const takeTurns = [claimant, branch].some(({ node }) => node.args._skipIf || node.args._while)
      if (claimant === branch || takeTurns) continue
      return twoWriters(first, writer, 'which runs in parallel', 'give each branch its own key')
    }
}

/** The uses of subtrees that write a key and then read it, and so need no value to last between their runs. */
function scratchScopes({ uses }: LintKey): Set<Scope> {
  const firstUse = new Map<Scope, Pick<KeyUse, 'instance' | 'access'>>()
  const scratch = new Set<Scope>()
  for (const { instance, access } of uses)
    for (let scope: Scope | undefined = instance.scope; scope; scope = scope.outer) {
      const first = firstUse.get(scope)
      if (!first) firstUse.set(scope, { instance, access })
      else if (access !== 'write' && first.access === 'write' && first.instance !== instance)
        scratch.add(scope)
    }
  return scratch
}

function unrelatedWriters(key: LintKey, { declared }: Subject): Finding | undefined {
  // If the tree that holds them uses the key too, or gives it a value, sharing it is the plan.
  if (!key.uses.every(({ implicit }) => implicit) || hasValue(declared(key.scope).keys.get(key.name))) return
  const [writers, scratch] = [writersOf(key), scratchScopes(key)]
  const first = writers.find(({ instance }) => !scratch.has(instance.scope))
  if (!first) return
  const home = first.instance.scope
  const second = writers.find(
    ({ instance: { scope } }) => scope.tree !== home.tree && !isWithin(scope, home) && !isWithin(home, scope),
  )
  const remedy = 'pass it to both by name if that is meant, or else rename one'
  return second && twoWriters(first, second, `in the unrelated subtree ${show(home.tree.name)}`, remedy)
}

/** The findings about who reads and writes keys. */
export function lintKeys(keys: readonly LintKey[], subject: Subject): Finding[] {
  const unread = new Map<Scope, Set<string>>()
  for (const { name, scope, uses } of keys)
    if (uses.every(({ access }) => access === 'write'))
      unread.set(scope, (unread.get(scope) ?? new Set<string>()).add(name))
  // A name that is read from the blackboard could be that of any key.
  const mayWriteAny = subject.instances.some(
    ({ node }) => node.type === 'SetBlackboard' && pointerIn(node.args.output_key),
  )
  const unwritten = (mayWriteAny ? [] : keys).flatMap((key) => [
    ...(subject.document.dialect
      ? checkOpen(key, unread.get(key.scope) ?? new Set(), subject)
      : checkDeclared(key, subject)),
  ])
  return [
    ...unwritten,
    ...keys.flatMap((key) => parallelWriters(key) ?? unrelatedWriters(key, subject) ?? []),
  ]
}
