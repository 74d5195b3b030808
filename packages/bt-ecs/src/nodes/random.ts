import { mustBe } from '../definition/errors.ts'
import type { Exits } from '../definition/exits.ts'
import type { NodeCode, NodeKind } from '../definition/kind.ts'
import { compositeBuilder, createNode, type Node } from '../definition/node.ts'
import type { Amount } from '../definition/sources.ts'
import { mix } from '../hash.ts'
import { planAmount } from '../table/sources.ts'
import { ctx, randomCode } from '../tick/runtime.ts'
import { MAX_CHOICES } from './branching.ts'
import type { GoesOn } from './composites.ts'
import { always } from './traits.ts'

/** An expression for the position of the running child, or -1. */
export const runningChild = (node: NodeCode): string =>
  node.canRun
    ? `(${node.active} ? ${node.children.map((child, i) => `at < ${child.end} ? ${i} : `).join('')}-1 : -1)`
    : '-1'

/** Ticks the child whose position is in the variable `position`. */
export const tickChosen = (node: NodeCode, position: string, exits: Exits): string =>
  node.route(
    exits,
    (jumps) =>
      `switch (${position}) {\n${node.children.map((child, i) => `case ${i}: ${child.tick(jumps)}`).join('\n')}\n}`,
  )

export const weightedRandomKind: NodeKind<{ weights: readonly unknown[] }, { weights: number[] }> = {
  name: 'weightedRandom',
  arity: [1, MAX_CHOICES],
  exclusive: true,
  quiet: always,
  plan({ weights }, plan) {
    const count = plan.node.children.length
    if (!Array.isArray(weights) || weights.length !== count)
      plan.fail(mustBe('the weights', `a list of ${count}, one for each child`, weights))
    return {
      weights: weights.map((weight, i) =>
        planAmount(plan, weight, `weight ${i}`, { max: Number.MAX_SAFE_INTEGER }),
      ),
    }
  },
  emit(node, exits) {
    const [chosen, draw] = [node.local('chosen'), node.local('draw')]
    const sums = node.children.map((child) => child.local('sum'))
    const weigh = node.children.map((child, i) => {
      const weight = child.local('weight')
      return `${node.evaluate(weight, node.params.weights[i])} const ${sums[i]} = ${sums[i - 1] ?? 0} + (${weight} > 0 ? ${weight} : 0);`
    })
    return `let ${chosen} = ${runningChild(node)};
if (${chosen} < 0) { ${weigh.join('\n')}
const ${draw} = ${randomCode()} * ${sums.at(-1)};
${chosen} = ${sums.map((sum, i) => `${draw} < ${sum} ? ${i} : `).join('')}-1; }
${tickChosen(node, chosen, exits)} ${exits.failure}`
  },
}

/** On entry, picks one child with odds in proportion to its weight, and gives its result. Fails if all are 0. */
export const weightedRandom = <W = object>(weights: readonly Amount<W>[], ...children: Node<W>[]): Node<W> =>
  createNode(weightedRandomKind, { weights }, children)

/**
 * The position that follows `current` (-1 to begin) in the order that `seed` stands for, or -1 at the end.
 * Sorting by hash lets one slot hold an order of any length; `mix` never gives two inputs the same hash.
 */
function nextInShuffle(seed: number, count: number, current: number): number {
  const passed = current < 0 ? -Infinity : mix(seed + current)
  let next = -1
  let least = Infinity
  for (let position = 0; position < count; position++) {
    const rank = mix(seed + position)
    if (rank > passed && rank < least) {
      least = rank
      next = position
    }
  }
  return next
}

function shuffled(name: string, goesOn: GoesOn): NodeKind<object, { next: number; seed: number }> {
  return {
    name,
    arity: [0, MAX_CHOICES],
    exclusive: true,
    quiet: always,
    plan: (_, plan) => ({ next: plan.value(nextInShuffle), seed: plan.slot('counters') }),
    emit(node, exits) {
      const [seed, chosen] = [node.local('seed'), node.local('chosen')]
      const slot = node.slot(node.params.seed)
      const next = `${chosen} = ${node.value(node.params.next)}(${seed}, ${node.children.length}, ${chosen})`
      const { success, failure } = exits
      return `let ${chosen} = ${runningChild(node)};
const ${seed} = ${chosen} < 0 ? ${ctx.randomBits()} : ${slot};
if (${chosen} < 0) ${next};
for (; ${chosen} >= 0; ${next}) ${tickChosen(node, chosen, { success, failure, running: `${slot} = ${seed}; ${exits.running}`, [goesOn]: '' })}
${exits[goesOn]}`
    },
  }
}

export const shuffleSequenceKind = /* @__PURE__ */ shuffled('shuffleSequence', 'success')
export const shuffleSelectorKind = /* @__PURE__ */ shuffled('shuffleSelector', 'failure')

/** A `memorySequence` that takes its children in a new random order on each entry. */
export const shuffleSequence = /* @__PURE__ */ compositeBuilder(shuffleSequenceKind)

/** A selector with memory that tries its children in a new random order on each entry. */
export const shuffleSelector = /* @__PURE__ */ compositeBuilder(shuffleSelectorKind)
