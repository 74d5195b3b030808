// Runs a small crowd for a simulated day, and fails if anything leaks or memory grows.
// Usage: pnpm soak [--hours 24] [--seed 1] [--late]
import { parseArgs } from 'node:util'
import { setFlagsFromString } from 'node:v8'
import { median, memoryInUse } from '../bench/harness/timing.ts'
import { LATE_START, Soak } from './soak/soak.ts'

/** Hours that the engine gets to compile and settle, and the KiB by which memory may differ after them. */
const WARM_UP = 4
const MOST_GROWTH = 1024

// V8 keeps the code of replaced trees in a cache, which its own collections empty and forced ones do not.
setFlagsFromString('--no-compilation-cache')

const { values } = parseArgs({
  options: {
    hours: { type: 'string', default: '24' },
    seed: { type: 'string', default: '1' },
    late: { type: 'boolean', default: false },
  },
})
const hours = Number(values.hours)
if (!(Number.isInteger(hours) && hours >= WARM_UP + 2))
  throw new RangeError(`--hours must be a whole number from ${WARM_UP + 2}, not "${values.hours}"`)

const startStep = values.late ? LATE_START : 0
const soak = new Soak({ seed: Number(values.seed), startStep, reloadEvery: 1800, restoreEvery: 300 })
const kibibytes: number[] = []
for (let hour = 1; hour <= hours; hour++) {
  soak.run(3600)
  kibibytes.push(Math.round(memoryInUse() / 1024))
  const { size, tally } = soak.crowd
  console.error(`hour ${hour}: ${size} people of ${tally.spawned} so far, ${kibibytes.at(-1)} KiB`)
}

const problems = soak.finish()
const settled = kibibytes.slice(WARM_UP)
const third = Math.ceil(settled.length / 3)
const growth = median(settled.slice(-third)) - median(settled.slice(0, third))
if (growth > MOST_GROWTH) problems.push(`memory grew by ${growth} KiB`)
console.log(`${hours} hours, ${soak.reloads} reloads, ${soak.restores} restores`)
console.log(`${soak.hooks.starts} starts, ${soak.hooks.stops} stops, memory changed by ${growth} KiB`)
for (const problem of problems) console.error(`Failed: ${problem}`)
if (problems.length > 0) process.exitCode = 1
