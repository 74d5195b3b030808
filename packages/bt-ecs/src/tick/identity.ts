import { fingerprint } from '../hash.ts'
import type { NodeTable } from '../table/table.ts'

/** Tells code that was built ahead by another generator. A test says when it has to change, and to what. */
export const REVISION = '0.1.0 12l9fmo-18cnjqf'

/** A name for the source that a table would give, which is far quicker to make than the source. */
export function identityOf(table: NodeTable, traced: boolean): string {
  const { kinds, keys, slots, ports, signals, values } = table
  const parts = [
    [REVISION, traced, values.length, table.alarm, table.watchesShared],
    [table.kind, table.end, table.flags, table.lane, table.expressions].map(String),
    table.params,
    kinds.map(({ name }) => name),
    keys.map(({ spec, column, indexedBy, isWatched }) => [spec.type, column, indexedBy, isWatched]),
    [...slots, ...signals].map(({ column }) => column),
    ports.map(({ list }) => list.map((port) => ({ ...port, name: '', spec: port.spec.type }))),
  ]
  return fingerprint(JSON.stringify(parts, (_, value) => (typeof value === 'number' ? `${value}` : value)))
}
