import { keepRunningKind, runOnceKind, unskippableKind } from '../../btcpp/decorators.ts'
import { countingKind, threshold, tryCatchKind } from '../../btcpp/parallels.ts'
import { type BoundScript, ScriptKeys } from '../../btcpp/script-code.ts'
import { ScriptRuntime } from '../../btcpp/script-runtime.ts'
import { type Access, apply, namesIn, parseScript, type Script } from '../../btcpp/script-syntax.ts'
import {
  CONDITIONS,
  conditionsKind,
  preconditionKind,
  type ScriptSettings,
  scriptConditionKind,
  scriptKind,
  switchKind,
} from '../../btcpp/scripted.ts'
import { skippingKind, yieldingKind } from '../../btcpp/sequences.ts'
import { mustBe } from '../../definition/errors.ts'
import type { Exits } from '../../definition/exits.ts'
import type { NodeKind } from '../../definition/kind.ts'
import { type AnyNode, createNode } from '../../definition/node.ts'
import { ifThenElseKind, whileDoElse, whileDoElseKind } from '../../nodes/branching.ts'
import { memorySequence, selector, sequence } from '../../nodes/composites.ts'
import { repeat, retry } from '../../nodes/decorators.ts'
import { parallel, parallelAll } from '../../nodes/parallel.ts'
import { delay, timeout, wait } from '../../nodes/timing.ts'
import { refuse } from '../document/errors.ts'
import { type Instance, namesKey } from '../document/instance.ts'
import type { Value } from '../document/model.ts'
import { argOf, pointerIn, textOf } from '../document/values.ts'
import type { GameAssembler } from './game.ts'

/** Our sequences and selectors, for when a child can be skipped. */
const SKIPPING: Readonly<Record<string, Parameters<typeof skippingKind>>> = {
  sequence: ['sequence', 'success', 'none'],
  selector: ['selector', 'failure', 'none'],
  memorySequence: ['memorySequence', 'success', 'running'],
  memorySelector: ['memorySelector', 'failure', 'running'],
}

/** More than any count or time that a run can reach, for expressions, in which 0 times Infinity would not be 0. */
const ENDLESS = 1e12

/** A count, as a number or the name of a key, where -1 means no end. */
const countOf = (count: unknown) =>
  typeof count === 'string'
    ? `(${count}) + max(0 - (${count}), 0) * ${ENDLESS}`
    : count === -1
      ? Infinity
      : (count as number)

/** Milliseconds as seconds, where 0 has a meaning of its own. */
function secondsOf(milliseconds: unknown, forZero: number): string | number | [number, number] {
  if (typeof milliseconds === 'string')
    return `(${milliseconds}) / 1000 + max(1 - ceil(${milliseconds}), 0) * ${Math.min(forZero, ENDLESS)}`
  if (Array.isArray(milliseconds)) return [milliseconds[0] / 1000, milliseconds[1] / 1000]
  if (typeof milliseconds !== 'number') return milliseconds as number
  return milliseconds / 1000 || forZero
}

const isTruthWord = (value: Value) => /^(true|false)$/.test(textOf(value))

/** Builds BehaviorTree.CPP's nodes, out of ours wherever the meaning is the same. */
export class ImportedNodes {
  readonly #assembler: GameAssembler
  readonly #runtime: ScriptRuntime
  /** A table has room for only so many kinds, so each is made once. */
  readonly #kinds = new Map<string, NodeKind>()
  /** The settings of the nodes that may give SKIPPED. A node keeps its settings when it is renamed. */
  readonly #skipping = new Set<object>()

  constructor(assembler: GameAssembler) {
    this.#assembler = assembler
    this.#runtime = new ScriptRuntime(assembler.game.enums)
  }

