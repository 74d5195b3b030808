import { hash32 } from '../../math/index.ts'
import { columnNames } from '../data/people.ts'
import type { Simulation } from '../simulation.ts'

const BODY = ['x', 'y', 'vx', 'vy', 'headingX', 'headingY'] as const

/** 64 bits over every person's state and the running totals. Entity ids are left out: they are the world's. */
export function hashOf({ people, ledger, now, random }: Simulation): string {
  let low = 1
  let high = 2
  const add = (word: number) => {
    low = hash32(low, word)
    high = (Math.imul(high, 0x01000193) + low) | 0
  }
  for (const word of [now, random.drawn, ...Object.values(ledger.tally)]) add(word)
  for (const name of [...BODY, ...columnNames()]) {
    const column = people[name]
    const words = column instanceof Float32Array ? new Int32Array(column.buffer, column.byteOffset) : column
    for (let id = 1; id < ledger.idLimit; id++) if (people.serial[id] !== 0) add(words[id])
  }
  return [high, low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('')
}
