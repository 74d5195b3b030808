import { AgentError } from 'bt-ecs'
import * as v from 'valibot'
import { cos, hash32, sin } from '../../math/index.ts'
import { cosineOfHalf } from '../../senses/index.ts'
import {
  type Columns,
  type CrowdModule,
  type CrowdSystem,
  checks,
  type ModuleHooks,
  missingModule,
  type SavedModule,
} from '../../system/index.ts'
import { Stance } from '../../walking/index.ts'
import { metresOf } from '../basics/index.ts'
import { type MoodOptions, type MoodSettings, readOptions } from './options.ts'
import { Mood, type Pulse, type PulseInput, type PulseKind, pulseFields, STOCK_PULSES } from './pulses.ts'

const COLUMNS = {
  /** A `Mood`, which follows `fear`. */
  mood: Uint8Array,
  fear: Float32Array,
  /** From 0 to 1. The higher, the slower to take fright and the quicker to calm down. */
  nerve: Float32Array,
  /** What a pulse has left someone wanting to do, as in `urges`, and the step at which that runs out. */
  urge: Uint8Array,
  urgeUntil: Int32Array,
  /** In metres: where the urge or the fear came from, and how far it reached. */
  sourceX: Float32Array,
  sourceY: Float32Array,
  sourceRadius: Float32Array,
  /** 1 for someone distant who has yet to be woken after a great pulse. */
  unwoken: Uint8Array,
}

/** The urge of someone with none, and of a guard who has heard a noise. Those of the stock pulses lie between. */
export const NO_URGE = 0
export const NOISE = 4
/** Seconds that an urge lasts once someone is out of its pulse, by default. */
const AFTERMATH = 5
/** A pulse that reaches more than so many wakes the distant over some steps, in runs of rows. */
const GREAT_PULSE = 2000
const WAKING_STEPS = 4
const WAKING_RUN = 256

/** Fear, and the pulses that cause it and other urges. */
export class Moods implements ModuleHooks {
  readonly columns: Columns<typeof COLUMNS>
  /** The pulses that are still at work. */
  pulses: Pulse[] = []
  /** The number that each kind of pulse leaves in the column `urge`. */
  readonly urges: Readonly<Record<string, number>>
  readonly inputs
  readonly #crowd: CrowdSystem
  readonly #settings: MoodSettings
  readonly #kinds: Readonly<Record<string, PulseKind>>
  /** The kind of pulse behind each urge. */
  readonly #kindOfUrge: readonly PulseKind[]
  readonly #contagion: number
  /** Whether the pulse in hand is a great one, and for how many more steps anyone may be `unwoken`. */
  #isGreat = false
  #wakingSteps = 0

