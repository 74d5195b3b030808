import { SnapshotError } from 'bt-ecs'
import * as v from 'valibot'
import { Stance } from '../../walking/index.ts'
import type { Columns } from '../bodies/columns.ts'
import {
  area,
  between,
  check,
  checkBelow,
  checkNumbers,
  count,
  fields,
  flag,
  like,
  listOf,
  MAX_PEOPLE,
  MAX_STEPS,
  part,
  point,
  row,
  text,
  whole,
} from '../checks.ts'
import { LONGEST_REACH, MOST_CORNERS } from '../inputs/order-inputs.ts'
import { PACES } from '../moving/moves.ts'
import type { Parts } from '../parts.ts'
import { fingerprintOfFeatures, rulesOf, type Saved } from './capture.ts'

// The checksum finds accidents. These checks are for bytes that were made to pass it: no number in them may
// size an array, bound a loop or lead outside a column.

const record = part({})
const integers = v.instance(Int32Array, 'must be an Int32Array')
const bytes = v.instance(Uint8Array, 'must be a Uint8Array')
const word = whole(-0x8000_0000, 0x7fff_ffff)
const anyNumber = v.custom((value) => typeof value === 'number', 'must be a number')

const offset = between(-LONGEST_REACH, LONGEST_REACH)

const outline = part({
  identity: count,
  generations: integers,
  rules: record,
  trees: listOf(text),
  features: word,
  map: part({ doors: bytes, edits: v.instance(Uint32Array, 'must be a Uint32Array') }),
  walking: part({ steps: whole(0, MAX_STEPS), ids: integers }),
  router: record,
  ai: bytes,
  seed: word,
  drawn: count,
  stagesDone: whole(0, 2),
  focus: listOf(point),
  agenda: listOf(fields({ step: v.number('must be a number'), input: record })),
  bodies: fields({
    limit: whole(1, MAX_PEOPLE + 1),
    free: listOf(row),
    added: whole(0, 0x7fff_ffff),
    players: listOf(row),
    failed: fields({ unreachable: count, blocked: count }),
    columns: record,
  }),
  positions: part({ written: listOf(part({ row, x: v.optional(anyNumber), y: v.optional(anyNumber) })) }),
  obstacles: listOf(
    part({
      entity: word,
      corners: v.pipe(listOf(fields({ x: offset, y: offset })), v.nonEmpty(), v.maxLength(MOST_CORNERS)),
      radius: between(0, LONGEST_REACH),
      at: point,
      written: record,
      unrest: whole(0, 100),
      vx: offset,
      vy: offset,
    }),
  ),
  doors: fields({ added: listOf(part({ ...area.entries, name: text, open: flag })), removed: listOf(text) }),
  groups: listOf(
    fields({
      id: row,
      guide: row,
      guideSerial: count,
      isLed: flag,
      speed: v.optional(between(0, 10)),
      spacing: between(0.1, 101),
      spare: between(0, 101),
      members: listOf(part({ ...point.entries, row, end: point })),
      facing: point,
    }),
  ),
  modules: listOf(part({ name: text, columns: record })),
})

/** Throws unless there is enough of a snapshot to tell what crowd it is for. */
export function checkOutline(saved: unknown): asserts saved is Saved {
  check(outline, saved, 'data')
}

export function misfit(problem: string): never {
  throw new SnapshotError(`the crowd snapshot was taken ${problem}`)
}

function checkSame(name: string, saved: unknown, present: unknown): void {
  const [then, now] = [saved, present].map((each) => JSON.stringify(each))
  if (then !== now) misfit(`with ${name} ${then}, and this crowd has ${now}`)
}

/** Throws unless a snapshot is of a crowd like this one. `trees` names those that the restore was given. */
export function checkFits(parts: Parts, saved: Saved, trees: readonly string[]): void {
  const { map, modules } = parts
  if (saved.map.fingerprint !== map.save().fingerprint) misfit('on another map')
  if (saved.features !== fingerprintOfFeatures(map))
    misfit('on another map: the ground is the same, but its exits, places, spawns, patrols or doors differ')
  for (const [name, rule] of Object.entries(rulesOf(parts)))
    checkSame(name, saved.rules[name as keyof Saved['rules']], rule)
  for (const { name } of saved.modules)
    if (!Object.hasOwn(modules.byName, name)) misfit(`with the module "${name}", which this crowd lacks`)
  for (const { name, settings } of modules.list) {
    const module = saved.modules.find((each) => each.name === name)
    checkSame(
      name,
      (module ?? misfit(`without the module "${name}", which this crowd has`)).settings,
      settings,
    )
  }
  checkSame(
    'modules in the order',
    saved.modules.map(({ name }) => name),
    modules.list.map(({ name }) => name),
  )
  for (const name of saved.trees)
    if (!parts.trees.has(name) && !trees.includes(name))
      misfit(`with a tree ${JSON.stringify(name)}: pass it in "trees"`)
}

/** Throws unless a snapshot that fits the crowd agrees with itself. */
export function checkContents(parts: Parts, saved: Saved): void {
  const { limit, columns } = saved.bodies
  const checkTable = (model: Columns, table: Columns, name: string) =>
    check(
      part(Object.fromEntries(Object.entries(model).map(([key, column]) => [key, like(column, limit)]))),
      table,
      name,
    )
  checkTable(parts.rows.columns, columns, 'bodies')
  checkTable({ x: new Float64Array(0), y: new Float64Array(0) }, saved.positions as never, 'positions')
  for (const { name, columns } of parts.modules.list)
    checkTable(columns, saved.modules.find((each) => each.name === name)?.columns as Columns, name)
  checkNumbers(saved.positions as never, ['x', 'y'])
  checkBelow(columns.tier, 'tier', parts.settings.tiers.length)
  checkBelow(columns.pace, 'pace', PACES.length)
  checkBelow(columns.stance, 'stance', Stance.Player + 1)
  for (const entry of saved.agenda) parts.kinds.check(entry.input)
  parts.router.checkState(saved.router)
  checkRows(saved)
}

function checkRows({ bodies, walking, positions }: Saved): void {
  const { entity, serial, stance } = bodies.columns
  const isThere = (row: number) => row > 0 && row < bodies.limit && entity[row] !== 0
  const lists = {
    'walking.ids': walking.ids,
    players: bodies.players,
    written: positions.written.map(({ row }) => row),
  }
  for (const [name, rows] of Object.entries(lists))
    for (const row of rows)
      if (!isThere(row)) throw new RangeError(`${name} has person ${row}, who is not there`)
  const free = new Set(bodies.free.filter((row) => row < bodies.limit && !isThere(row)))
  const players = new Set(bodies.players)
  const isWhole =
    free.size === bodies.free.length &&
    players.size === bodies.players.length &&
    1 + walking.ids.length + free.size === bodies.limit &&
    entity.every(
      (eid, row) =>
        (eid !== 0) === (serial[row] !== 0) &&
        (eid !== 0) === (row > 0 && !free.has(row)) &&
        (stance[row] === Stance.Player) === players.has(row),
    )
  if (!isWhole) throw new RangeError('the ids that are in use and those that are free do not add up')
}
