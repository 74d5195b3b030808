import type { TableSignal } from '../../table/table.ts'
import { RowFlag, type Rows } from '../storage/rows.ts'
import type { Batch } from './batch.ts'

/** Has a population hear the messages that were coming, and wakes those whom they are for. */
export function deliverTo(agents: Rows, batch: Batch): void {
  const { signals } = agents.table
  let isAddressed = false
  for (let i = 0; i < signals.length; i++) if (address(agents, batch, signals[i])) isAddressed = true
  if (isAddressed) agents.listWoken()
  const { items, length } = agents.urgent
  for (let signal = 0; signal < signals.length; signal++) {
    const heard = agents.columns[signals[signal].column]
    const coming = agents.columns[signals[signal].column + 1]
    for (let i = 0; i < length; i++) {
      heard[items[i]] = coming[items[i]]
      coming[items[i]] = 0
    }
  }
}

/** Marks the receivers of the messages for many, in one pass however many there are. Returns false if none was. */
function address(agents: Rows, batch: Batch, listener: TableSignal): boolean {
  const audiences = batch.audiencesOf(listener.name)
  if (!audiences?.hasMail) return false
  const { lastToAll, lastToSquad } = audiences
  const coming = agents.columns[listener.column + 1]
  for (let row = 0; row < agents.used; row++) {
    const toSquad = agents.squad[row] < lastToSquad.length ? lastToSquad[agents.squad[row]] : 0
    if ((toSquad === 0 && lastToAll === 0) || agents.entity[row] === 0) continue
    if (coming[row] === 0) coming[row] = toSquad || lastToAll
    else batch.at(coming[row]).lastToSquad = toSquad
    agents.flags[row] |= RowFlag.Woken
  }
  return true
}

export function clearHeard({ table, columns, due }: Rows): void {
  for (let signal = 0; signal < table.signals.length; signal++) {
    const heard = columns[table.signals[signal].column]
    if (8 * due.length > heard.length) (heard as Int32Array).fill(0)
    else for (let i = 0; i < due.length; i++) heard[due.items[i]] = 0
  }
}