  constructor(crowd: CrowdSystem, columns: Moods['columns'], settings: MoodSettings) {
    this.#crowd = crowd
    this.columns = columns
    this.#settings = settings
    this.#contagion = metresOf(crowd.space, settings.contagion, 2.5)
    this.#kinds = { ...STOCK_PULSES, ...settings.pulses }
    const entries = Object.entries(this.#kinds)
    this.urges = Object.fromEntries(entries.map(([name], i) => [name, i + 1 < NOISE ? i + 1 : i + 2]))
    this.#kindOfUrge = [{}, ...entries.map(([, kind]) => kind)].toSpliced(NOISE, 0, { priority: Infinity })
    this.inputs = {
      pulse: {
        check: checks.input(pulseFields(Object.keys(settings.pulses))),
        apply: (input: PulseInput<string>) => this.#addPulse(input),
      },
    }
  }

  moodOf(eid: number): Mood {
    return this.columns.mood[this.#crowd.bodies.rowOf(eid)] as Mood
  }

  fearOf(eid: number): number {
    return this.columns.fear[this.#crowd.bodies.rowOf(eid)]
  }

  onAdd(_: number, row: number): void {
    this.columns.nerve[row] = (hash32(this.#crowd.bodies.columns.serial[row], 1) >>> 8) / 2 ** 24
  }

  beforeTrees(): void {
    this.#takeTurns()
    this.#firePulses()
    if (this.#wakingSteps > 0) this.#wakeShare()
  }

  save(): Pulse[] {
    return this.pulses
  }

  check({ data, columns }: SavedModule): void {
    const fields = { ...pulseFields(Object.keys(this.#kinds)), step: checks.whole(-1, checks.MAX_STEPS) }
    checks.check(checks.listOf(v.required(checks.part(fields))), data, 'pulses')
    checks.checkBelow(columns.urge, 'urge', this.#kindOfUrge.length)
    checks.checkNumbers(columns, ['sourceX', 'sourceY', 'sourceRadius'])
  }

  load({ data }: SavedModule): void {
    this.pulses = data as Pulse[]
    this.#wakingSteps = WAKING_STEPS
  }

  #addPulse(input: PulseInput<string>): void {
    const { type, kind, position, radius = this.#crowd.space.units(15), angle = 360, direction = 0 } = input
    const seconds = input.seconds ?? this.#kinds[kind].seconds ?? 0
    this.pulses.push({ type, kind, position, radius, angle, direction, seconds, step: -1 })
  }

  /** A pulse strikes in its first step, and once a second after that for as long as it lasts. */
  #firePulses(): void {
    const { pulses } = this
    const { steps, ai } = this.#crowd
    let kept = 0
    for (let i = 0; i < pulses.length; i++) {
      const pulse = pulses[i]
      if (pulse.step < 0) pulse.step = steps
      const age = steps - pulse.step
      if (age % ai.hz === 0) this.#strike(pulse)
      if (age + 1 < pulse.seconds * ai.hz) pulses[kept++] = pulse
    }
    if (kept < pulses.length) pulses.length = kept
  }

  #strike(pulse: Pulse): void {
    const crowd = this.#crowd
    const { bodies, space, senses } = crowd
    const { walkers, found } = bodies
    const kind = this.#kinds[pulse.kind]
    const { x, y } = space.toMap(pulse.position)
    const radius = space.metres(pulse.radius)
    const isNoise = pulse.step === crowd.steps && kind.isLoud
    const reach = isNoise ? radius * this.#settings.earshot : radius
    const axisX = cos((pulse.direction * Math.PI) / 180)
    const axisY = sin((pulse.direction * Math.PI) / 180)
    const leastCosine = cosineOfHalf(pulse.angle)
    // The game's own effect comes last, since it may remove people or make queries.
    const struck: number[] | undefined = kind.strike && []
    const count = crowd.walking.near(x, y, reach, found)
    this.#isGreat = count > GREAT_PULSE
    for (let i = 0; i < count; i++) {
      const row = found[i]
      const dx = walkers.x[row] - x
      const dy = walkers.y[row] - y
      const distance = Math.sqrt(dx * dx + dy * dy)
      if (this.#settings.isGuard?.(bodies.columns.entity[row])) {
        if (isNoise && senses.hears(row, x, y, reach)) this.#urge(row, NOISE, pulse)
      } else if (
        distance <= radius &&
        dx * axisX + dy * axisY >= distance * leastCosine &&
        this.#feels(row)
      ) {
        this.#affect(row, pulse, kind)
        struck?.push(bodies.columns.entity[row])
      }
    }
    this.#isGreat = false
    if (struck) for (const eid of struck) if (crowd.has(eid)) this.#callStrike(eid, pulse)
  }

  /** An error waits for the next step. Raised now, it would have this one begin again, and the pulse with it. */
  #callStrike(eid: number, pulse: Pulse): void {
    try {
      this.#kinds[pulse.kind].strike?.(eid, pulse, this.#crowd)
    } catch (error) {
      this.#crowd.members.errors.push(new AgentError(eid, 'the crowd', `pulse ${pulse.kind}`, error))
    }
  }

  #feels(row: number): boolean {
    const { entity, stance } = this.#crowd.bodies.columns
    return this.#settings.feels?.(entity[row]) ?? stance[row] !== Stance.Player
  }

  #affect(row: number, pulse: Pulse, kind: PulseKind): void {
    const { fear, mood } = this.columns
    if (kind.priority !== undefined && mood[row] <= (kind.heededUpTo ?? Mood.Scared))
      this.#urge(row, this.urges[pulse.kind], pulse)
    if (!kind.fear) return
    if (kind.fear === 'panic') fear[row] = 1
    else if (pulse.step === this.#crowd.steps) fear[row] = Math.min(1, fear[row] + this.#startleOf(row))
    else fear[row] = Math.max(fear[row], this.#settings.startle)
    this.#noteSource(row, pulse)
    this.#followFear(row)
  }

  #urge(row: number, wanted: number, pulse: Pulse): void {
    const { urge, urgeUntil, sourceRadius } = this.columns
    const { steps, ai, space } = this.#crowd
    const { priority = 0, lingers = AFTERMATH } = this.#kindOfUrge[wanted]
    if (priority < (this.#kindOfUrge[urge[row]].priority ?? 0)) return
    const isNew = wanted !== urge[row]
    const end = pulse.step + Math.max(ai.hz, Math.ceil(pulse.seconds * ai.hz))
    const until = Math.min(end, steps + Math.ceil(lingers * ai.hz), checks.MAX_STEPS)
    urge[row] = wanted
    urgeUntil[row] = isNew ? until : Math.max(until, urgeUntil[row])
    this.#noteSource(row, pulse)
    sourceRadius[row] = space.metres(pulse.radius)
    if (isNew) this.#wake(row)
  }

  #noteSource(row: number, pulse: Pulse): void {
    const source = this.#crowd.space.toMap(pulse.position)
    this.columns.sourceX[row] = source.x
    this.columns.sourceY[row] = source.y
  }

  #startleOf(row: number): number {
    return this.#settings.startle * (1.3 - 0.6 * this.columns.nerve[row])
  }

  /** Brings someone's mood into line with their fear. Whoever grows more afraid acts on it at once. */
  #followFear(row: number): void {
    const { fear, mood, urge } = this.columns
    const { scaredAt, alertAt } = this.#settings
    const before = mood[row]
    mood[row] =
      fear[row] === 0 || fear[row] < alertAt ? Mood.Calm : fear[row] >= scaredAt ? Mood.Scared : Mood.Alert
    if (mood[row] <= before) return
    if (this.#kindOfUrge[urge[row]].heededUpTo === Mood.Calm) urge[row] = NO_URGE
    this.#wake(row)
  }

  #wake(row: number): void {
    const { bodies, moves, ai } = this.#crowd
    if (this.#isGreat && bodies.walkers.period[row] > 1) {
      this.columns.unwoken[row] = 1
      this.#wakingSteps = WAKING_STEPS
      // A tree whose turn comes first has to see the change, just as one that was not asleep would.
      if (ai.has(bodies.columns.entity[row])) ai.endSleep(bodies.columns.entity[row])
    } else moves.wake(row)
  }

  #wakeShare(): void {
    const { unwoken } = this.columns
    const { steps, bodies, moves } = this.#crowd
    this.#wakingSteps--
    for (let run = steps % WAKING_STEPS; run * WAKING_RUN < bodies.limit; run += WAKING_STEPS)
      for (let row = run * WAKING_RUN, end = Math.min(row + WAKING_RUN, bodies.limit); row < end; row++) {
        if (unwoken[row] === 0) continue
        unwoken[row] = 0
        moves.wake(row)
      }
  }

  /** Everyone has a turn once a second, in any tier: urges run out, and fear fades and spreads. */
  #takeTurns(): void {
    const { fear, nerve, mood, urge, urgeUntil, unwoken } = this.columns
    const { steps, bodies } = this.#crowd
    const { hz } = this.#crowd.ai
    for (let row = steps % hz, { limit } = bodies; row < limit; row += hz) {
      if (urge[row] !== NO_URGE && steps > urgeUntil[row] && unwoken[row] === 0) urge[row] = NO_URGE
      if (fear[row] === 0) continue
      fear[row] = Math.max(0, fear[row] - this.#settings.decay * (0.6 + 0.8 * nerve[row]))
      this.#followFear(row)
      if (mood[row] === Mood.Scared) this.#spreadFear(row)
    }
  }

  #spreadFear(from: number): void {
    const { bodies } = this.#crowd
    const { fear, sourceX, sourceY } = this.columns
    const most = fear[from] * this.#settings.passedOn
    for (let i = bodies.near(from, this.#contagion) - 1; i >= 0; i--) {
      const row = bodies.found[i]
      if (fear[row] >= most || this.#settings.isGuard?.(bodies.columns.entity[row])) continue
      if (!this.#feels(row) || !bodies.hasClearLine(from, row)) continue
      fear[row] = Math.min(most, fear[row] + this.#startleOf(row))
      sourceX[row] = sourceX[from]
      sourceY[row] = sourceY[from]
      this.#followFear(row)
    }
  }
}

/** The module of fear and pulses. It takes the input `pulse`. */
export function moods(options: MoodOptions = {}): CrowdModule<Moods, typeof COLUMNS> {
  const settings = readOptions(options)
  return {
    name: 'moods',
    columns: COLUMNS,
    settings,
    start: (crowd, columns) => new Moods(crowd, columns, settings),
  }
}

/** A crowd's `moods` module. It throws if the crowd has none. */
export const moodsOf = (crowd: Pick<CrowdSystem, 'modules'>): Moods =>
  (crowd.modules.moods ?? missingModule('moods')) as Moods
