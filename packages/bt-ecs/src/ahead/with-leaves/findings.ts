import { show } from '../../definition/errors.ts'
import type { KeySpec, Schema } from '../../definition/keys.ts'
import { type Vocabulary, vocabularyOf } from '../../editing/vocabulary.ts'
import { type Leaves, leavesByName } from '../../formats/build/leaves.ts'
import { portArgs } from '../../formats/built-ins/catalog.ts'
import { nodesIn, type Place, type TreeDocument } from '../../formats/document/model.ts'
import { type Finding, formatFinding, type Rule, warning } from '../../formats/lint/finding.ts'
import { lintFile, lintTree } from '../../formats/lint/lint.ts'
import { signalOf } from '../../formats/lint/signals.ts'
import type { LintOptions } from '../../formats/lint/subject.ts'
import { optionsFrom } from '../../formats/modules.ts'
import { suppliedIn } from '../files.ts'
import type { Exports } from './run-module.ts'
import { holdsUnknown, isUnknown } from './stand-in.ts'

/** A tree file, and where its leaves are. */
export interface Job {
  /** An absolute path. */
  readonly file: string
  readonly document: TreeDocument
  /** The module of leaves, as the file would import it. */
  readonly leaves: string
  readonly models?: LintOptions['models']
  /** Lints the trees that the main one does not use too. */
  readonly everyTree?: boolean
  /** Asks for the vocabulary as well as the findings. */
  readonly describes?: boolean
}

const NEEDS_THE_GAME = 'the module of leaves takes it from a package, an asset or the page'

const knownFields = <T>(fields: Readonly<Record<string, T>> = {}): Record<string, T> =>
  Object.fromEntries(Object.entries(fields).filter((entry) => !holdsUnknown(entry)))

/** A key's name and type are of use even if its column or its initial value, such as a sprite, is not known. */
function bareKeys(blackboard: Schema = {}): Schema {
  const bare = (spec: KeySpec) =>
    holdsUnknown(spec) ? { ...spec, initial: undefined, column: undefined, codec: undefined } : spec
  return Object.fromEntries(Object.entries(blackboard).map(([name, spec]) => [name, bare(spec)]))
}

/** The leaves by name, and whether the game may have more. */
function knownLeaves(leaves: Leaves, isOneExport: boolean) {
  const isList = Array.isArray(leaves)
  const named = isList ? leaves.filter((leaf) => !isUnknown(leaf?.name)) : { ...leaves }
  const byName = leavesByName(named)
  const isPartial = isList ? named.length !== leaves.length : isUnknown(named)
  // A collection that is still empty is filled while the game starts.
  return { byName, mayLackLeaves: isPartial || (isOneExport && !byName.size) }
}

/** What is found of a tree file by running its leaves. */
export interface Examination {
  readonly findings: Finding[]
  /** These two are for a job that `describes`. The path is that of the module of leaves. */
  readonly vocabulary?: Vocabulary
  readonly path?: string
}

/** What a module of leaves offers, as far as that can be known outside the game. */
export function vocabularyIn({ document }: Job, module: Exports): Vocabulary {
  const { leaves = {}, blackboard, signals } = optionsFrom(module)
  return vocabularyOf(document, {
    leaves: knownFields(Object.fromEntries(knownLeaves(leaves, false).byName)) as Leaves,
    blackboard: knownFields(bareKeys(blackboard)),
    signals: holdsUnknown(signals) ? undefined : signals,
  })
}

/**
 * Lints a file with its module of leaves, parts of which may be stand-ins. A fault that those could explain is
 * no error, but a warning that says what was not checked. `problem` is why a module could not be run.
 */
export function findingsFor(job: Job, module: Exports, problem = NEEDS_THE_GAME): Finding[] {
  const { document, models } = job
  const lint = job.everyTree ? lintFile : lintTree
  const { leaves = {}, blackboard, enums, signals } = optionsFrom(module)
  const { byName, mayLackLeaves } = knownLeaves(leaves, 'leaves' in module)
  const keys = bareKeys(blackboard)
  const mayLackKeys = holdsUnknown([keys, enums]) || (!blackboard && isUnknown(module))
  const mayLackSignals = holdsUnknown(module.signals)
  const unknownLeaves = new Set([...byName].flatMap(([name, leaf]) => (holdsUnknown(leaf) ? [name] : [])))
  const unchecked = (place: Place | undefined, what: string) =>
    warning('unchecked', place, `${what} cannot be checked outside the game`, problem)

  // Lint puts a stand-in of its own in place of a node that has a name and no value. The rest are functions.
  const nodeNames = new Set(suppliedIn(document).map(({ id }) => id?.normalize()))
  for (const name of unknownLeaves) byName.set(name, nodeNames.has(name) ? undefined : () => 0)
  const findings = lint(document, {
    leaves: Object.fromEntries(byName) as Leaves,
    blackboard: knownFields(keys),
    enums: knownFields(enums),
    signals: mayLackSignals ? undefined : signals,
    models,
  })

  const foundAnyway = new Set(lint(document, { models }).map(formatFinding))
  const doubts: Partial<Record<Rule, boolean>> = {
    'unknown-leaf': mayLackLeaves,
    'unknown-key': mayLackKeys,
    invalid: mayLackLeaves || mayLackKeys,
  }
  const isInDoubt = (finding: Finding) =>
    finding.severity === 'error' &&
    doubts[finding.rule] &&
    (finding.rule === 'unknown-key' || !foundAnyway.has(formatFinding(finding)))

  const nodes = document.trees.flatMap(({ root }) => nodesIn(root))
  const withUnknownPorts = nodes.filter(
    (node) => unknownLeaves.has(node.id?.normalize() as string) && portArgs(node).length > 0,
  )
  const withSignal = mayLackSignals && nodes.find(signalOf)
  return [
    ...findings.map((each) => (isInDoubt(each) ? unchecked(each.place, `${each.reason}, which`) : each)),
    ...withUnknownPorts.map(({ id, place }) => unchecked(place, `the ports of ${show(id)}`)),
    ...(withSignal ? [unchecked(withSignal.place, 'the signals')] : []),
  ]
}
