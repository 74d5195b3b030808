import type { BehaviorSystem, Tree } from 'bt-ecs'
import { createRandom, hash32 } from '../math/index.ts'
import { PatchRouter } from '../routes/create-router.ts'
import { createSenses } from '../senses/index.ts'
import { createWalking } from '../walking/index.ts'
import { Bodies } from './bodies/bodies.ts'
import { Positions } from './bodies/positions.ts'
import { Rows } from './bodies/rows.ts'
import { Gate } from './gate.ts'
import { Groups } from './groups/groups.ts'
import { InputKinds } from './inputs/input-kinds.ts'
import { ScheduledInputs } from './inputs/scheduled-inputs.ts'
import { Members } from './members.ts'
import { ModuleSet } from './module-set.ts'
import { Barriers } from './moving/barriers.ts'
import { Detail } from './moving/detail.ts'
import { Moves } from './moving/moves.ts'
import { Steering } from './moving/steering.ts'
import { Doors } from './obstacles/doors.ts'
import { Obstacles } from './obstacles/obstacles.ts'
import type { Settings } from './options.ts'
import type { GamePoint } from './space.ts'

/** Makes the parts of a crowd, and hands each the others that it needs. Only saving and stepping see them all. */
export function createParts(settings: Settings, ai: BehaviorSystem) {
  const { map, space, hz, capacity, threads, tiers } = settings
  const { mask } = ai.entities
  const router = new PatchRouter(map, settings.routes, settings.kinds)
  const walking = createWalking(map, {
    stepSeconds: 1 / hz,
    capacity: capacity + 1,
    threads,
    allowsPush: (row, to): boolean => barriers.allowsPush(row, to),
  })
  const senses = createSenses(map, walking, settings.sight)
  const rows = new Rows(mask, (length) => {
    bodies.found = new Int32Array(length)
    positions.reserve(length)
    steering.reserve(length)
    router.reserve(length)
    modules.onNewColumns()
  })
  const bodies = new Bodies(rows, map, walking, router)
  const positions = new Positions(settings, { space, rows, bodies, mask })
  const modules = new ModuleSet()
  const moving = { map, bodies, walking, router, ai }
  const moves = new Moves(moving)
  const steering = new Steering(moving, moves, (followers, count) => modules.steer(followers, count))
  const barriers = new Barriers(moving)
  const detail = new Detail(moving, tiers)
  const shared = { ...moving, space, rows, positions, moves, barriers, modules, detail }
  const kinds = new InputKinds()
  const seed = hash32(settings.seed | 0, Math.floor(settings.seed / 0x1_0000_0000))
  return {
    ...shared,
    settings,
    gate: new Gate(ai),
    senses,
    steering,
    kinds,
    obstacles: new Obstacles(shared),
    doors: new Doors(map),
    groups: new Groups(shared),
    members: new Members(shared),
    scheduled: new ScheduledInputs(kinds, bodies, ai.entities),
    trees: new Map<string, Tree>(),
    /** The crowd's own random stream and its seed. Each tree has a stream for each agent besides. */
    random: createRandom(seed),
    seed,
    /** How many of the stages after the trees the step under way has done. */
    stagesDone: 0,
    focus: [] as readonly GamePoint[],
    /** Tells this crowd's snapshots, whose entities it can recognise, from those of another. No run depends on it. */
    identity: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER) + 1,
  }
}

export type Parts = ReturnType<typeof createParts>
