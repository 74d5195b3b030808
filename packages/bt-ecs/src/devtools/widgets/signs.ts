import type { TraceEvent } from '../../inspect/index.ts'
import type { AgentReport, ShapeNode } from '../protocol.ts'

const SIGNS: Readonly<Record<string, string>> = {
  sequence: '→',
  memorySequence: '→*',
  checkpointSequence: '→*',
  shuffleSequence: '~→',
  selector: '?',
  memorySelector: '?*',
  shuffleSelector: '~?',
  weightedRandom: '~',
  utility: '%',
  parallel: '⇉',
  parallelAll: '⇉',
  simpleParallel: '⇉',
  stateMachine: '↻',
  subtree: '⊂',
}

/** The usual sign for a composite. Any other node with children is drawn as a decorator. */
export const signOf = (kind: string): string => (Object.hasOwn(SIGNS, kind) ? SIGNS[kind] : '◇')

/** Each has a shape as well as a colour. */
export const MARKS = {
  running: '►',
  success: '✓',
  failure: '✕',
  stopped: '■',
  skipped: '–',
  threw: '!',
} as const
export type Outcome = keyof typeof MARKS

export function outcomeOf(event: TraceEvent): Outcome {
  if (event.type === 'visit') return event.result === 'cut short' ? 'stopped' : event.result
  return event.type === 'stop' ? 'stopped' : 'threw'
}

/** What has last become of each of an agent's nodes. */
export function outcomesOf({ tick, nodes }: AgentReport): Map<number, Outcome> {
  const outcomes = new Map(tick?.events.map((event) => [event.node, outcomeOf(event)]))
  for (const { node, running } of nodes) if (running) outcomes.set(node, 'running')
  return outcomes
}

/** A node with its ports and its branch, which tell it from others of its kind. */
export const mentionOf = ({ label, detail, within }: ShapeNode): string =>
  `${label} ${detail}`.trimEnd() + within

/** A square root keeps a few hundred visible beside many thousands. */
export const heatOf = (count: number, most: number): string => Math.sqrt(count / Math.max(most, 1)).toFixed(2)

const COMPACT = /* @__PURE__ */ new Intl.NumberFormat('en', { notation: 'compact' })
export const countText = (count: number): string => (count ? COMPACT.format(count) : '')
