import { mustBe, unknownName } from '../definition/errors.ts'
import type { NodeCode, Planner } from '../definition/kind.ts'
import { refuseResult } from '../tick/runtime.ts'

/** Response curves from [0, 1] to [0, 1], as code in `x`. */
const CURVES = {
  linear: 'x',
  quadratic: 'x * x',
  cubic: 'x * x * x',
  sqrt: 'Math.sqrt(x)',
  smoothstep: 'x * x * (3 - 2 * x)',
  bell: '4 * x * (1 - x)',
  step: 'x < 0.5 ? 0 : 1',
}
/** A built-in response curve, from [0, 1] to [0, 1]. */
export type Curve = keyof typeof CURVES

/** How a value is scaled to [0, 1] and put through a curve. */
export interface CurveOptions {
  /** The value that counts as 0. It may be above `to`, for "the less, the better". Default 0. */
  from?: number
  /** The value that counts as 1. Default 1. */
  to?: number
  /** Default `'linear'`. */
  curve?: Curve | ((x: number) => number)
}

/** `curve` is a position among the built-in ones, or else `custom` is one among the values. */
export type Response = { from: number; to: number; curve: number; custom?: number }

export function planCurve({ from = 0, to = 1, curve = 'linear' }: CurveOptions, plan: Planner): Response {
  if (!Number.isFinite(from) || !Number.isFinite(to) || from === to)
    plan.fail(mustBe('from and to', 'two different numbers', [from, to]))
  const named = Object.keys(CURVES).indexOf(curve as string)
  if (named < 0 && typeof curve !== 'function') plan.fail(unknownName('curve', curve, Object.keys(CURVES)))
  return { from, to, curve: named, custom: named < 0 ? plan.value(curve) : undefined }
}

/** Declares `y`, the response to the variable `value`. */
export function curveCode(node: NodeCode, { from, to, curve, custom }: Response): string {
  const response = custom !== undefined ? `${node.value(custom)}(x)` : Object.values(CURVES)[curve]
  return `${curve < 0 ? node.blame : ''}
const x = Math.min(Math.max((value - (${from})) / (${to - from}), 0), 1), y = ${response};
${curve < 0 ? `if (typeof y !== 'number') ${refuseResult('a number', 'y')}` : ''}`
}
