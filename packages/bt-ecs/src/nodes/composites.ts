import type { Jumps } from '../definition/exits.ts'
import type { NodeCode, NodeKind } from '../definition/kind.ts'
import { compositeBuilder } from '../definition/node.ts'
import { observe, observersIn } from './guard.ts'
import { always, likeFirstChild } from './traits.ts'

/** The result on which a composite goes on to its next child. */
export type GoesOn = 'success' | 'failure'
export const opposite = (result: GoesOn): GoesOn => (result === 'success' ? 'failure' : 'success')

/** Ticks a child of a sequence or selector. Control falls through if the composite is to go on. */
const tickOrGoOn = (child: NodeCode, { success, failure, running }: Jumps, goesOn: GoesOn) =>
  child.tick({ success, failure, running, [goesOn]: '' })

function reactive(name: string, goesOn: GoesOn): NodeKind {
  const stops = opposite(goesOn)
  return {
    name,
    arity: [0, Infinity],
    transparent: true,
    quiet: always,
    retests: ({ children }) => children,
    settles: likeFirstChild,
    emit(node, exits) {
      if (!node.children.length) return exits[goesOn]
      // A child that gives Running displaces the old one by itself; one that ends this node does not.
      const halt = node.children.slice(1).some((child) => child.canRun) ? node.haltBelow() : ''
      const children = node.series({ ...exits, [stops]: `${halt} ${exits[stops]}` }, (child, jumps) =>
        tickOrGoOn(child, jumps, goesOn),
      )
      return `${children}\n${exits[goesOn]}`
    },
  }
}

function withMemory(name: string, goesOn: GoesOn): NodeKind {
  const observes = goesOn === 'failure'
  return {
    name,
    transparent: observes,
    arity: [0, Infinity],
    exclusive: true,
    quiet: always,
    retests: (node) => (observes ? observersIn(node).map(({ children }) => children[0]) : []),
    settles: likeFirstChild,
    emit(node, exits) {
      if (!node.children.length) return exits[goesOn]
      // The running index says which child to resume, so memory needs no state of its own.
      const isPassed = (child: NodeCode) => node.runningIn(child.end, node.end)
      const each = (child: NodeCode, jumps: Jumps) => {
        const tick = tickOrGoOn(child, jumps, goesOn)
        if (child.end === node.end) return tick
        return observes ? observe(node, child, isPassed(child), tick) : `if (!${isPassed(child)}) ${tick}`
      }
      const firstObserver =
        (observes && node.children.find((child) => observersIn(child).length)?.index) || node.end
      const children = node.series(exits, each, (child) =>
        child.index < firstObserver ? isPassed(child) : 'false',
      )
      return `${children}\n${exits[goesOn]}`
    },
  }
}

export const sequenceKind = /* @__PURE__ */ reactive('sequence', 'success')
export const selectorKind = /* @__PURE__ */ reactive('selector', 'failure')
export const memorySequenceKind = /* @__PURE__ */ withMemory('memorySequence', 'success')
export const memorySelectorKind = /* @__PURE__ */ withMemory('memorySelector', 'failure')

/** Ticks its children in order, from the first on every tick, until one does not succeed. */
export const sequence = /* @__PURE__ */ compositeBuilder(sequenceKind)

/** Ticks its children in order, from the first on every tick, until one does not fail. */
export const selector = /* @__PURE__ */ compositeBuilder(selectorKind)

/** A sequence that resumes its running child without ticking the earlier ones again. */
export const memorySequence = /* @__PURE__ */ compositeBuilder(memorySequenceKind)

/** A selector that resumes its running child. Of the earlier ones, only observing guards are tested again. */
export const memorySelector = /* @__PURE__ */ compositeBuilder(memorySelectorKind)

export const checkpointSequenceKind: NodeKind<object, { place: number }> = {
  name: 'checkpointSequence',
  arity: [0, Infinity],
  exclusive: true,
  quiet: always,
  plan: (_, plan) => ({ place: plan.slot('places', { lasting: true }) }),
  emit(node, exits) {
    if (!node.children.length) return exits.success
    const place = node.slot(node.params.place)
    const children = node.series(
      exits,
      (child, jumps) =>
        `if (${place} <= ${child.index}) { ${place} = ${child.index}; ${tickOrGoOn(child, jumps, 'success')} }`,
    )
    return `${children}\n${place} = 0; ${exits.success}`
  },
}

/** A sequence that keeps its place when a child fails or is interrupted, and takes up there next time. */
export const checkpointSequence = /* @__PURE__ */ compositeBuilder(checkpointSequenceKind)
