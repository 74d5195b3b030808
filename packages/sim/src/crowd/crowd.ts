import type { Tree } from 'bt-ecs'
import type { CellMap } from '../map/index.ts'
import {
  activities,
  companions,
  entrances,
  exits,
  guards,
  moods,
  moodsOf,
  type PulseInput,
  places,
  possession,
} from '../modules/index.ts'
import {
  type AnyInput,
  type CrowdModule,
  CrowdSystem,
  crowdOf,
  type Recorder,
  type Recording,
  type RecordOptions,
  type ReplayOptions,
  recorderOf,
} from '../system/index.ts'
import type { Input, OwnInput, SpawnInput } from './inputs.ts'
import type { CrowdOptions } from './options.ts'
import { people } from './people.ts'
import { peopleColumnsOf, Role } from './roles.ts'
import { populate } from './spawning.ts'
import { fromVersion1 } from './version-1.ts'
import { type People, type PersonComponent, personOf, type Tally, tallyOf } from './views.ts'

const NEWCOMERS: SpawnInput = { type: 'spawn', together: 1 }

/** Every stock module, each told who is who by the people's roles. */
function stockModules(world: object, options: CrowdOptions): CrowdModule[] {
  const roleOf = (eid: number) => {
    const crowd = crowdOf(world)
    return peopleColumnsOf(crowd).role[crowd.bodies.rowOf(eid)]
  }
  const onChange = (eid: number, isPossessed: boolean) => {
    const crowd = crowdOf(world)
    peopleColumnsOf(crowd).role[crowd.bodies.rowOf(eid)] = isPossessed ? Role.Npc : Role.Civilian
  }
  return [
    people(),
    activities(),
    entrances({
      enter: (points, crowd) =>
        populate(
          crowd,
          points.map((point) => ({ ...crowd.space.toMap(point) })),
          NEWCOMERS,
        ),
    }),
    possession({ ...options.possession, isCandidate: (eid) => roleOf(eid) === Role.Civilian, onChange }),
    moods({ ...options.moods, isGuard: (eid) => roleOf(eid) === Role.Guard }),
    places(options.places),
    companions(options.companions),
    exits(options.exits),
    guards(),
  ]
}

/** The crowd system with every stock module, and people of its own. Make one with `createCrowd`. */
export class Crowd<W extends object = object> extends CrowdSystem<W> {
  /** Everyone's state, in columns by id. A person's id is the row of their body. */
  readonly people: People
  /** The component that every person's entity has. */
  readonly Person: PersonComponent
  readonly tally: Tally

  constructor(world: W, options: CrowdOptions & { readonly map: CellMap }) {
    super(world, {
      ...options,
      fromVersion1,
      modules: [...stockModules(world, options), ...(options.modules ?? [])],
    })
    const system = this as unknown as CrowdSystem
    this.people = this.module(people()).view as People
    this.Person = personOf(system)
    this.tally = tallyOf(system)
    if (options.capacity) this.ai.reserve(this.trees.get('civilian') as Tree<W>, options.capacity)
  }

  /** Ids count from 1, and all are below this. Those of people who have gone are used again. */
  get idLimit(): number {
    return this.bodies.limit
  }

  /** The pulses that are still at work. */
  get pulses(): readonly Required<PulseInput>[] {
    return moodsOf(this).pulses as Required<PulseInput>[]
  }

  /** Short for `recorderOf(crowd)`. */
  get recorder(): Recorder<W> {
    return recorderOf(this)
  }

  /** Whether steps are still playing a recording. */
  get isReplaying(): boolean {
    return this.recorder.isReplaying
  }

  /** Short for the recorder's `record`. */
  record(about?: unknown, options?: RecordOptions): Recording {
    return this.recorder.record(about, options)
  }

  /** Ends the recording, which stays usable. */
  stopRecording(): void {
    if (this.recorder.isRecording) this.recorder.stop()
  }

  /** Short for the recorder's `replay`. */
  replay(recording: Recording, step?: number, options?: ReplayOptions<W>): void {
    this.recorder.replay(recording, step, options)
  }

  /** Makes a change that is given as data. Returns the ids of anyone spawned. A bad one throws and changes nothing. */
  override apply<Type extends string = never>(input: Input | OwnInput<Type>): number[]
  override apply(input: AnyInput): number[] {
    return (super.apply(input) as number[] | undefined) ?? []
  }

  /** Short for applying a `spawn` input. */
  spawn(people: Omit<SpawnInput, 'type'> = {}): number[] {
    return this.apply({ ...people, type: 'spawn' })
  }

  /** Short for applying a `pulse` input. */
  pulse(pulse: Omit<PulseInput<PulseInput['kind'] | (string & {})>, 'type'>): void {
    this.apply({ ...pulse, type: 'pulse' })
  }
}
