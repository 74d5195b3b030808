import { mix } from '../../packages/bt-ecs/src/hash.ts'
import { currentJob } from '../harness/job.ts'

/**
 * A small game that every contestant plays. Its functions do next to nothing, so that the cost of
 * deciding is not hidden, and its columns are constants, which suits hand-written code best.
 */
export const AGENTS = currentJob<{ agents?: number }>().agents ?? 10_000
export const SQUAD_SIZE = 8
export const ALARMS = 52
const ROWS = AGENTS + 1

/** What each agent senses, from 0 to 1. */
export const health = new Float32Array(ROWS)
export const range = new Float32Array(ROWS)
export const ammo = new Float32Array(ROWS)
export const noise = new Float32Array(ROWS)
export const hunger = new Float32Array(ROWS)
export const stamina = new Float32Array(ROWS)
const alarms = new Uint8Array(ROWS)

export const isHurt = (eid: number) => health[eid] < 0.1
export const isScratched = (eid: number) => health[eid] < 0.25
export const seesTarget = (eid: number) => range[eid] < 0.3
export const isInRange = (eid: number) => range[eid] < 0.15
export const isAdjacent = (eid: number) => range[eid] < 0.04
export const needsAmmo = (eid: number) => ammo[eid] < 0.15
export const hasGrenade = (eid: number) => ammo[eid] > 0.8
export const heardNoise = (eid: number) => noise[eid] > 0.85
export const isHungry = (eid: number) => hunger[eid] > 0.85
export const isTired = (eid: number) => stamina[eid] < 0.15
export const isAlarmed = (eid: number, alarm: number) => alarms[eid] === alarm

const busyWith = new Uint8Array(ROWS)
const progress = new Int32Array(ROWS)
/** Hashes of everything that each agent has done, and how often it has been stopped. */
const trail = new Int32Array(ROWS)
const stops = new Int32Array(ROWS)

/** Does something that takes no time. */
export function act(eid: number, deed: number): void {
  trail[eid] = (Math.imul(trail[eid], 31) + deed) | 0
}

export function begin(eid: number, task: number): void {
  busyWith[eid] = task
  progress[eid] = 0
}

/** Works on the agent's task for one step. Returns true once it has had this many. */
export function advance(eid: number, steps: number): boolean {
  act(eid, busyWith[eid])
  return ++progress[eid] >= steps
}

export function end(eid: number): void {
  busyWith[eid] = 0
  stops[eid]++
}

let draws = 0
const draw = () => (mix(++draws) >>> 8) / 2 ** 24

function sense(eid: number): void {
  for (const column of [health, range, ammo, noise, hunger, stamina]) column[eid] = draw()
  // One agent in four has some alarm raised.
  alarms[eid] = 1 + Math.floor(draw() * 4 * ALARMS)
}
for (let eid = 1; eid <= AGENTS; eid++) sense(eid)

/** Between steps, one agent in twenty finds itself in a new situation. */
export function changeWorld(): void {
  for (let i = 0; i < AGENTS / 20; i++) sense(1 + Math.floor(draw() * AGENTS))
}

/** Equal checksums mean that every agent did the same things in the same order. */
export function checksum(): string {
  let sum = 0
  for (let eid = 1; eid <= AGENTS; eid++) sum = mix(mix(sum + trail[eid]) + stops[eid])
  return (sum >>> 0).toString(16).padStart(8, '0')
}