  #kind<Args extends unknown[]>(make: (...args: Args) => NodeKind, ...args: Args): NodeKind {
    const signature = args.join()
    const kind = this.#kinds.get(signature) ?? make(...args)
    this.#kinds.set(signature, kind)
    return kind
  }

  readonly #canSkip = (node: AnyNode) => this.#skipping.has(node.settings)

  /** Notes whether a node may give SKIPPED. By default it does if it passes on a child's. */
  #noted(node: AnyNode, canSkip = node.children.some(this.#canSkip)): AnyNode {
    if (canSkip) this.#skipping.add(node.settings)
    return node
  }

  #series(kind: NodeKind, children: readonly AnyNode[]): AnyNode {
    const canSkip = children.every(this.#canSkip)
    return this.#noted(createNode(kind, { canSkip }, children), canSkip)
  }

  /** One of our nodes, made ready for children that can be skipped. */
  adapt(node: AnyNode): AnyNode {
    const { kind, children } = node
    if (!children.some(this.#canSkip)) return node
    if (Object.hasOwn(SKIPPING, kind.name))
      return this.#series(this.#kind(skippingKind, ...SKIPPING[kind.name]), children)
    if ((kind !== ifThenElseKind && kind !== whileDoElseKind) || !this.#canSkip(children[0]))
      return this.#noted(node)
    return this.#noted({
      ...node,
      children: children.with(0, createNode(unskippableKind, {}, [children[0]])),
    })
  }

  /** The node, under the pre- and post-conditions that its line carries. */
  withConditions(node: AnyNode, instance: Instance): AnyNode {
    const { args } = instance.node
    const given = CONDITIONS.filter(
      (attribute) => Object.hasOwn(args, attribute) && textOf(args[attribute]).trim(),
    )
    if (!given.length) return node
    const scripts = Object.fromEntries(
      given.map((attribute) => [attribute, this.#parse(args[attribute], instance)]),
    )
    const canSkip = '_skipIf' in scripts || '_while' in scripts || this.#canSkip(node)
    return this.#noted(createNode(conditionsKind, scripts, [node]), canSkip)
  }

  #parse(code: unknown, instance: Instance): BoundScript {
    const script = parseScript(
      code as string,
      (problem) => refuse(instance.node.place, problem),
      this.#assembler.game.enums,
    )
    return this.#bind(script, code as string, instance)
  }

  #bind(script: Script, source: string, { scope, node }: Instance): BoundScript {
    const { open } = this.#assembler
    const keys = new ScriptKeys(this.#runtime)
    // The entry that `=` looks for is also one that it writes, so it is among these.
    for (const { name } of namesIn(script)) {
      const entry = open?.entry(scope, name, node.place)
      if (open && entry) keys.set(name, { name: entry.name, exists: () => open.exists(entry) })
    }
    return { source, script, keys }
  }

  #scripted(
    kind: NodeKind<ScriptSettings>,
    script: Script,
    instance: Instance,
    children: AnyNode[] = [],
  ): AnyNode {
    const code = this.#bind(script, JSON.stringify(instance.node.args), instance)
    return this.#noted(createNode(kind, { code }, children))
  }

  #operand(value: Value | undefined, access: Access): Script {
    if (namesKey(value)) return { name: value, access }
    return { constant: value && textOf(value) }
  }

  #switch(instance: Instance, children: AnyNode[]): AnyNode {
    const { node, scope } = instance
    const { open } = this.#assembler
    const variable = this.#operand(node.args.variable, 'peek')
    // There, a boolean is a number, and only text equals "true". A subtree's literal stays text.
    const holdsNumbers = 'name' in variable && open && !open.entry(scope, variable.name, node.place).literal
    let chosen: Script = { constant: children.length - 1 }
    for (let i = children.length - 2; i >= 0; i--) {
      const value = argOf(node, `case_${i + 1}`)
      const needsText = holdsNumbers && value !== undefined && isTruthWord(value)
      const matches = apply(needsText ? 'is' : 'matches', variable, this.#operand(value, 'peek'))
      chosen = apply('?', matches, { constant: i }, chosen)
    }
    return this.#scripted(this.#kind(switchKind, node.type), chosen, instance, children)
  }

  #blackboardCheck(instance: Instance, child: AnyNode): AnyNode {
    const { type, args, place } = instance.node
    const sides = [args.value_A, args.value_B].map((value) => {
      const isBoolean = type === 'BlackboardCheckBool' && !namesKey(value)
      return this.#operand(isBoolean ? { text: textOf(value).toLowerCase() } : value, 'peek')
    })
    const equal = apply('matches', ...sides)
    const results = new Map<unknown, AnyNode>([
      ['SUCCESS', sequence()],
      ['FAILURE', selector()],
      ['RUNNING', wait(Infinity)],
    ])
    const mismatch =
      results.get(args.return_on_mismatch || 'FAILURE') ??
      refuse(place, mustBe('return_on_mismatch', 'SUCCESS, FAILURE or RUNNING', args.return_on_mismatch))
    return this.#noted(
      whileDoElse(this.#scripted(this.#kind(scriptConditionKind, type), equal, instance), child, mismatch),
    )
  }

  #assignment({ node, scope }: Instance, name: string, value: Script): Script {
    const pointer = pointerIn(name)
    if (pointer === undefined) return { write: name, value }
    const open =
      this.#assembler.open ?? refuse(node.place, `${name} needs dialect btcpp`, 'write a key without braces')
    return apply('write named', { constant: open.finder(scope) }, { name: pointer, access: 'read' }, value)
  }

  #write(instance: Instance, name: string, value?: Value): AnyNode {
    const { type } = instance.node
    const source = this.#operand(value, 'find')
    const write = apply(';', this.#assignment(instance, name, this.#operand(value, 'peek')), {
      constant: true,
    })
    const script = namesKey(value) ? apply('?', apply('hasValue', source), write, { constant: false }) : write
    return this.#scripted(this.#kind(scriptConditionKind, type), script, instance)
  }

  #parallel({ node }: Instance, success: unknown, failure: unknown, children: AnyNode[]): AnyNode {
    const decidesEarly = node.type === 'Parallel'
    const [wins, losses] = [success, failure].map((count) =>
      typeof count === 'number'
        ? threshold(count, children.length, (problem) => refuse(node.place, problem))
        : 0,
    )
    if (wins && losses && !children.some(this.#canSkip))
      return decidesEarly
        ? parallel({ success: wins, failure: losses }, ...children)
        : parallelAll({ success: children.length - losses + 1 }, ...children)
    const kind = this.#kind(countingKind, node.type, decidesEarly)
    return this.#noted(createNode(kind, { success, failure }, children), children.every(this.#canSkip))
  }

  build(instance: Instance): AnyNode {
    const { type, args } = instance.node
    const children = this.#assembler.children(instance)
    const [child] = children
    if (/^Switch/.test(type)) return this.#switch(instance, children)
    if (/^BlackboardCheck/.test(type)) return this.#blackboardCheck(instance, child)
    if (type === 'SetBlackboard') return this.#write(instance, textOf(args.output_key), args.value)
    if (type === 'UnsetBlackboard') return this.#write(instance, textOf(args.key))
    const given = this.#assembler.settings(instance)
    switch (type) {
      case 'AsyncSequence':
      case 'AsyncFallback':
        return this.#series(
          this.#kind(yieldingKind, type, type === 'AsyncSequence' ? 'success' : 'failure', 'running'),
          children,
        )
      case 'SequenceWithMemory':
        return this.#series(this.#kind(yieldingKind, type, 'success', 'lasting'), children)
      case 'Parallel':
        return this.#parallel(instance, given.success_count ?? -1, given.failure_count ?? 1, children)
      case 'ParallelAll':
        return this.#parallel(instance, -1, given.max_failures ?? 1, children)
      case 'TryCatch': {
        const parts = [this.adapt(memorySequence(...children.slice(0, -1))), ...children.slice(-1)]
        return this.#noted(createNode(tryCatchKind, { catchOnHalt: given.catch_on_halt === true }, parts))
      }
      case 'Repeat':
        return this.#noted(repeat(countOf(given.num_cycles), child))
      case 'RetryUntilSuccessful':
        return this.#noted(retry(countOf(given.num_attempts), child))
      case 'KeepRunningUntilFailure':
        return createNode(keepRunningKind, {}, children)
      case 'RunOnce': {
        const thenSkip = given.then_skip !== false
        return this.#noted(createNode(runOnceKind, { thenSkip }, children), thenSkip || this.#canSkip(child))
      }
      case 'Timeout':
        return this.#noted(timeout(secondsOf(given.msec, Infinity), child))
      case 'Delay':
        return this.#noted(delay(secondsOf(given.delay_msec, 0.001), child))
      case 'Sleep':
        return wait(secondsOf(given.msec, 0))
      case 'Precondition': {
        const otherwise = `${given.else ?? 'FAILURE'}`.toLowerCase() as keyof Exits
        const node = createNode(
          this.#kind(preconditionKind, otherwise),
          { code: this.#parse(given.if, instance) },
          children,
        )
        return this.#noted(node, otherwise === 'skipped' || this.#canSkip(child))
      }
      default:
        return createNode(this.#kind(type === 'Script' ? scriptKind : scriptConditionKind, type), {
          code: this.#parse(given.code, instance),
        })
    }
  }
}
