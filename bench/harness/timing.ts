import { Bench } from 'tinybench'

export interface Work {
  /** Runs before each step, off the clock. */
  prepare?(): void
  step(): void
}

/** Milliseconds for one step. */
export interface Timing {
  readonly median: number
  readonly p99: number
  readonly worst: number
}

/** Times a fixed number of steps, so that everyone who is compared does exactly the same ones. */
export function time({ prepare, step }: Work, steps: number, warmUp: number): Timing {
  const bench = new Bench({
    time: 0,
    iterations: steps,
    warmup: warmUp > 0,
    warmupTime: 0,
    warmupIterations: warmUp,
    throws: true,
  })
  const [{ result }] = bench.add('step', step, { beforeEach: prepare, async: false }).runSync()
  if (result.state !== 'completed') throw new Error(`the benchmark ended as ${result.state}`)
  return { median: result.latency.p50, p99: result.latency.p99, worst: result.latency.max }
}

/** Milliseconds for this many steps together, with no warm-up. */
export function timeInAll({ prepare, step }: Work, steps: number): number {
  let total = 0
  for (let i = 0; i < steps; i++) {
    prepare?.()
    total += timed(step)[1]
  }
  return total
}

function collectGarbage(): void {
  if (!globalThis.gc) throw new Error('measuring memory needs node --expose-gc')
  globalThis.gc()
}

export function heapGrowth(work: () => void): number {
  // Not imported, so that the rest of this file also loads in a browser.
  const { getHeapStatistics } = process.getBuiltinModule('node:v8')
  const before = getHeapStatistics().used_heap_size
  work()
  return getHeapStatistics().used_heap_size - before
}

/** The median of the bytes that a step adds to the heap, less what the measuring itself does. */
export function allocationOf({ prepare, step }: Work, steps = 41): number {
  const medianGrowth = (work: () => void) => {
    const growth = new Float64Array(steps)
    for (let i = 0; i < steps; i++) {
      prepare?.()
      growth[i] = heapGrowth(work)
    }
    return growth.sort()[steps >> 1]
  }
  return medianGrowth(step) - medianGrowth(() => {})
}

/** The bytes that are in use, on the heap and in typed arrays. */
export function memoryInUse(): number {
  // Typed arrays are freed by the collection after the one that finds them unused.
  for (let i = 0; i < 3; i++) collectGarbage()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1]

/** The same figures as `time` gives, for steps that were timed one by one. */
export function timingOf(milliseconds: readonly number[]): Timing {
  const sorted = milliseconds.toSorted((a, b) => a - b)
  const worst = sorted[sorted.length - 1]
  return { median: median(sorted), p99: sorted[Math.ceil(0.99 * sorted.length) - 1], worst }
}

export function timed<T>(work: () => T): [result: T, milliseconds: number] {
  const start = performance.now()
  return [work(), performance.now() - start]
}
