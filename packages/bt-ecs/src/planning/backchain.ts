import { checkFields, type Fail, Problem, show } from '../definition/errors.ts'
import type { Syntax } from '../definition/expression.ts'
import { failIn } from '../definition/list-checks.ts'
import { type Node, named } from '../definition/node.ts'
import { selector, sequence } from '../nodes/composites.ts'
import { repeatUntilFailure } from '../nodes/decorators.ts'
import { when } from '../nodes/leaves.ts'
import { constantOf } from './domain/facts.ts'
import {
  changeOf,
  conjunctsOf,
  namesIn,
  not,
  parseOutcome,
  parseRequirement,
  print,
  thresholdOf,
} from './domain/syntax.ts'
import type { BackchainOptions, Step } from './options.ts'
import { branchOf, checkSteps, refuseIn } from './steps.ts'

/** How often steps may be written out in one tree. */
const MAX_USES = 2000

/** What a step does to a test. It `may` pass it, if that takes several times or cannot be told without the keys. */
type Influence = 'passes' | 'may' | 'fails' | 'none'

interface Link<W> {
  readonly step: Step<W>
  readonly needs: readonly Syntax[]
  readonly gives: ReadonlyMap<string, Syntax>
}

/** A branch that makes a test pass, and the steps that it may take. */
interface Chain<W> {
  readonly node: Node<W>
  readonly links: readonly Link<W>[]
}

const wordOf = (syntax: Syntax) =>
  'call' in syntax ? undefined : 'text' in syntax ? syntax.text : print(syntax)

/** There are no keys yet, so a word that is given and one that is compared are the same if they are spelt so. */
function influenceOf(test: Syntax, gives: ReadonlyMap<string, Syntax>): Influence {
  const given = namesIn(test).filter((name) => gives.has(name))
  if (given.length === 0) return 'none'
  const value = gives.get(given[0]) as Syntax
  const threshold = thresholdOf(test)
  const change = changeOf(given[0], value)
  if (threshold && change !== undefined) return change * threshold.sign > 0 ? 'may' : 'fails'
  const after = (syntax: Syntax): Syntax => {
    if (!('call' in syntax)) return ('name' in syntax && gives.get(syntax.name)) || syntax
    const args = syntax.args.map(after)
    const isOfWords =
      /^[=!]=$/.test(syntax.call) && args.every((arg) => wordOf(arg) && constantOf(arg) === undefined)
    if (!isOfWords || !syntax.args.some((arg) => 'name' in arg && gives.has(arg.name)))
      return { ...syntax, args }
    const isSame = wordOf(args[0]) === wordOf(args[1])
    // A key that is copied may hold anything.
    if (!isSame && 'name' in value) return { ...syntax, args }
    return { name: `${isSame === (syntax.call === '==')}` }
  }
  const result = constantOf(after(test))
  return result === undefined ? 'may' : result ? 'passes' : 'fails'
}

/** The tests of which any one is enough. */
const alternativesOf = (test: Syntax): Syntax[] => conjunctsOf(not(test)).map(not)

const allOf = (tests: readonly Syntax[]) => tests.reduce((all, test) => ({ call: '&&', args: [all, test] }))

/** Runs `body` again and again until a test passes, and fails if it does. */
const until = <W extends object>(test: Syntax, body: Node<W>): Node<W> =>
  sequence<W>(repeatUntilFailure(sequence<W>(when(print(not(test))), body)), when(print(test)))

class Chainer<W extends object> {
  readonly #links: readonly Link<W>[]
  readonly #fail: Fail
  #uses = 0

  constructor(steps: readonly Step<W>[], fail: Fail) {
    const costOf = ({ cost }: Step<W>) => (typeof cost === 'number' ? cost : 1)
    this.#fail = fail
    this.#links = steps
      .filter((step) => costOf(step) < Infinity)
      .sort((a, b) => costOf(a) - costOf(b))
      .map((step) => {
        const failHere = failIn(`step ${show(step.name)}`, fail)
        const outcomeOf = (name: string, value: unknown) =>
          parseOutcome(
            value,
            /^[\p{L}_][\p{L}\d_ ]*$/u.test(`${value}`) && !/^(true|false)$/.test(`${value}`)
              ? [`${value}`]
              : [],
            `what ${show(name)} becomes`,
            failHere,
          )
        return {
          step,
          needs: conjunctsOf(parseRequirement(step.needs, 'the condition', failHere)),
          gives: new Map(
            Object.entries(step.gives ?? {}).map(([name, value]) => [name, outcomeOf(name, value)]),
          ),
        }
      })
  }

