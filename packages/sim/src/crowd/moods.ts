import { cos, sin } from '../math/index.ts'
import { cosineOfHalf } from '../senses/senses.ts'
import type { PulseInput } from './data/inputs.ts'
import type { Ledger } from './data/ledger.ts'
import { Mood, Role, Urge } from './data/people.ts'
import { HZ, type Simulation } from './simulation.ts'

type Pulse = Ledger['pulses'][number]

const ALERT = 0.15
const SCARED = 0.5
/** Fear that someone of middling nerve gains from one alarm, and loses in a second. */
const STARTLE = 0.3
const DECAY = 0.02
/** Metres over which fear is catching. */
const CONTAGION = 2.5
/** Nobody catches more than this share of a neighbour's fear, so a panic dies out as it spreads. */
const PASSED_ON = 0.88
/** Guards hear a pulse from this many times its radius, in the open. */
const EARSHOT = 2

/** Seconds that an attraction, and any other urge, lasts once someone is out of its pulse. */
const INTEREST = 30
const AFTERMATH = 5

const SECONDS = { attract: 30, avoid: 10, prone: 5, alert: 0, scare: 0 }
/** The urge that each kind of pulse leaves in a civilian. */
export const URGES = { attract: Urge.Attract, avoid: Urge.Avoid, prone: Urge.Prone }

export function addPulse(sim: Simulation, input: PulseInput): void {
  const { type, kind, position, radius = 15, angle = 360, direction = 0, seconds = SECONDS[kind] } = input
  sim.ledger.pulses.push({ type, kind, position, radius, angle, direction, seconds, step: -1 })
}

/** A pulse strikes in its first step, and once a second after that for as long as it lasts. */
export function firePulses(sim: Simulation): void {
  const { pulses } = sim.ledger
  let kept = 0
  for (let i = 0; i < pulses.length; i++) {
    const pulse = pulses[i]
    if (pulse.step < 0) pulse.step = sim.now
    const age = sim.now - pulse.step
    if (age % HZ === 0) strike(sim, pulse)
    if (age + 1 < pulse.seconds * HZ) pulses[kept++] = pulse
  }
  if (kept < pulses.length) pulses.length = kept
}

function strike(sim: Simulation, pulse: Pulse): void {
  const { people, found } = sim
  const { position, radius, kind } = pulse
  const isFresh = pulse.step === sim.now
  const isNoise = isFresh && kind !== 'attract' && kind !== 'avoid'
  const reach = isNoise ? radius * EARSHOT : radius
  const axisX = cos((pulse.direction * Math.PI) / 180)
  const axisY = sin((pulse.direction * Math.PI) / 180)
  const leastCosine = cosineOfHalf(pulse.angle)
  const count = sim.walking.near(position.x, position.y, reach, found)
  for (let i = 0; i < count; i++) {
    const id = found[i]
    const dx = people.x[id] - position.x
    const dy = people.y[id] - position.y
    const distance = Math.sqrt(dx * dx + dy * dy)
    if (people.role[id] === Role.Guard) {
      if (isNoise && sim.senses.hears(id, position.x, position.y, reach))
        urge(sim, id, Urge.Investigate, pulse)
    } else if (people.role[id] !== Role.Player && distance <= radius) {
      if (dx * axisX + dy * axisY >= distance * leastCosine) affect(sim, id, pulse)
    }
  }
}

function affect(sim: Simulation, id: number, pulse: Pulse): void {
  const { people } = sim
  const { fear } = people
  const { kind } = pulse
  if (kind === 'attract' || kind === 'avoid') {
    if (people.mood[id] <= (kind === 'avoid' ? Mood.Alert : Mood.Calm)) urge(sim, id, URGES[kind], pulse)
    return
  }
  if (kind === 'prone') urge(sim, id, Urge.Prone, pulse)
  if (kind === 'scare') fear[id] = 1
  else if (pulse.step === sim.now) fear[id] = Math.min(1, fear[id] + startleOf(sim, id))
  else fear[id] = Math.max(fear[id], STARTLE)
  people.sourceX[id] = pulse.position.x
  people.sourceY[id] = pulse.position.y
  followFear(sim, id)
}

function urge(sim: Simulation, id: number, kind: number, pulse: Pulse): void {
  const { people } = sim
  if (kind < people.urge[id]) return
  const isNew = kind !== people.urge[id]
  const end = pulse.step + Math.max(HZ, Math.ceil(pulse.seconds * HZ))
  const until = Math.min(end, sim.now + (kind === Urge.Attract ? INTEREST : AFTERMATH) * HZ)
  people.urge[id] = kind
  people.urgeUntil[id] = isNew ? until : Math.max(until, people.urgeUntil[id])
  people.sourceX[id] = pulse.position.x
  people.sourceY[id] = pulse.position.y
  people.sourceRadius[id] = pulse.radius
  if (isNew) sim.wake(id)
}

const startleOf = (sim: Simulation, id: number) => STARTLE * (1.3 - 0.6 * sim.people.nerve[id])

/** Brings someone's mood into line with their fear. Whoever grows more afraid acts on it at once. */
function followFear(sim: Simulation, id: number): void {
  const { fear, mood, urge } = sim.people
  const before = mood[id]
  mood[id] = fear[id] >= SCARED ? Mood.Scared : fear[id] >= ALERT ? Mood.Alert : Mood.Calm
  if (mood[id] <= before) return
  if (urge[id] === Urge.Attract) urge[id] = Urge.None
  sim.wake(id)
}

/** Everyone has a turn once a second, in any tier: urges run out, and fear fades and spreads. */
export function updateMoods(sim: Simulation): void {
  const { fear, nerve, mood, urge, urgeUntil } = sim.people
  const { now } = sim
  const { idLimit } = sim.ledger
  for (let id = now % HZ; id < idLimit; id += HZ) {
    if (urge[id] !== Urge.None && now > urgeUntil[id]) urge[id] = Urge.None
    if (fear[id] === 0) continue
    fear[id] = Math.max(0, fear[id] - DECAY * (0.6 + 0.8 * nerve[id]))
    followFear(sim, id)
    if (mood[id] === Mood.Scared) spreadFear(sim, id)
  }
}

function spreadFear(sim: Simulation, from: number): void {
  const { people, found } = sim
  const { fear, role, sourceX, sourceY } = people
  const most = fear[from] * PASSED_ON
  for (let i = sim.walking.near(people.x[from], people.y[from], CONTAGION, found) - 1; i >= 0; i--) {
    const id = found[i]
    if (fear[id] >= most || role[id] >= Role.Guard || !sim.hasClearLine(from, id)) continue
    fear[id] = Math.min(most, fear[id] + startleOf(sim, id))
    sourceX[id] = sourceX[from]
    sourceY[id] = sourceY[from]
    followFear(sim, id)
  }
}
