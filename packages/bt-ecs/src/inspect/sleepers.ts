import type { BehaviorSystem } from '../behavior-system.ts'
import { ENGINE } from '../system/stepping/engine.ts'

/** How many agents have gone to sleep and not been woken. It needs no inspector, and so slows no tick. */
export function countSleepers<W extends object>(system: BehaviorSystem<W>): number {
  let count = 0
  for (const { table, columns, entity, used, frame } of system[ENGINE].registry.active) {
    const alarms = columns[table.alarm] ?? []
    for (let row = 0; row < used; row++) if (entity[row] !== 0 && alarms[row] > frame.now) count++
  }
  return count
}
