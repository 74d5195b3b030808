import { show } from '../definition/errors.ts'
import type { KeyScope, KeySpec, KeyType } from '../definition/keys.ts'
import type { Batch } from '../system/signals/batch.ts'
import type { Engine } from '../system/stepping/engine.ts'
import type { Column } from '../system/storage/key-columns.ts'
import { type ArchiveFormat, SnapshotError, writeArchive } from './archive.ts'
import { type Captured, type CapturedKey, capture, captureKey } from './capture.ts'

export const SNAPSHOT: ArchiveFormat = { name: 'bt-ecs snapshot', magic: 'BTES', version: 2 }

export interface SavedMessage {
  readonly scope: KeyScope
  readonly squad: number
  readonly signal: string
  /** The type that listeners expected, if any did. */
  readonly type?: KeyType
  readonly payload: Boxed
  /** For one agent: as in `Message`. Version 1 kept one message for each agent, and has neither. */
  readonly next?: number
  readonly lastToSquad?: number
}

/** An opaque value as JSON data, in a list that is empty for undefined. */
export type Boxed = [] | [unknown]

export interface Snapshot {
  readonly hz: number
  readonly begun: number
  readonly now: number
  readonly isStepping: boolean
  /** Absent unless a sliced step has ticked all its agents. */
  readonly isEnding?: true
  readonly pending: number
  readonly nextStream: number
  readonly periods: readonly number[]
  readonly focus: Float64Array
  readonly settledFocus: Float64Array
  readonly queues: readonly Int32Array[]
  readonly populations: readonly Captured[]
  readonly shared: readonly (CapturedKey & { readonly name: string })[]
  readonly coming: readonly SavedMessage[]
  readonly heard: readonly SavedMessage[]
}

function isJson(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || !value)
    return value === null || ['string', 'number', 'boolean'].includes(typeof value)
  if (depth > 64) return false
  if (Array.isArray(value)) return [...value].every((item) => isJson(item, depth + 1))
  const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(value))
  return isPlain && Object.values(value).every((item) => item === undefined || isJson(item, depth + 1))
}

function box(value: unknown, spec: KeySpec | undefined, what: string): Boxed {
  if (value === undefined) return []
  const data = spec?.codec ? spec.codec.save(value) : value
  if (!isJson(data))
    throw new SnapshotError(
      `${what} holds ${show(data)} that is not JSON data: give the key a codec that turns it into some`,
    )
  return [data]
}

function boxOpaque(key: CapturedKey, { name, spec }: { name: string; spec: KeySpec }): void {
  if (key.spec.type !== 'opaque') return
  key.columns[0] = Array.from(key.columns[0], (value) =>
    box(value, spec, `key ${show(name)}`),
  ) as unknown as Column
}

export function snapshot({ registry, frame, clock, stepper }: Engine): Uint8Array {
  const { schedule, mailbox, isStepping } = registry
  const populations = registry.active
    .filter(({ size }) => size > 0)
    .map((agents) => {
      const saved = capture(agents, isStepping)
      for (const [i, key] of saved.keys.entries())
        boxOpaque(key, agents.table.keys[saved.outline.keys[i].key])
      return saved
    })
  const shared = [...registry.shared.all.values()].map(({ name, spec, columns }) => {
    const key = captureKey(
      spec,
      columns,
      Int32Array.from(columns[0], (_, index) => index),
      frame.entities,
    )
    boxOpaque(key, { name, spec })
    // The system that restores it may not know the key, and still has new squads to fill in.
    const initial = spec.type !== 'opaque' && isJson(spec.initial) ? spec.initial : undefined
    return { name, ...key, spec: { ...key.spec, initial } }
  })
  const messagesOf = (batch: Batch) =>
    Array.from({ length: batch.count }, (_, i): SavedMessage => {
      const { scope, squad, signal, next, lastToSquad } = batch.at(i + 1)
      const spec = mailbox.payloadTypes.get(signal)
      return {
        scope,
        squad,
        signal,
        next,
        lastToSquad,
        type: spec?.type,
        payload: box(mailbox.payloadOf(i + 1, batch), spec, `signal ${show(signal)}`),
      }
    })
  const data: Snapshot = {
    hz: frame.hz,
    begun: frame.step,
    now: frame.now,
    isStepping,
    isEnding: stepper.isEnding || undefined,
    pending: clock.pending,
    nextStream: registry.nextStream,
    periods: schedule.lod.periods,
    focus: schedule.lod.focus,
    settledFocus: schedule.lod.settled,
    queues: schedule.budget?.save() ?? [],
    populations,
    shared,
    coming: messagesOf(mailbox.coming),
    heard: messagesOf(mailbox.heard),
  }
  return writeArchive(SNAPSHOT, data)
}
