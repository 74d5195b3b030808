import { mustBe, show, unknownName } from '../../definition/errors.ts'
import { isKey, type Key, type KeySpec, typeName } from '../../definition/keys.ts'
import { refuse } from '../errors.ts'
import { carriedOver } from '../storage/key-columns.ts'
import { checkSquad, type SharedKey } from '../storage/shared-keys.ts'
import type { Population } from './population.ts'
import type { TreeRegistry } from './tree-registry.ts'

function checkSameType(key: Key, declared: KeySpec): void {
  if (key !== declared && typeName(key) !== typeName(declared))
    throw new TypeError(`key ${show(key.name)} is of type ${typeName(declared)} here, not ${typeName(key)}`)
}

/** Where a key that the game names is among those of a population's table. */
export function keyIn(agents: Population, key: Key | string): number {
  agents.bound?.follow()
  const name = typeof key === 'string' ? key : key?.name
  const index =
    agents.keyByName.get(name) ??
    refuse(`${agents.tree.name}: ${unknownName('key', name, agents.keyByName.keys())}`)
  if (typeof key !== 'string') checkSameType(key, agents.table.keys[index].spec)
  return index
}

/** A squad or world key that the game names, with room for the squad. No tree need have declared it yet. */
export function sharedKeyIn(trees: TreeRegistry, key: Key, squad: number): SharedKey {
  if (!isKey(key) || key.scope === 'agent')
    refuse(mustBe('the key', 'a squad or world key from blackboard', key))
  checkSquad(squad)
  const { shared } = trees
  const found = shared.find(key.name, key)
  if (found) checkSameType(key, found.spec)
  const known = found && !found.spec.ids ? found : shared.declare(key.name, key)
  trees.reserveSquad(squad)
  return known
}

/** An agent's values of the agent keys that another tree has too, by their place among that tree's keys. */
export function commonKeys(from: Population, row: number, to: Population): [key: number, value: unknown][] {
  from.bound?.follow()
  return [...to.keyByName].flatMap(([name, key]): [number, unknown][] => {
    const { spec } = to.table.keys[key]
    const source = from.keyByName.get(name) ?? -1
    const old = from.table.keys[source]?.spec
    return old?.scope === 'agent' && spec.scope === 'agent' && old.type === spec.type
      ? [[key, carriedOver(from.read(source, row), old, spec)]]
      : []
  })
}
