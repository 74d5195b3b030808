import { Activity, type Crowd, Ground, leaves, Role, type SpawnInput } from '@bt-ecs/sim'
import { compile, constant, limit, type Node } from 'bt-ecs'

/** The sizes of the guards' roles, and of the pool for possession. */
const ROLES = { chasers: 2, searchers: 3 }
export const POOL = 4
export const SQUADS = 2

export const idsOf = ({ people, idLimit }: Crowd): number[] =>
  Array.from({ length: idLimit }, (_, id) => id).filter((id) => people.entity[id] !== 0)

/** What is wrong with a crowd between two steps. */
export function faultsOf(crowd: Crowd): string[] {
  const { people, map } = crowd
  const ids = idsOf(crowd)
  const count = (test: (id: number) => boolean) => ids.filter(test).length
  const faults = {
    'someone is in a wall': count((id) => map.groundAt(people.x[id], people.y[id]) >= Ground.Wall) > 0,
    'bodies, entities and agents do not match':
      ids.length !== crowd.size || count((id) => people.role[id] !== Role.Player) !== crowd.ai.size,
    'more are possessed than the pool holds': count((id) => people.role[id] === Role.Npc) > POOL,
    'a place is over its capacity': map.features.places.some(
      ({ capacity }, index) => count((id) => people.place[id] === index + 1) > capacity,
    ),
  }
  return Object.entries(faults).flatMap(([fault, isSo]) => (isSo ? [fault] : []))
}

/** Has newcomers to an empty crowd take every seat, role and place in the pool, and lists those they cannot. */
export function leaksOf(crowd: Crowd): string[] {
  const leaks: string[] = []
  const claim = (
    name: string,
    root: Node,
    wanted: Omit<SpawnInput, 'type'>,
    has: (id: number) => boolean,
  ) => {
    crowd.setTree(name, compile(root, { name }))
    const ids = crowd.spawn({ ...wanted, tree: name })
    crowd.step()
    const missing = ids.length - ids.filter(has).length
    if (missing > 0) leaks.push(`${name}: ${missing} of ${ids.length} still taken`)
    crowd.apply({ type: 'remove', ids })
  }
  for (const { kind, x, y, capacity } of crowd.map.features.places) {
    const wanted = { count: capacity, position: { x, y } }
    claim(kind, leaves.reserve.with({ kind: constant(kind) }), wanted, (id) => crowd.people.place[id] !== 0)
  }
  for (const [pool, max] of Object.entries(ROLES))
    for (let squad = 0; squad < SQUADS; squad++) {
      const root = limit({ max, pool }, leaves.stay.with({ as: 'Chase' }))
      const isInside = (id: number) => crowd.people.activity[id] === Activity.Chase
      claim(`${pool} of squad ${squad}`, root, { count: max, squad }, isInside)
    }
  try {
    for (const id of crowd.spawn({ count: POOL })) crowd.apply({ type: 'possess', id })
  } catch (error) {
    leaks.push((error as Error).message)
  }
  return leaks
}
