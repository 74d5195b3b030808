/** Scrambles two 32-bit integers into one. It keeps no state, so the order of calls does not matter. */
export function hash32(a: number, b: number): number {
  return scramble(scramble(a) + Math.imul(b, 0x9e3779b9))
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b)
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35)
  return twice ^ (twice >>> 16)
}

/** A stream of random numbers that is the same in every engine. */
export interface Random {
  /** How many numbers were drawn. With the seed, this is all there is to save and restore. */
  drawn: number
  /** Uniform from 0 up to, but not including, 1. */
  next(): number
  /** Uniform from `low` up to `high`. */
  between(low: number, high: number): number
  /** Close to normally distributed, and never more than 3.5 deviations from the mean. */
  normal(mean: number, deviation: number): number
}

/** Starts the stream of a 32-bit integer seed. */
export function createRandom(seed: number): Random {
  const random: Random = {
    drawn: 0,
    next: () => (hash32(seed, random.drawn++) >>> 0) / 0x1_0000_0000,
    between: (low, high) => low + (high - low) * random.next(),
    normal(mean, deviation) {
      const sum = random.next() + random.next() + random.next() + random.next()
      return mean + deviation * (sum - 2) * Math.sqrt(3)
    },
  }
  return random
}
