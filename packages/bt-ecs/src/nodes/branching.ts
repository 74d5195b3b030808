import { mustBe, show } from '../definition/errors.ts'
import { breakTo, type Jumps } from '../definition/exits.ts'
import type { Key } from '../definition/keys.ts'
import type { NodeCode, NodeKind } from '../definition/kind.ts'
import { createNode, type Node } from '../definition/node.ts'
import { planExpression, typeOfSource } from '../table/sources.ts'
import { type Test, toCondition } from './leaves.ts'
import { always, firstChild, isWatched, likeFirstChild } from './traits.ts'

const branches = <W>(test: Test<W>, then: Node<W>, otherwise: Node<W>[]) => [
  toCondition(test),
  then,
  ...otherwise,
]

/** Ticks the first child, unless it `remembers` a running branch, and then the second or the third. */
function chooseBranch(node: NodeCode, exits: Jumps, remembers: boolean): string {
  const [test, then, otherwise] = node.children as [NodeCode, NodeCode, NodeCode?]
  const [toThen, toOtherwise] = [node.local('then'), node.local('otherwise')]
  const resume = `if (${then.active}) break ${toThen}; if (${otherwise?.active ?? false}) break ${toOtherwise};`
  return `${toOtherwise}: { ${toThen}: {
${remembers ? resume : ''}
${test.tick({ success: breakTo(toThen), failure: breakTo(toOtherwise), running: exits.running })} }
${remembers ? '' : (otherwise?.haltSelf() ?? '')} ${then.tick(exits)} }
${remembers ? '' : then.haltSelf()} ${otherwise?.tick(exits) ?? exits.failure}`
}

export const ifThenElseKind: NodeKind = {
  name: 'ifThenElse',
  arity: [2, 3],
  exclusive: true,
  quiet: always,
  settles: likeFirstChild,
  emit: (node, exits) => chooseBranch(node, exits, true),
}

/** Tests once, and runs the chosen branch to its end. Without a second branch, it fails there. */
export const ifThenElse = <W = object>(test: Test<W>, then: Node<W>, ...otherwise: [Node<W>?]): Node<W> =>
  createNode(ifThenElseKind, {}, branches(test, then, otherwise as Node<W>[]))

export const whileDoElseKind: NodeKind = {
  name: 'whileDoElse',
  arity: [2, 3],
  quiet: always,
  retests: firstChild,
  settles: likeFirstChild,
  emit: (node, exits) => chooseBranch(node, exits, false),
}

/** Tests on every tick, and stops one branch before it enters the other. It ends when its branch does. */
export const whileDoElse = <W = object>(test: Test<W>, then: Node<W>, ...otherwise: [Node<W>?]): Node<W> =>
  createNode(whileDoElseKind, {}, branches(test, then, otherwise as Node<W>[]))

/** Choices among more children than this belong in more than one node. */
export const MAX_CHOICES = 256

export const switchOnKind: NodeKind<
  { value: unknown; cases: readonly string[] },
  { value: number; constants: number[]; isWatched: boolean }
> = {
  name: 'switchOn',
  arity: [1, MAX_CHOICES],
  exclusive: true,
  plan({ value, cases }, plan) {
    const spec = typeOfSource(plan, value, 'the value')
    if (!['enum', 'number', 'boolean'].includes(spec.type))
      plan.fail(mustBe('the type of the value', 'enum, number or boolean', spec.type))
    const read = (text: string) => {
      if (spec.type === 'number') return text.trim() && !Number.isNaN(Number(text)) ? Number(text) : text
      return spec.type === 'boolean' && /^(true|false)$/.test(text) ? text === 'true' : text
    }
    const constants = cases.map((text) =>
      planExpression(plan, { constant: read(text) }, spec, `case ${show(text)}`),
    )
    const expression = planExpression(plan, value, spec, 'the value')
    return { value: expression, constants, isWatched: plan.watch(expression) }
  },
  quiet: isWatched,
  settles: isWatched,
  emit(node, exits) {
    const { value, constants } = node.params
    const enter = (child: NodeCode) => `if (!${child.active}) { ${node.haltBelow()} } ${child.tick(exits)}`
    const cases = node.children.map((child, i) =>
      i < constants.length
        ? `${node.evaluate(child.local('case'), constants[i])} if (${node.local('value')} === ${child.local('case')}) { ${enter(child)} }`
        : enter(child),
    )
    return `${node.evaluate(node.local('value'), value)}\n${cases.join('\n')}\n${node.haltBelow()} ${exits.failure}`
  },
}

/**
 * On every tick, runs the case that a key or expression equals, after stopping any other. If there is no
 * such case it runs `otherwise`, or fails.
 */
export function switchOn<W = object, T = string>(
  value: string | Key<T>,
  cases: { readonly [Case in T extends string ? NoInfer<T> : string]?: Node<W> },
  ...otherwise: [Node<W>?]
): Node<W> {
  const children = [...Object.values({ ...cases }), ...otherwise] as Node<W>[]
  return createNode(switchOnKind, { value, cases: Object.keys({ ...cases }) }, children)
}
