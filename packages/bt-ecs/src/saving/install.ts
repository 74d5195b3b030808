import { initialOf, type KeySpec, typeName } from '../definition/keys.ts'
import type { Edit } from '../edits/edit.ts'
import type { AgentRegistry } from '../system/agents/agent-registry.ts'
import type { Population } from '../system/agents/population.ts'
import { checkRoomInColumns } from '../system/storage/bound-columns.ts'
import type { Entities } from '../system/storage/entities.ts'
import { carriedOver, readKey } from '../system/storage/key-columns.ts'
import type { Tree } from '../tree.ts'
import { type Captured, type CapturedKey, scatter } from './capture.ts'

/** One saved value, as a value of the type `spec`. */
export function savedValue(key: CapturedKey, position: number, spec: KeySpec, entities: Entities): unknown {
  const value =
    key.spec.type === 'entity'
      ? key.columns[0][position]
      : readKey(key.spec, key.columns, 0, position, entities)
  return carriedOver(value, key.spec, spec)
}

function installKey(saved: CapturedKey, agents: Population, key: number, rows: Int32Array): void {
  const { spec, column } = agents.table.keys[key]
  if (typeName(spec) === typeName(saved.spec) && spec.type !== 'entity' && spec.type !== 'opaque')
    for (const [part, values] of saved.columns.entries()) scatter(values, agents.columns[column + part], rows)
  else
    for (let i = 0; i < rows.length; i++)
      agents.write(key, rows[i], savedValue(saved, i, spec, agents.entities))
}

/** Throws what `install` would, while the agents are still where they were. It tries each key's `create` once. */
export function checkInstall({ table }: Tree<never>, agents: Iterable<number>, entities: Entities): void {
  checkRoomInColumns(table, agents, entities)
  for (const { spec } of table.keys) initialOf(spec)
}

/** Adds captured agents, whose cuts have been made, to a population. Returns their rows. */
export function install(
  registry: AgentRegistry,
  saved: Captured,
  edit: Edit,
  agents: Population,
): Int32Array {
  const { table, columns } = agents
  agents.invalidateDue()
  agents.bound?.follow()
  agents.reserve(saved.entity.length)
  const rows = saved.entity.map((eid, i) => registry.allocateRow(eid, agents, saved.squad[i]))
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i]
    agents.lastTick[row] = saved.lastTick[i]
    agents.random[row] = saved.random[i]
    agents.flags[row] = saved.flags[i]
    registry.schedule.put(agents, row, saved.bucket[i])
    edit.transfer(saved.columns, i, columns, row)
  }

  for (const [source, key] of edit.keys) installKey(saved.keys[source], agents, key, rows)
  for (const { name, column } of table.signals) {
    const source = saved.signals.find((signal) => signal.name === name)
    for (const part of source ? [0, 1] : []) {
      const messages = saved.columns[(source?.column as number) + part] as Int32Array
      scatter(messages, columns[column + part], rows)
    }
  }

  for (const position of saved.urgent) agents.urgent.push(rows[position])
  // Those that have had their tick go to the front of a list that may already be under way.
  const waiting = agents.due.view().slice(agents.ticked)
  agents.due.length = agents.ticked
  for (const position of saved.due) agents.due.push(rows[position])
  for (const row of waiting) agents.due.push(row)
  agents.ticked += saved.ticked
  return rows
}

/** Works out anew the load of every bucket and pool, and the types of payloads. */
export function recount({ populations, schedule, claimsByName, mailbox }: AgentRegistry): void {
  const { load } = schedule.buckets
  load.fill(0)
  mailbox.payloadTypes.clear()
  for (const claims of claimsByName.values()) claims.clear()
  for (const { claims } of populations.flatMap(({ pools }) => pools)) claims.clear()
  for (const { buckets, pools, entity, used, size, table } of populations) {
    for (const { name, payload } of table.signals)
      if (payload && size > 0) mailbox.payloadTypes.set(name, payload)
    for (const [bucket, list] of buckets.entries()) load[bucket] += list.length
    for (const pool of pools) for (let row = 0; row < used; row++) if (entity[row] !== 0) pool.count(row)
  }
}
