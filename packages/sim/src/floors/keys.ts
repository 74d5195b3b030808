import type { Key } from 'bt-ecs'
import type { GamePoint } from '../system/index.ts'
import type { Parts } from '../system/parts.ts'
import { floorIn } from '../system/space.ts'

/** A vector key would drop a point's floor, so one that the game sets is first put into the map's layout. */
export function keepFloorsInKeys({ ai, space }: Parts): void {
  const { set, setShared } = ai
  const laidOut = (value: unknown, key: Pick<Key, 'type'> | undefined) =>
    key?.type === 'vector' && floorIn(Object(value)) ? space.toGround(space.toMap(value as GamePoint)) : value
  Object.assign(ai, {
    set(eid: number, key: string | Key, value: unknown) {
      const spec = typeof key === 'string' ? ai.treeOf(eid)?.blackboard[key] : key
      Reflect.apply(set, ai, [eid, key, laidOut(value, spec)])
    },
    setShared: (key: Key, value: unknown, squad?: number) =>
      Reflect.apply(setShared, ai, [key, laidOut(value, key), squad]),
  })
}
