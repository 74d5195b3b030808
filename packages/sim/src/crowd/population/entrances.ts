import type { SpawnInput } from '../data/inputs.ts'
import { HZ, type Simulation } from '../simulation.ts'
import { isVacant } from './scatter.ts'
import { populate, TOGETHER } from './spawning.ts'

const NEWCOMERS: SpawnInput = { type: 'spawn', together: 1 }
/** Metres between two who enter together. */
const SIDE_BY_SIDE = 0.6

/** Lets in those who are due, alone or in pairs. Whoever finds the town full or their spot taken stays away. */
export function admit(sim: Simulation): void {
  const { admission } = sim.ledger
  if (sim.map.features.spawns.length === 0 || sim.walking.count >= admission.upTo) return
  for (admission.owed += admission.perSecond / HZ; admission.owed >= 1; admission.owed--) {
    const room = admission.upTo - sim.walking.count
    if (room <= 0) admission.owed = 1
    else if (admitParty(sim, room) > 1) admission.owed--
  }
}

/** Returns how many came in. */
function admitParty(sim: Simulation, room: number): number {
  const { random } = sim
  const { spawns } = sim.map.features
  const area = spawns[Math.floor(random.next() * spawns.length)]
  const x = Math.fround(area.x + random.next() * area.width)
  const y = Math.fround(area.y + random.next() * area.height)
  const beside = Math.fround(x + SIDE_BY_SIDE)
  const points = isVacant(sim, x, y) ? [{ x, y }] : []
  if (room > 1 && random.next() < TOGETHER && isVacant(sim, beside, y)) points.push({ x: beside, y })
  return populate(sim, points, NEWCOMERS).length
}
