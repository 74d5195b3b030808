import * as v from 'valibot'
import { admission, checkInput, id, point, pulseKind, pulseShape } from '../data/check-input.ts'
import { between, check, fields, flag, listOf, MAX_PEOPLE, MAX_STEPS, text, whole } from '../data/checks.ts'
import { createLedger } from '../data/ledger.ts'
import { columnNames, createColumns, Role } from '../data/people.ts'
import { MOST_COMPANIONS } from '../moving/groups.ts'
import type { Simulation } from '../simulation.ts'
import type { Saved } from './capture.ts'

// The checksum finds accidents. These checks are for bytes that were made to pass it: no number in them may
// size an array, bound a loop or lead outside a column.

const count = whole(0, Number.MAX_SAFE_INTEGER)
const WRITTEN_TO_KEYS = ['goalX', 'goalY', 'goalRadius', 'sourceX', 'sourceY', 'sourceRadius'] as const
const record = v.looseObject({}, 'must be an object')
const part = <T extends v.ObjectEntries>(entries: T) => v.looseObject(entries, 'must be an object')

/** A typed array of the same type as a model, and by default of its length. */
const like = (model: ArrayLike<number>, length = model.length) =>
  v.custom(
    (value) => value instanceof model.constructor && (value as ArrayLike<number>).length === length,
    `must be ${length} numbers in a ${model.constructor.name}`,
  )

function ledgerSchema() {
  const { tally, teamSizes, settled } = createLedger()
  return fields({
    tally: fields(Object.fromEntries(Object.keys(tally).map((name) => [name, count]))),
    idLimit: whole(1, MAX_PEOPLE + 1),
    freeIds: listOf(id),
    players: listOf(id),
    teamSizes: like(teamSizes),
    enlisted: whole(0, MAX_PEOPLE),
    settled: like(settled),
    possessed: listOf(fields({ id, held: flag })),
    pulses: listOf(
      v.required(part({ kind: pulseKind, position: point, step: whole(-1, MAX_STEPS), ...pulseShape })),
    ),
    agenda: listOf(fields({ step: v.number('must be a number'), input: record })),
    admission: fields({ ...admission, owed: between(-1, 1) }),
    focus: listOf(point),
  })
}

/** Throws unless there is enough of a snapshot to tell what crowd it is for. */
export function checkOutline(saved: unknown): asserts saved is Saved {
  const integers = v.instance(Int32Array, 'must be an Int32Array')
  const outline = part({
    rules: record,
    trees: listOf(text),
    map: part({
      doors: v.instance(Uint8Array, 'must be a Uint8Array'),
      edits: v.instance(Uint32Array, 'must be a Uint32Array'),
    }),
    walking: part({ steps: whole(0, MAX_STEPS), ids: integers }),
    router: record,
    ai: v.instance(Uint8Array, 'must be a Uint8Array'),
    seed: whole(-0x8000_0000, 0x7fff_ffff),
    drawn: count,
    ledger: ledgerSchema(),
    holders: integers,
    bound: integers,
  })
  check(outline, saved, 'data')
}

/** Throws unless a snapshot that fits the crowd agrees with itself. */
export function checkContents(sim: Simulation, saved: Saved): void {
  const { ledger } = saved
  const columns = createColumns(0)
  const floats = like(new Float32Array(0), ledger.idLimit)
  const people = part(
    Object.fromEntries(columnNames().map((name) => [name, like(columns[name], ledger.idLimit)])),
  )
  check(
    part({ people, entities: like(new Int32Array(0), ledger.idLimit), x: floats, y: floats }),
    saved,
    'data',
  )
  for (const entry of ledger.agenda) checkInput(entry.input)
  const problem = findBadValue(sim, saved) ?? findBadId(saved)
  if (problem) throw new RangeError(problem)
}

function findBadValue({ settings, places, exits }: Simulation, { people, ledger, trees }: Saved) {
  const limits = {
    role: Role.Player + 1,
    tier: settings.tiers.length,
    tree: trees.length,
    leader: ledger.idLimit,
    rank: MOST_COMPANIONS,
    place: places.list.length + 1,
    exitBand: exits.bound.length + 1,
  }
  for (const [name, limit] of Object.entries(limits)) {
    const column = people[name as keyof typeof limits]
    const id = column.findIndex((value) => value < 0 || value >= limit)
    if (id >= 0) return `person ${id} has ${name} ${column[id]}`
  }
  for (const name of WRITTEN_TO_KEYS) if (people[name].includes(Number.NaN)) return `someone has ${name} NaN`
  const { first } = places.spots
  const id = people.place.findIndex(
    (place, id) => place !== 0 && !(people.spot[id] >= first[place - 1] && people.spot[id] < first[place]),
  )
  return id < 0 ? undefined : `person ${id} has a spot that is not at their place`
}

function findBadId({ people, entities, ledger, walking, holders }: Saved) {
  const isThere = (id: number) => id > 0 && id < ledger.idLimit && entities[id] !== 0
  const lists = {
    'walking.ids': walking.ids,
    players: ledger.players,
    possessed: ledger.possessed.map(({ id }) => id),
    holders: holders.filter(Boolean),
  }
  for (const [name, ids] of Object.entries(lists))
    for (const id of ids) if (!isThere(id)) return `${name} has person ${id}, who is not there`
  const free = new Set(ledger.freeIds.filter((id) => id < ledger.idLimit && !isThere(id)))
  const isWhole =
    free.size === ledger.freeIds.length &&
    1 + walking.ids.length + free.size === ledger.idLimit &&
    entities.every(
      (eid, id) => (eid !== 0) === (people.serial[id] !== 0) && (eid !== 0) === (id > 0 && !free.has(id)),
    )
  return isWhole ? undefined : 'the ids that are in use and those that are free do not add up'
}
