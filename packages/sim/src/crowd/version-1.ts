import type { CellMap } from '../map/index.ts'
import { migrate } from '../routes/router-state.ts'
import { type Columns, UNKNOWN_ORIGIN } from '../system/bodies/columns.ts'
import { PACES } from '../system/moving/moves.ts'
import type { Parts } from '../system/parts.ts'
import { fingerprintOfFeatures, rulesOf, type Saved } from '../system/saving/capture.ts'
import { misfit } from '../system/saving/check-snapshot.ts'
import { Stance } from '../walking/index.ts'
import { Role } from './roles.ts'

/** A snapshot of format 1, in which one set of columns and one ledger held what the stock modules now do. */
interface Version1 extends Pick<Saved, 'trees' | 'map' | 'walking' | 'router' | 'ai' | 'seed' | 'drawn'> {
  readonly rules: { readonly possession: object }
  readonly people: Columns
  readonly entities: Int32Array
  readonly x: Float32Array
  readonly y: Float32Array
  readonly ledger: Pick<Saved, 'focus' | 'agenda'> & {
    readonly tally: Record<'spawned' | 'arrived' | 'left' | 'unreachable' | 'blocked', number>
    readonly idLimit: number
    readonly freeIds: number[]
    readonly players: number[]
    readonly possessed: readonly { readonly id: number; readonly held: boolean }[]
    readonly pulses: unknown
    readonly admission: unknown
  }
}

/** The format had no fingerprint of the features, but its router knew the exits. */
function checkExits({ features }: CellMap, { router }: Version1): void {
  const areas = router.areas.flat()
  const isKnown = (exit: (typeof areas)[number]) =>
    areas.some(
      ({ x, y, width, height }) =>
        x === exit.x && y === exit.y && width === exit.width && height === exit.height,
    )
  if (!features.exits.every(isKnown)) misfit('on another map: its exits differ')
}

/** The format kept only the speed that a move wanted. */
function pacesOf({ people, walking }: Version1): Uint8Array {
  const { wantSpeed } = walking.walkers
  const paceOf = (speed: number, id: number) =>
    PACES.findIndex((pace) => Math.fround(speed * pace) === wantSpeed[id])
  return Uint8Array.from(people.speed, (speed, id) => Math.max(paceOf(speed, id), 0))
}

function dataOfModules({ ledger, people, trees }: Version1): Record<string, unknown> {
  return {
    people: undefined,
    activities: undefined,
    entrances: ledger.admission,
    possession: ledger.possessed.map(({ id, held }) => ({
      row: id,
      held,
      own: trees[people.tree[id]],
      standIn: 'npc',
    })),
    moods: ledger.pulses,
    places: [],
    companions: undefined,
    exits: { left: ledger.tally.left, arrived: ledger.tally.arrived },
    guards: undefined,
  }
}

/** Brings a snapshot of format 1 into today's. What it has no word for is taken from the crowd that restores it. */
export function fromVersion1(data: unknown, parts: Parts): Saved {
  const old = data as Version1
  const { people, ledger, entities } = old
  const { possession, ...rules } = old.rules
  if (old.map.fingerprint === parts.map.save().fingerprint) checkExits(parts.map, old)
  const flags = (isSet: (role: number) => boolean, value: number) =>
    Uint8Array.from(people.role, (role) => (isSet(role) ? value : 0))
  const settingsOf = (name: string) => parts.modules.list.find((module) => module.name === name)?.settings
  return {
    ...old,
    router: migrate(old.router),
    identity: 0,
    generations: new Int32Array(0),
    rules: {
      ...rulesOf(parts),
      ...rules,
      hz: 10,
      space: { unitsPerMetre: 1, left: 0, top: 0, up: undefined },
    },
    features: fingerprintOfFeatures(parts.map),
    obstacles: [],
    doors: { added: [], removed: [] },
    groups: [],
    stagesDone: 0,
    focus: ledger.focus,
    agenda: ledger.agenda.toReversed(),
    bodies: {
      limit: ledger.idLimit,
      free: ledger.freeIds,
      added: ledger.tally.spawned,
      players: ledger.players,
      failed: { unreachable: ledger.tally.unreachable, blocked: ledger.tally.blocked },
      columns: {
        ...people,
        entity: entities,
        origin: entities.map((eid) => (eid === 0 ? 0 : UNKNOWN_ORIGIN)),
        pinned: flags((role) => role === Role.Npc, 1),
        stance: flags((role) => role === Role.Player, Stance.Player),
        pace: pacesOf(old),
        group: new Int32Array(entities.length),
        partial: new Uint8Array(entities.length),
      } as Saved['bodies']['columns'],
    },
    positions: { x: Float64Array.from(old.x), y: Float64Array.from(old.y), written: [] },
    // The columns have kept their names, so each module finds its own among them all.
    modules: Object.entries(dataOfModules(old)).map(([name, saved]) => ({
      name,
      settings: name === 'possession' ? possession : settingsOf(name),
      columns: { ...people, unwoken: new Uint8Array(entities.length) },
      data: saved,
    })),
  }
}