  /** The branches that make all the tests pass, in order. `way` holds the steps and tests that led here. */
  ensureAll(tests: readonly Syntax[], way: readonly unknown[]): { nodes: Node<W>[]; links: Link<W>[] } {
    const chains = tests.map((test) => ({ test, ...this.#ensure(test, way) }))
    type Each = (typeof chains)[number]
    const spoils = (one: Each, other: Each) =>
      one !== other && one.links.some(({ gives }) => influenceOf(other.test, gives) === 'fails')
    // What nothing can give is tested before any effort is made, and what undoes another comes before that one.
    const waiting = chains.toSorted((a, b) => Math.sign(a.links.length) - Math.sign(b.links.length))
    const ordered: Each[] = []
    while (waiting.length > 0) {
      const safe = waiting.findIndex(
        (chain) => !chain.links.length || !waiting.some((other) => spoils(other, chain)),
      )
      ordered.push(...waiting.splice(Math.max(safe, 0), 1))
    }
    const nodes = ordered.map(({ node }) => node)
    const mayUndo = ordered.some((chain, i) => ordered.slice(0, i).some((earlier) => spoils(chain, earlier)))
    return {
      nodes: mayUndo ? [until(allOf(tests), sequence(...nodes))] : nodes,
      links: chains.flatMap(({ links }) => links),
    }
  }

  #ensure(test: Syntax, way: readonly unknown[]): Chain<W> {
    const text = print(test)
    const helps = (each: Syntax, { gives }: Link<W>) => ['passes', 'may'].includes(influenceOf(each, gives))
    // A step is no way to something that it needs itself.
    const isCircular = (link: Link<W>) =>
      way.includes(link) || link.needs.some((need) => [...way, text].includes(print(need)))
    const helpers = this.#links.filter(
      (link) => !isCircular(link) && alternativesOf(test).some((each) => helps(each, link)),
    )
    if (helpers.length === 0) return { node: when(text), links: [] }
    const chains = helpers.map((link) => this.#attempt(link, [...way, text, link]))
    const nodes = chains.map(({ node }) => node)
    const isSure = helpers.every(({ gives }) =>
      alternativesOf(test).some((each) => influenceOf(each, gives) === 'passes'),
    )
    const node = isSure
      ? selector<W>(when(text), ...nodes)
      : until(test, nodes.length > 1 ? selector(...nodes) : nodes[0])
    return { node: named(text, node), links: chains.flatMap(({ links }) => links) }
  }

  #attempt(link: Link<W>, way: readonly unknown[]): Chain<W> {
    if (++this.#uses > MAX_USES)
      this.#fail(
        new Problem(`the tree would hold steps more than ${MAX_USES} times`, 'use goap for these steps'),
      )
    const { nodes, links } = this.ensureAll(link.needs, way)
    const branch = branchOf(link.step)
    return { node: nodes.length ? sequence(...nodes, branch) : branch, links: [link, ...links] }
  }
}

/**
 * Turns a goal and steps into a plain reactive tree, with no search at run time. Each test that is needed becomes
 * a selector of that test and the steps that give it, cheapest first, each after what it needs in turn.
 */
export function backchain<W extends object = object>(options: BackchainOptions<W>): Node<W> {
  const fail = refuseIn('backchain')
  checkFields(options, ['goal', 'steps'], 'option', fail)
  checkSteps(options.steps, fail)
  const tests = conjunctsOf(parseRequirement(options.goal ?? null, 'the goal', fail))
  const { nodes, links } = new Chainer(options.steps, fail).ensureAll(tests, [])
  if (links.length === 0) fail(`no step gives any part of the goal ${show(tests.map(print).join(' && '))}`)
  return nodes.length > 1 ? sequence(...nodes) : nodes[0]
}
