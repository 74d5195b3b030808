import { show } from '../../definition/errors.ts'
import { fieldTypeOf } from '../built-ins/catalog.ts'
import { suggest } from '../document/errors.ts'
import type { DocumentNode } from '../document/model.ts'
import { textOf } from '../document/values.ts'
import { type Finding, warning } from './finding.ts'
import type { Subject } from './subject.ts'

/** `unlocked` is close to `locked`, and no misspelling of it. */
const withoutNegation = (name: string) => name.toLowerCase().replace(/^(un|de|in)/, '')
const areOpposites = (a: string, b: string) =>
  a.length !== b.length && withoutNegation(a) === withoutNegation(b)

const isSender = ({ type }: DocumentNode) => type === 'send'

/** The signal that a node sends or listens for. A leaf's port may be called `signal` too. */
export const signalOf = ({ type, args }: DocumentNode): string | undefined =>
  fieldTypeOf(type, 'signal') && args.signal && textOf(args.signal)

/** The nodes that send or hear each signal. */
function signalUses({ instances }: Subject): Map<string, DocumentNode[]> {
  const uses = new Map<string, DocumentNode[]>()
  for (const { node } of instances) {
    const name = signalOf(node)
    if (!name) continue
    if (!uses.has(name)) uses.set(name, [])
    uses.get(name)?.push(node)
  }
  return uses
}

function* unlisted(subject: Subject, listed: ReadonlySet<string>): Generator<Finding> {
  for (const [name, nodes] of signalUses(subject)) {
    if (listed.has(name)) continue
    const guess = subject.spellCheck(name, listed)
    const remedy = guess ? suggest(name, [guess]) : 'correct it, or add it to the list of signals'
    for (const { place } of nodes)
      yield {
        rule: 'unknown-signal',
        severity: 'error',
        place,
        reason: `unknown signal ${show(name)}`,
        remedy,
      }
  }
}

/** The game may send and hear any signal, so only one that is close to another of the tree's is spellCheck. */
function* nearMisses(subject: Subject): Generator<Finding> {
  const signals = [...signalUses(subject)].map(([name, nodes]) => {
    const isSent = nodes.some(isSender)
    return { name, nodes, isSent, isPaired: isSent && !nodes.every(isSender) }
  })
  // Of two spellings, the likelier one is both sent and heard, or else more often written, or else sent.
  signals.sort(
    (a, b) => +b.isPaired - +a.isPaired || b.nodes.length - a.nodes.length || +b.isSent - +a.isSent,
  )
  const likelier = new Set<string>()
  for (const { name, nodes, isSent, isPaired } of signals) {
    const guess = isPaired ? undefined : subject.spellCheck(name, likelier)
    if (guess && !areOpposites(name, guess))
      yield warning(
        'unknown-signal',
        nodes[0].place,
        `nothing in this tree ${isSent ? 'listens for' : 'sends'} the signal ${show(name)}`,
        suggest(name, [guess]),
      )
    else likelier.add(name)
  }
}

/** The findings about the names of signals. */
export const lintSignals = (subject: Subject): Finding[] => [
  ...(subject.signals ? unlisted(subject, new Set(subject.signals)) : nearMisses(subject)),
]
