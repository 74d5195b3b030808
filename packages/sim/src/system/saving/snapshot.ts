import { addComponent, removeComponent, removeEntity } from 'bitecs'
import {
  type ArchiveFormat,
  type EntityMap,
  readArchive,
  SnapshotError,
  type Tree,
  writeArchive,
} from 'bt-ecs'
import { createRandom } from '../../math/index.ts'
import type { SavedModule } from '../module.ts'
import type { Parts } from '../parts.ts'
import { capture, type Saved } from './capture.ts'
import { checkContents, checkFits, checkOutline, misfit } from './check-snapshot.ts'
import { EntityMatch, type Substitute } from './entity-match.ts'
import { refusing } from './reading.ts'

const SNAPSHOT: ArchiveFormat = { name: 'crowd snapshot', magic: 'BTCS', version: 2 }

/** How `crowd.restore` finds the saved entities and trees. */
export interface CrowdRestoreOptions<W = object> {
  /** Saved entity ids to current ones, as bitECS's snapshot deserializer returns. Default: ids are the same. */
  readonly entities?: EntityMap
  /** The trees that the saved agents run, if the crowd has not met them yet. They may have been edited. */
  readonly trees?: readonly Tree<W>[]
}

/** What a replay adds to those. */
export interface ReplayingOptions extends CrowdRestoreOptions {
  /** The step that the snapshot has to be of. */
  readonly step?: number
  readonly substitute?: Substitute
}

export const snapshot = (parts: Parts): Uint8Array => writeArchive(SNAPSHOT, capture(parts))

function open(parts: Parts, bytes: Uint8Array | ArrayBuffer, { step, trees = [] }: ReplayingOptions): Saved {
  const { version, data } = readArchive(SNAPSHOT, bytes)
  const {
    fromVersion1 = () => misfit('by an earlier release of createCrowd, so restore it into a crowd from that'),
  } = parts.settings
  const saved = version === 1 ? fromVersion1(data, parts as never) : data
  checkOutline(saved)
  checkFits(
    parts,
    saved,
    trees.map(({ name }) => name),
  )
  checkContents(parts, saved)
  if (step !== undefined && step !== saved.walking.steps)
    throw new SnapshotError(
      `the recording begins at step ${step}, but its snapshot at ${saved.walking.steps}`,
    )
  return saved
}

function savedModules({ modules }: Parts, saved: Saved, entities: EntityMatch): SavedModule[] {
  const hasBody = (row: number) => (saved.bodies.columns.entity[row] ?? 0) !== 0
  return modules.list.map(({ name }) => {
    const { data, columns } = saved.modules.find((each) => each.name === name) as Saved['modules'][number]
    return { data, columns, hasBody, entities: { get: entities.get } }
  })
}

/** The map and the walking system check themselves as they load, so they come first. */
function loadGround({ map, walking, obstacles, doors }: Parts, saved: Saved): void {
  const load = (ground: Pick<Saved, 'map' | 'obstacles' | 'doors'>) => {
    map.load(ground.map)
    obstacles.load(ground.obstacles)
    doors.load(ground.doors.added, ground.doors.removed)
  }
  const before = {
    map: map.save(),
    obstacles: obstacles.save(),
    doors: { added: doors.added, removed: doors.removed },
  }
  load(saved)
  try {
    walking.load(saved.walking)
  } catch (error) {
    load(before)
    throw error
  }
}

function loadBodies(parts: Parts, saved: Saved, match: EntityMatch, modules: readonly SavedModule[]): void {
  const { rows, moves, bodies } = parts
  const { limit, free, added, players, failed, columns } = saved.bodies
  rows.reserve(limit)
  parts.router.load(saved.router)
  Object.assign(rows, { limit, free, added })
  rows.load(rows.columns, columns)
  for (const [i, module] of parts.modules.list.entries()) rows.load(module.columns, modules[i].columns)
  rows.Body.row.fill(0)
  for (let row = 1; row < limit; row++) if (match.byRow[row] !== 0) rows.link(row, match.byRow[row])
  bodies.players = players
  Object.assign(moves.failed, failed)
  moves.recount()
  parts.positions.load(saved.positions)
  for (const { entity, written } of saved.obstacles) parts.positions.write(entity, written)
  parts.groups.list = saved.groups
  parts.seed = saved.seed
  parts.random = createRandom(saved.seed)
  parts.random.drawn = saved.drawn
  parts.stagesDone = saved.stagesDone
  parts.focus = saved.focus
  parts.scheduled.load(saved.agenda, match.get)
  parts.members.errors.length = 0
  parts.modules.onNewColumns()
}

/** Brings the bitECS world into line. The game's observers run here, when everything is in place. */
function updateWorld({ rows, ai }: Parts, former: { entity: Int32Array; origin: Int32Array }): void {
  for (const [row, eid] of former.entity.entries()) {
    if (eid === 0 || rows.of(eid) !== 0 || !ai.entities.has(eid)) continue
    if (former.origin[row] !== 0) removeEntity(ai.world, eid)
    else removeComponent(ai.world, eid, rows.Body)
  }
  for (let row = 1; row < rows.limit; row++) {
    const eid = rows.columns.entity[row]
    if (eid !== 0 && eid !== former.entity[row]) addComponent(ai.world, eid, rows.Body)
  }
}

/** Returns to a snapshot. One that is refused changes nothing. */
export function restore(parts: Parts, bytes: Uint8Array | ArrayBuffer, options: ReplayingOptions): void {
  const { ai, rows } = parts
  const saved = refusing(SNAPSHOT.name, () => open(parts, bytes, options))
  const match = new EntityMatch(parts, saved, options.entities, options.substitute)
  const modules = savedModules(parts, saved, match)
  const given = options.trees ?? []
  const others = [...parts.trees.values()].filter(({ name }) => given.every((tree) => tree.name !== name))
  const former = { entity: rows.columns.entity, origin: rows.columns.origin }
  const formerObstacles = parts.obstacles.save()
  let isLoaded = false
  const moduleErrors: unknown[] = []
  const onAccepted = () => {
    refusing(SNAPSHOT.name, () => {
      for (const [i, { hooks }] of parts.modules.list.entries()) hooks.check?.(modules[i])
      loadGround(parts, saved)
    })
    isLoaded = true
    loadBodies(parts, saved, match, modules)
    for (const tree of given) if (saved.trees.includes(tree.name)) parts.trees.set(tree.name, tree)
    // The trees have to follow the bodies, whatever a game's module throws.
    for (const [i, { hooks }] of parts.modules.list.entries())
      try {
        hooks.load?.(modules[i])
      } catch (error) {
        moduleErrors.push(error)
      }
  }
  try {
    match.matchBodies()
    for (const obstacle of saved.obstacles) obstacle.entity = match.matchObstacle(obstacle.entity)
    ai.restore(saved.ai, { trees: [...given, ...others], entities: match, onAccepted })
  } finally {
    if (isLoaded) {
      updateWorld(parts, former)
      parts.obstacles.updateWorld(formerObstacles)
    } else match.undo()
  }
  if (moduleErrors.length > 0) throw moduleErrors[0]
}
