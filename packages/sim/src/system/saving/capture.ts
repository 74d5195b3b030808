import type { CellMap } from '../../map/index.ts'
import { hash32 } from '../../math/index.ts'
import type { Columns } from '../bodies/columns.ts'
import type { Parts } from '../parts.ts'

/** What must be the same for a run to go on as it would have. */
export function rulesOf({ settings, senses, space, router }: Parts) {
  const { hz, tiers, routes } = settings
  const { unitsPerMetre, left, top, up } = space
  return {
    hz,
    space: { unitsPerMetre, left, top, up },
    tiers: tiers.map(({ within, every }) => ({ within, every })),
    sight: { range: senses.range, angle: senses.angle },
    kinds: router.kinds,
    routes: Object.fromEntries(Object.entries(routes).sort()),
  }
}

/** Stands for a map's spawns, exits, places, patrols and doors, whatever the order of their fields. */
export function fingerprintOfFeatures({ features }: CellMap): number {
  const inOrder = (_: string, value: unknown) =>
    typeof value === 'object' && value
      ? Object.keys(value)
          .sort()
          .map((key) => value[key as never])
      : value
  const text = JSON.stringify(features, inOrder)
  let hash = 0
  for (let i = 0; i < text.length; i++) hash = hash32(hash, text.charCodeAt(i))
  return hash
}

/** The whole crowd as data. Some of it is the crowd's own, so write it out at once. */
export function capture(parts: Parts) {
  const { rows, ai, bodies } = parts
  const used = <T extends Columns>(table: T) =>
    Object.fromEntries(
      Object.entries(table).map(([name, column]) => [name, column.subarray(0, rows.limit)]),
    ) as T
  const { entity, origin } = rows.columns
  // Tracked entities can be told from later ones with the same id. The crowd's own have their origin for that.
  let embodied = 0
  for (let row = 1; row < rows.limit; row++) {
    if (entity[row] !== 0 && origin[row] === 0) ai.entities.track(entity[row])
    if (ai.has(entity[row])) embodied++
  }
  if (embodied < ai.size) for (const eid of ai.agents()) if (rows.of(eid) === 0) ai.entities.track(eid)
  const obstacles = parts.obstacles.save()
  for (const obstacle of obstacles) ai.entities.track(obstacle.entity)
  return {
    identity: parts.identity,
    generations: ai.entities.generations(),
    rules: rulesOf(parts),
    trees: [...parts.trees.keys()],
    features: fingerprintOfFeatures(parts.map),
    map: parts.map.save(),
    walking: parts.walking.save(),
    router: parts.router.save(),
    ai: ai.snapshot(),
    seed: parts.seed,
    drawn: parts.random.drawn,
    stagesDone: parts.stagesDone,
    focus: parts.focus,
    agenda: parts.scheduled.save(),
    bodies: {
      limit: rows.limit,
      free: rows.free,
      added: rows.added,
      players: bodies.players,
      failed: parts.moves.failed,
      columns: used(rows.columns),
    },
    obstacles,
    doors: { added: parts.doors.added, removed: parts.doors.removed },
    groups: parts.groups.list,
    positions: parts.positions.save(),
    modules: parts.modules.list.map(({ name, settings, columns, hooks }) => ({
      name,
      settings,
      columns: used(columns),
      data: hooks.save?.(),
    })),
  }
}

export type Saved = ReturnType<typeof capture>
